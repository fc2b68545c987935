// Reads the files that a user gave to a project.

import type { CodedRow } from "../../core/inputs.js";
import { type CodebookFile, parseCodebook } from "../../input/codebook.js";
import { codedInReview } from "../../input/coded-rows.js";
import { readDocument } from "../../input/document.js";
import { parseResponsesWithTable, type ReadOptions, type ResponsesWithTable } from "../../input/responses.js";
import { resultFromItems } from "../../input/result-file.js";
import type { Settings } from "./schemas.js";
import type { Store } from "./store.js";

export const readOptions = (fileName: string, { themes, waves, pairs, ...settings }: Settings): ReadOptions => ({
  ...settings,
  fileName,
  groupColumns: settings.by,
});

export function readUpload(store: Store, id: string, settings = store.project(id).settings): ResponsesWithTable {
  return parseResponsesWithTable(store.read(id, "upload"), readOptions(store.project(id).name, settings));
}

/** A reviewed result brings its coding as well as its themes. */
export function readCodebookFile(bytes: Uint8Array, fileName: string): CodebookFile & { coded: CodedRow[] } {
  const codebook = parseCodebook(bytes, { fileName });
  const document = readDocument(bytes, { fileName }, [], { notes: [], warnings: [] });
  const coded = "result" in document ? resultFromItems(document.result).topics.flatMap(codedInReview) : [];
  return { ...codebook, coded };
}

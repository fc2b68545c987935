import { KpaError } from "../core/errors.js";
import type { KeyPointInput } from "../core/inputs.js";
import { conventionalColumn, listColumns } from "./columns.js";
import { readDocument } from "./document.js";
import { keyPointsFromResult } from "./earlier-result.js";
import type { FileOptions } from "./file-options.js";
import { listCell, splitEntries, unescapeFormula } from "./list-cells.js";
import { type ListSettings, settingsIn } from "./list-settings.js";
import { parentNames, readOutline } from "./outline.js";
import { readSource } from "./source.js";
import { parseStance, warnOfUnknownStances } from "./stance.js";
import type { Messages, Table } from "./table.js";
import { listSome } from "./wording.js";

export interface KeyPointsFile extends Messages {
  keyPoints: KeyPointInput[];
  /** Those that the list was counted with, if not the defaults. As options to `match`, they give the same counts. */
  settings?: ListSettings;
}

/** Reads key points from a file, or from standard input if the path is "-". */
export function readKeyPoints(path: string, options: FileOptions = {}): Promise<KeyPointsFile> {
  return readSource(path, (bytes) => parseKeyPoints(bytes, { fileName: path, ...options }));
}

/** Reads key points from plain text, from a table or sheet with a `key_point` column, or from an earlier result. */
export function parseKeyPoints(bytes: Uint8Array, options: FileOptions = {}): KeyPointsFile {
  const messages: Messages = { notes: [], warnings: [] };
  const document = readDocument(bytes, options, ["key_point", "key point"], messages);
  const keyPoints = "result" in document ? keyPointsFromResult(document.result) : fromTable(document.table, messages);
  if (keyPoints.length === 0) throw new KpaError("There are no key points in it.");
  return { keyPoints, ...settingsIn(document), ...messages };
}

/** A heading is no claim, so it is left out, and a line that is repeated under one parent is read once. */
function fromList(table: Table, messages: Messages): KeyPointInput[] {
  const header = table.columns[0]!;
  if (table.named && !/^(?:key.?points?|text)$/i.test(header)) {
    messages.notes.push(`The first row, "${header}", is read as a header and not as a key point.`);
  }
  const outline = readOutline(table, messages);
  const headings = outline.filter(({ isHeading }) => isHeading).map(({ row }) => row);
  if (headings.length > 0) messages.notes.push(`Headings are not key points: rows ${listSome(headings)}.`);
  const distinct = new Map(outline.map((item) => [JSON.stringify([item.text, item.detail, item.parent?.row]), item]));
  const items = [...distinct.values()]
    .filter(({ isHeading }) => !isHeading)
    .map((item) => Object.assign(item, { text: unescapeFormula([item.text, item.detail].filter(Boolean).join(" ")) }));
  const names = parentNames(items, "kp");
  return items.map(({ text, parent }) =>
    parent && !parent.isHeading ? { text, parent: names.get(parent) ?? parent.text } : { text },
  );
}

function fromTable(table: Table, messages: Messages): KeyPointInput[] {
  if (table.columns.length === 1) return fromList(table, messages);
  const text = conventionalColumn(table, "key point", "key points", "keypoint", "text");
  if (text === undefined) throw new KpaError(`There is no column "key_point". The columns are ${listColumns(table)}.`);
  // In our own CSV, `id` and `stance` are the response's, and the longer names are the key point's.
  const id = conventionalColumn(table, "key point id", "kp id", "id");
  const stance = conventionalColumn(table, "key point stance", "stance");
  const parent = conventionalColumn(table, "key point parent", "parent", "parent id");
  const topic = conventionalColumn(table, "topic");
  const merged = conventionalColumn(table, "merged");
  const listsResponses = conventionalColumn(table, "quote") !== undefined;
  const label = conventionalColumn(table, "key point label", ...(listsResponses ? [] : ["label"]));
  const modelWritten = conventionalColumn(table, "label model written");
  if (stance !== undefined) warnOfUnknownStances(table, stance, messages);

  const distinct = new Map<string, KeyPointInput>();
  for (const row of table.rows) {
    const value = (column: number | undefined) => listCell(row, column);
    if (value(text) === "") continue;
    const point: KeyPointInput = { text: value(text) };
    if (value(id)) point.id = value(id);
    if (value(topic)) point.topic = value(topic);
    if (value(stance)) point.stance = parseStance(value(stance));
    if (value(parent)) point.parent = value(parent);
    if (value(merged)) point.merged = splitEntries(value(merged), /[\r\n]/);
    if (value(label)) point.label = value(label);
    if (value(modelWritten) === "yes") point.modelWritten = true;
    distinct.set(JSON.stringify(point), point);
  }
  return [...distinct.values()];
}

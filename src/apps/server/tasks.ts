// The server's slow work. It runs in a process of its own, and writes nothing: the server saves what it returns.

import type { ResponseInput } from "../../core/inputs.js";
import type { Monitor } from "../../core/progress.js";
import type { TopicResult } from "../../core/result.js";
import { type Inspection, inspectResponses } from "../../input/inspect.js";
import { parseResponsesWithTable, type ReadOptions, type ResponsesWithTable } from "../../input/responses.js";
import { fieldNames } from "../../input/roles.js";
import { renderResult } from "../../report/render.js";
import { formatWorkbook } from "../../report/workbook.js";
import { formatDecisions, formatKeyPointList } from "../../review/reuse.js";
import { reviewedResult } from "../../review/review.js";
import { comparable } from "../../text/tidy.js";
import type { Download } from "./downloads.js";
import type { Settings } from "./schemas.js";
import { Store } from "./store.js";

export interface Place {
  folder: string;
  id: string;
}

/** From the server's own flags, never from a request. */
export interface Machine {
  model?: string;
  threads?: number;
  cache?: boolean;
}

const readOptions = (fileName: string, settings: Settings): ReadOptions => ({
  ...settings,
  fileName,
  groupColumns: settings.by,
});

function readUpload({ folder, id }: Place): ResponsesWithTable & { settings: Settings } {
  const store = new Store(folder);
  const { name, settings } = store.project(id);
  return { ...parseResponsesWithTable(store.read(id, "upload"), readOptions(name, settings)), settings };
}

/** A run sorts its topics by name, so that the order of the rows changes nothing. */
function inFileOrder(topics: readonly TopicResult[], responses: readonly ResponseInput[]): TopicResult[] {
  const names = [...new Set(responses.map(({ topic }) => topic ?? ""))].map(comparable);
  const placeOf = ({ topic }: TopicResult): number => names.indexOf(comparable(topic ?? ""));
  return topics.toSorted((a, b) => placeOf(a) - placeOf(b));
}

export const TASKS = {
  async inspect({
    bytes,
    name,
    settings,
  }: {
    bytes: Uint8Array;
    name: string;
    settings: Settings;
  }): Promise<Inspection> {
    return inspectResponses(bytes, readOptions(name, settings));
  },

  async analysis({ place, machine }: { place: Place; machine: Machine }, { onProgress }: Monitor): Promise<string> {
    const { responses, table, warnings, settings } = readUpload(place);
    const { k, strictness, stance, keepNonAnswers, model = machine.model } = settings;
    const by = settings.by && fieldNames(table, settings.by);
    const { analyze } = await import("../../analyze.js");
    const result = await analyze(responses, {
      ...machine,
      k,
      strictness,
      stance,
      keepNonAnswers,
      model,
      by,
      onProgress,
    });
    return JSON.stringify({
      ...result,
      topics: inFileOrder(result.topics, responses),
      warnings: [...warnings, ...result.warnings],
    });
  },

  async count({ place, machine }: { place: Place; machine: Machine }, { onProgress }: Monitor): Promise<string> {
    const { recount } = await import("../../review/recount.js");
    const { loadModels } = await import("../../models/models.js");
    const review = new Store(place.folder).review(place.id);
    const model = await loadModels(review.draft.run.options.model, { ...machine, onProgress });
    try {
      return JSON.stringify(await recount(review, { model, onProgress }));
    } finally {
      await model.close();
    }
  },

  async download({ place, file }: { place: Place; file: Download }): Promise<Uint8Array> {
    const review = new Store(place.folder).review(place.id);
    const result = reviewedResult(review);
    if (file === "result.xlsx") return formatWorkbook(result, { input: readUpload(place) });
    const pieces: Record<typeof file, () => Iterable<string>> = {
      "report.html": () => renderResult(result, "html"),
      "public-report.html": () => renderResult(result, "html", { publish: true }),
      "result.csv": () => renderResult(result, "csv"),
      "result.md": () => renderResult(result, "md"),
      "result.json": () => renderResult(result, "json"),
      "key-points.csv": () => [formatKeyPointList(result)],
      "decisions.csv": () => [formatDecisions(review)],
    };
    // Without a byte order mark, Excel reads UTF-8 in the local code page.
    return Buffer.concat([file.endsWith(".csv") ? "\uFEFF" : "", ...pieces[file]()].map((piece) => Buffer.from(piece)));
  },
};

export type Tasks = typeof TASKS;

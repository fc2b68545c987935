// A project's first run: from its upload, and from its codebook or earlier wave if it has one, to its draft.

import { analyze } from "../../analyze.js";
import type { CodedRow, ResponseInput } from "../../core/inputs.js";
import type { Monitor } from "../../core/progress.js";
import type { Result, TopicResult } from "../../core/result.js";
import { fieldNames } from "../../input/roles.js";
import { loadModels } from "../../models/models.js";
import { shareOut } from "../../pipeline/share-out.js";
import { usualNames } from "../../review/pairing.js";
import { addWave } from "../../review/waves.js";
import { comparable } from "../../text/visible.js";
import { readCodebookFile, readUpload } from "./files.js";
import type { Store } from "./store.js";
import type { Machine } from "./tasks.js";

export async function analyseProject(store: Store, id: string, machine: Machine, monitor: Monitor): Promise<Result> {
  const { settings, codebook, earlier } = store.project(id);
  const { responses, table, warnings } = readUpload(store, id);
  const by = settings.by && fieldNames(table, settings.by);
  const finish = (result: Result, more: readonly string[] = []): Result => ({
    ...result,
    topics: inFileOrder(result.topics, responses),
    warnings: [...warnings, ...more, ...result.warnings],
  });

  if (earlier) {
    const result = store.earlier(id);
    const { waves: names = usualNames(earlier.waves), pairs = [] } = settings;
    const model = await loadModels(settings.model ?? result.run.options.model, { ...machine, ...monitor });
    return finish(await addWave(result, responses, { ...monitor, model, by, pairs, names }));
  }
  const given = codebook && readCodebookFile(store.read(id, "codebook"), codebook.name);
  const { k, themes, strictness, stance, keepNonAnswers, model = machine.model } = settings;
  const options = { ...machine, ...monitor, k, strictness, stance, keepNonAnswers, model, by };
  if (!given) return finish(await analyze(responses, { ...options, themes }));
  const learnFrom = given.coded.length > 0 ? given.coded : undefined;
  const result = await analyze(responses, { ...options, codebook: given.themes, learnFrom });
  return finish(withCoded(result, given.coded), given.warnings);
}

/** A run sorts its topics by name, so that the order of the rows changes nothing. */
function inFileOrder(topics: readonly TopicResult[], responses: readonly ResponseInput[]): TopicResult[] {
  const names = [...new Set(responses.map(({ topic }) => topic ?? ""))].map(comparable);
  const placeOf = ({ topic }: TopicResult): number => names.indexOf(comparable(topic ?? ""));
  return topics.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** The rows that the run learned from stay with the draft, so that further coding adds to them. */
function withCoded(result: Result, rows: readonly CodedRow[]): Result {
  const names = result.topics.map(({ topic }) => topic);
  const lists = shareOut(rows, names, { noun: "coded row", warn: () => {}, optional: true });
  const topics = result.topics.map((topic, place) => {
    const coded = lists[place]!.map(({ text, codes }) => ({ text, codes: [...codes] }));
    return coded.length > 0 ? { ...topic, coded } : topic;
  });
  return { ...result, topics };
}

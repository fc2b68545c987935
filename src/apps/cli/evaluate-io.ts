// What the parts of `kpa evaluate` read and write.

import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, dirname, extname, join, resolve } from "node:path";
import { KpaError, UsageError } from "../../core/errors.js";
import { quote, quoteSome } from "../../core/validate.js";
import type { Precision } from "../../nn/layers.js";
import { type LabelledTopic, readArgKp, type Split } from "../../research/datasets/argkp.js";
import { readDebate } from "../../research/datasets/debate.js";
import { type Evaluation, formatEvaluation } from "../../research/evaluate/evaluation.js";
import { inTurn } from "../../research/evaluate/measures.js";
import { readReferences } from "../../research/evaluate/read.js";
import { type LoadedScorer, loadScorer } from "../../research/evaluate/scorers.js";
import { type LlmFlags, llmOptions } from "./llm-flags.js";
import { checkOutputFile, writeAtomically } from "./output-file.js";
import { progressReporter } from "./progress.js";
import { clearStatus, say, warn } from "./stderr.js";

export interface DataFlags {
  data?: string;
  split?: Split;
  debate?: string;
  references?: string;
  topic?: string;
}

export interface ScorerFlags extends DataFlags, LlmFlags {
  cache?: boolean;
  scorer?: string[];
  threads?: number;
  precision?: Precision;
}

export interface ReportFlags {
  format?: "table" | "json";
  output?: string;
  byTopic?: boolean;
}

export async function readTopics(flags: DataFlags): Promise<LabelledTopic[]> {
  const all = await readAllTopics(flags);
  const wanted = flags.topic?.trim().toLowerCase();
  const chosen = all.filter(({ topic }) => wanted === undefined || topic.trim().toLowerCase() === wanted);
  if (chosen.length === 0) {
    const known = quoteSome(all.map(({ topic }) => topic));
    throw new KpaError(
      wanted
        ? `There is no topic ${quote(flags.topic!)}. Use one of ${known}.`
        : "The data has no topics. Check its files.",
    );
  }
  const empty = chosen.find(({ references }) => references.length === 0);
  if (empty)
    throw new KpaError(`${quote(empty.topic)} has no reference key points. Add them, or choose another with --topic.`);
  return chosen;
}

function readAllTopics({ data, split = "test", debate, references }: DataFlags): Promise<LabelledTopic[]> {
  if (references !== undefined) return readReferences(references, warn);
  if (debate !== undefined) return readDebate(debate);
  if (data === undefined) {
    throw new UsageError(
      "Give the references: --data FOLDER for ArgKP, --debate FOLDER, or when scoring, --references FILE or --coded FILE.",
    );
  }
  const isArgKp = basename(resolve(data)) === "argkp" && !existsSync(join(data, "argkp"));
  return readArgKp(isArgKp ? dirname(resolve(data)) : data, split);
}

const isJudge = (name: string): boolean => /^llm(?::|$)/.test(name);

/** With --llm, the judge is one more scorer. */
export const scorerNames = ({ scorer = [], llm, llmModel }: ScorerFlags): string[] =>
  (llm ?? llmModel) === undefined || scorer.some(isJudge) ? scorer : [...scorer, "llm"];

/** Idle models don't keep the process alive, so the command closes only a judge, which then tells its tokens. */
export function loadScorers(flags: ScorerFlags, fallback: string[] = []): Promise<LoadedScorer[]> {
  const { threads, precision, data, cache } = flags;
  const options = { threads, precision, argKp: data !== undefined, onProgress: progressReporter() };
  const names = scorerNames(flags);
  return inTurn([...new Set(names.length > 0 ? names : fallback)], async (name) => {
    if (!isJudge(name)) return loadScorer(name, options);
    const judge = await loadScorer(name, { ...options, ...llmOptions(flags), cache, onWarning: warn });
    process.once("beforeExit", () => judge.close());
    return judge;
  });
}

/** Fails now if the report couldn't be written later. */
export function planReport(
  { format, output = "-", byTopic }: ReportFlags,
  inputs: readonly (string | undefined)[] = [],
) {
  if (output === "") throw new UsageError("-o needs a file name.");
  if (output !== "-")
    checkOutputFile(
      output,
      inputs.flatMap((input) => input ?? []),
    );
  const asJson = (format ?? extname(output).toLowerCase().slice(1)) === "json";
  return async (evaluation: Evaluation): Promise<void> => {
    const text = asJson ? asciiJson(evaluation) : formatEvaluation(evaluation, { byTopic });
    clearStatus();
    if (output === "-") process.stdout.write(text);
    else await writeText(output, text);
  };
}

/** Escaped, so that no topic's name can command a terminal. */
function asciiJson(value: object): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(/[^\n -~]/g, escaped)}\n`;
}

export async function writeText(path: string, text: string): Promise<void> {
  await writeAtomically(path, [text]);
  say(`Wrote ${path}`);
}

/** Fails now if the folder can't take these files, or one of them is an input. */
export async function prepareFolder(folder: string, names: Iterable<string>, inputs: readonly string[]): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    throw new KpaError(`Can't make the folder ${quote(folder)} (${error.code}). Give -o another name.`);
  });
  for (const name of names) checkOutputFile(join(folder, name), inputs);
}

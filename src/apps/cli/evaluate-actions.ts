import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { KpaError, UsageError } from "../../core/errors.js";
import { readCodedRows } from "../../input/coded-rows.js";
import { readResult } from "../../input/result-file.js";
import { loadKeyPointQuality } from "../../models/scorers.js";
import { formatRows } from "../../report/write-rows.js";
import { readPairs } from "../../research/datasets/pairs.js";
import { KEY_POINTS_FILE, PREDICTIONS_FILE } from "../../research/datasets/shared-task.js";
import { align } from "../../research/evaluate/align.js";
import * as library from "../../research/evaluate/index.js";
import { inTurn } from "../../research/evaluate/measures.js";
import {
  type DataFlags,
  loadScorers,
  planReport,
  prepareFolder,
  type ReportFlags,
  readTopics,
  type ScorerFlags,
  scorerNames,
  writeText,
} from "./evaluate-io.js";
import { checkOutputFile } from "./output-file.js";
import { progressReporter } from "./progress.js";
import { say, warn } from "./stderr.js";

interface Flags extends ScorerFlags, ReportFlags {
  threshold?: number | "none";
  limit?: number | "none";
  duplicateThreshold?: number;
}

const assignmentOf = ({ threshold, limit }: Flags): library.Assignment => ({
  threshold: threshold === "none" ? null : threshold,
  limit: limit === "none" ? null : limit,
});

function distinct(files: string[]): string[] {
  const twice = files.find((file, index) => files.findIndex((other) => resolve(other) === resolve(file)) < index);
  if (twice !== undefined) throw new UsageError(`${twice} is given twice. Give each file once.`);
  return files;
}

const readSubmissions = (files: string[], keepOrder = false) =>
  inTurn(distinct(files), (file) => library.readSubmission(file, { keepOrder, onWarning: warn }));

export async function score(
  files: string[],
  flags: Flags & { top?: number | "all"; clusters?: string; keepOrder?: boolean; coded?: string; coherence?: boolean },
): Promise<void> {
  if (files.length === 0 && flags.clusters === undefined) {
    throw new UsageError("Give a result, a list of key points or predictions to score. See kpa evaluate --help.");
  }
  const report = planReport(flags, [...files, flags.references, flags.clusters, flags.coded]);
  if (flags.coded !== undefined) return report(await scoreThemes(files, flags.coded));
  const topics = await readTopics(flags);
  const submissions = await readSubmissions(files, flags.keepOrder);
  if (flags.clusters !== undefined) submissions.push(await library.readClusters(flags.clusters));
  // So that a wrong file shows before a model loads.
  for (const submission of submissions) align(submission, topics);
  const { threads, precision } = flags;
  const evaluation = await library.evaluate(submissions, topics, {
    ...assignmentOf(flags),
    scorers: await loadScorers(flags),
    coherence: flags.coherence
      ? await loadKeyPointQuality(undefined, { threads, precision, onProgress: progressReporter() })
      : undefined,
    top: flags.top === "all" ? Infinity : flags.top,
    duplicateThreshold: flags.duplicateThreshold,
    onWarning: warn,
  });
  await report(evaluation);
}

async function scoreThemes(files: string[], coded: string): Promise<library.Evaluation> {
  const results = await inTurn(distinct(files), async (name) => ({ name, result: await readResult(name) }));
  const { rows, notes, warnings } = await readCodedRows(coded);
  for (const note of notes) say(`Coded rows: ${note}`);
  for (const warning of warnings) warn(`Coded rows: ${warning}`);
  return library.evaluateThemes(results, rows, { onWarning: warn });
}

export async function coverageSets(flags: Flags & library.CoverageSetOptions & { sets?: string }): Promise<void> {
  const report = planReport(flags);
  if (flags.sets !== undefined) checkOutputFile(flags.sets, []);
  const sets = library.coverageSets(await readTopics(flags), {
    ...(flags.debate && { size: 75, draws: 10 }),
    ...flags,
  });
  if (flags.sets !== undefined) {
    const rows = sets.flatMap(({ topic, level, draw, coverage, texts }) =>
      texts.map(({ id, text }) => [topic.topic, level, draw, coverage, id, text]),
    );
    await writeText(flags.sets, formatRows([["topic", "level", "draw", "coverage", "arg_id", "argument"], ...rows]));
  }
  await report(await library.evaluateCoverageSets(sets, { ...assignmentOf(flags), scorers: await loadScorers(flags) }));
}

export async function assignments(flags: Flags): Promise<void> {
  const report = planReport(flags);
  const topics = await readTopics(flags);
  const scorers = await loadScorers(flags, ["cross-encoder"]);
  await report(await library.evaluateAssignments(topics, { ...assignmentOf(flags), scorers }));
}

export async function duplicates(
  flags: Flags & library.DuplicateOptions & { pairs?: string; normalize?: boolean },
): Promise<void> {
  const report = planReport(flags, [flags.pairs]);
  const pairs =
    flags.pairs === undefined
      ? library.duplicatePairs(await readTopics(flags), flags)
      : (await readPairs(flags.pairs)).flatMap((pair) =>
          pair.label === "unsure" ? [] : [{ ...pair, positive: pair.label === "match" }],
        );
  if (pairs.length === 0) throw new KpaError(`${flags.pairs} has no pair with a sure label. Label them 1 or 0.`);
  await report(await library.evaluateDuplicates(pairs, { ...flags, scorers: await loadScorers(flags, ["cosine"]) }));
}

export async function sheets(
  files: string[],
  flags: DataFlags & library.SheetOptions & { output: string },
): Promise<void> {
  const topics = await readTopics(flags);
  const written = library.ratingSheets(await readSubmissions(files), topics, { ...flags, onWarning: warn });
  const taken = [...written.keys()].map((name) => join(flags.output, name)).find(existsSync);
  if (taken) throw new KpaError(`${taken} exists, and earlier ratings may depend on it. Give -o a new folder.`);
  await prepareFolder(flags.output, written.keys(), files);
  // Without a byte order mark, Excel reads UTF-8 in the local code page.
  for (const [name, text] of written)
    await writeText(join(flags.output, name), (name.endsWith(".csv") ? "\uFEFF" : "") + text);
  say("Give each judge one sheet and the instructions. Keep key.csv from them.");
}

export async function ratings(key: string, files: string[], flags: ReportFlags): Promise<void> {
  const report = planReport(flags, [key, ...files]);
  const evaluation = library.evaluateRatings(await library.readRatings(key, distinct(files)));
  for (const warning of evaluation.warnings) warn(warning);
  await report(evaluation);
}

export async function exportTask(file: string | undefined, flags: ScorerFlags & { output: string }): Promise<void> {
  if (scorerNames(flags).length > 1) throw new UsageError("Predictions come from one scorer. Give --scorer once.");
  const topics = await readTopics(flags);
  const submission =
    file === undefined ? null : await library.readSubmission(file, { keepOrder: true, onWarning: warn });
  if (submission?.keyPoints.length === 0) throw new KpaError(`${file} has no key points. Give a result or a list.`);
  if (submission) align(submission, topics);
  const inputs = file === undefined ? [] : [file, join(file, KEY_POINTS_FILE)];
  await prepareFolder(flags.output, [KEY_POINTS_FILE, PREDICTIONS_FILE], inputs);
  if (!submission && existsSync(join(flags.output, KEY_POINTS_FILE))) {
    throw new KpaError(
      `${flags.output} holds a ${KEY_POINTS_FILE} that these predictions wouldn't fit. Give -o another folder.`,
    );
  }
  const [scorer] = await loadScorers(flags, submission?.answers.length ? [] : ["matcher"]);
  const written = submission
    ? await library.trackTwoFiles(submission, topics, { scorer, onWarning: warn })
    : await library.trackOneFiles(topics, scorer!);
  for (const [name, text] of written) await writeText(join(flags.output, name), text);
}

export async function printArguments(flags: DataFlags): Promise<void> {
  process.stdout.write(library.formatTaskArguments(await readTopics(flags)));
}

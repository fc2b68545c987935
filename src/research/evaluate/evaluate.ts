// Gives each submission every metric that it and the references allow.

import { compare, mean } from "../../core/collections.js";
import { drawSome, seededRandom } from "../../core/random.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import { align, type Entry } from "./align.js";
import { type Evaluation, evaluation, type Measured } from "./evaluation.js";
import * as measures from "./measures.js";
import type { Submission } from "./submission.js";

const RANDOM_DRAWS = 1000;

export interface EvaluateOptions extends measures.MeasureOptions {
  onWarning?: (message: string) => void;
}

/** Where coverage comes from labels, a last system, "random", gives what texts drawn by chance would score. */
export async function evaluate(
  submissions: readonly Submission[],
  topics: readonly LabelledTopic[],
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const warnings: string[] = [];
  const warn = (message: string): void => {
    warnings.push(message);
    options.onWarning?.(message);
  };
  const aligned = submissions.map((submission) => ({
    name: submission.name,
    entries: align(submission, topics, warn),
  }));
  const systems = await measures.inTurn(aligned, ({ name, entries }) =>
    measureSystem(name, entries, chooseMeasure(name, entries, options, warn)),
  );
  const quoted = aligned.filter((_, index) => systems[index]!.figures.some(({ id }) => id === "coverage.plain"));
  const shown = topics.filter((topic) => quoted.some(({ entries }) => entries.some((entry) => entry.topic === topic)));
  // Uncut lists have no one length for a random list to share.
  if (shown.length > 0 && options.top !== Infinity) systems.push(randomSystem(shown, options.top));
  const scored = evaluation(systems, options.scorers, warnings);
  if (options.coherence?.record) scored.models.push(options.coherence.record);
  return scored;
}

type Measure = (entries: readonly Entry[]) => Promise<measures.Figure[]>;

async function measureSystem(name: string, entries: readonly Entry[], measure: Measure): Promise<Measured> {
  const figures = await measure(entries);
  const topics = await measures.inTurn(entries, async (entry) => ({
    topic: entry.topic.topic,
    figures: await measure([entry]),
  }));
  return { name, figures, topics };
}

/** Decided once for all topics, so that every topic has the same metrics. */
function chooseMeasure(
  name: string,
  all: readonly Entry[],
  options: EvaluateOptions,
  warn: (message: string) => void,
): Measure {
  const keyPoints = all.flatMap((entry) => entry.keyPoints);
  const isReference = ({ topic }: Entry, id: string, text?: string): boolean =>
    topic.references.some((it) => it.id === id && (text === undefined || it.text.trim() === text.trim()));
  const answered = all.some(({ predictions }) => Object.keys(predictions).length > 0);
  // Matching against the references is the shared task's track 1, which has no summary to score.
  const ownList = !all.every((entry) => entry.keyPoints.every(({ id, text }) => isReference(entry, id, text)));
  const summary = keyPoints.length > 0 && (ownList || !answered);
  const matching =
    !ownList &&
    all.some((entry) =>
      Object.values(entry.predictions).some((own) => Object.keys(own).some((id) => isReference(entry, id))),
    );
  const labelled = all.every(({ topic }) => topic.texts.length > 0);
  const unquoted = keyPoints.filter(({ quotedId }) => quotedId === null).length;
  const quoted = labelled && unquoted < keyPoints.length;

  if (summary && quoted && unquoted > 0) {
    warn(
      `${name}: ${unquoted} of ${keyPoints.length} key points quote no labelled text, so by the labels they cover nothing.`,
    );
  }
  if (summary && !quoted && !options.scorers?.length) {
    warn(`${name}: No key point quotes a labelled text. To have a model judge coverage, add --scorer cross-encoder.`);
  }
  if (keyPoints.length === 0 && answered && !matching) {
    warn(`${name}: It names no reference key point's id, so it is scored only as a clustering.`);
  }
  const missing = all.flatMap(({ topic, predictions }) =>
    topic.texts.filter(({ id }) => !Object.hasOwn(predictions, id)),
  );
  if (answered && missing.length > 0)
    warn(`${name}: Nothing is predicted for ${missing.length} of the labelled texts, which count as misses.`);

  return async (entries) => {
    const figures = summary && quoted ? measures.labelFigures(entries, options.top) : [];
    if (summary) {
      for (const scorer of options.scorers ?? [])
        figures.push(...(await measures.scorerFigures(entries, scorer, options)));
      if (labelled) figures.push(measures.bleuFigure(entries, options));
      figures.push(
        ...measures.overlapFigures(entries),
        ...(await measures.wordingFigures(entries, options)),
        ...measures.lengthFigures(entries),
      );
    }
    return [
      ...figures,
      ...(matching ? measures.mapFigures(entries) : []),
      ...(answered ? measures.randFigures(entries) : []),
    ];
  };
}

function randomSystem(labelled: readonly LabelledTopic[], top?: number): Measured {
  const draws = labelled.map((topic) => {
    const random = seededRandom(1);
    const texts = topic.texts.toSorted((a, b) => compare(a.id, b.id));
    const count = top ?? topic.references.length + 1;
    return Array.from({ length: RANDOM_DRAWS }, () => measures.quoting(topic, drawSome(texts, count, random)));
  });
  const average = (ofTopics: Entry[][]): measures.Figure[] => {
    const lists = ofTopics[0]!.map((_, draw) =>
      measures.labelFigures(
        ofTopics.map((own) => own[draw]!),
        top,
      ),
    );
    return lists[0]!.map((first, index) => ({ ...first, value: mean(lists.map((list) => list[index]!.value)) }));
  };
  const topics = labelled.map(({ topic }, index) => ({ topic, figures: average([draws[index]!]) }));
  return { name: "random", figures: average(draws), topics };
}

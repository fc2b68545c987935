// Each metric as named figures over some topics. A metric that the input doesn't allow gives none.

import { compare, mean } from "../../core/collections.js";
import type { ModelRecord } from "../../core/result.js";
import type { Scorer } from "../../models/scorers.js";
import { countWords } from "../../text/words.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import { meanBleu } from "../metrics/bleu.js";
import { type Convention, labelCoverage, referencesOf, repeatRate, singleCreditCoverage } from "../metrics/coverage.js";
import { pooledGroups, sideGroups } from "../metrics/groups.js";
import { hierarchicalCoverage } from "../metrics/hierarchy.js";
import { informativeness } from "../metrics/informativeness.js";
import { meanAveragePrecision } from "../metrics/map.js";
import {
  type Assignment,
  bleuCoverage,
  predictedCoverage,
  predictedRedundancy,
} from "../metrics/predicted-coverage.js";
import { adjustedRandIndex } from "../metrics/rand.js";
import { meanRouge } from "../metrics/rouge.js";
import { softScores } from "../metrics/soft.js";
import type { Entry } from "./align.js";
import { againstReferences, type NamedScorer } from "./scorers.js";

export interface Figure {
  id: string;
  /** For people. It names the convention or scorer. */
  label: string;
  value: number;
}

/** `threshold` replaces each scorer's own, and null means none. */
export interface MeasureOptions extends Assignment {
  scorers?: readonly NamedScorer[];
  duplicateThreshold?: number;
  /** Rates how well a key point reads alone, as `loadKeyPointQuality` does. Default: coherence is not measured. */
  coherence?: Scorer & { record?: ModelRecord };
  /** How many key points of a topic count for coverage and redundancy. Default: as many as it has references. */
  top?: number;
}

const CONVENTIONS: readonly Convention[] = ["plain", "with-other"];

export const figure = (id: string, label: string, value: number): Figure => ({ id, label, value });
export const textsOf = (items: readonly { text: string }[]): string[] => items.map(({ text }) => text);

const kept = ({ topic, keyPoints }: Entry, top = topic.references.length): string[] => textsOf(keyPoints.slice(0, top));

export function labelFigures(entries: readonly Entry[], top?: number): Figure[] {
  const lists = entries.map(({ topic, keyPoints }) => ({ topic, ids: keyPoints.map(({ quotedId }) => quotedId) }));
  const conventional = CONVENTIONS.flatMap((convention) => {
    const scores = lists.map(({ topic, ids }) => labelCoverage(topic, ids, convention, top));
    const how = `from labels, ${convention.replace("-", " ")}`;
    return [
      figure(`coverage.${convention}`, `Coverage, ${how}`, mean(scores.map(({ coverage }) => coverage))),
      figure(`redundancy.${convention}`, `Redundancy, ${how}`, mean(scores.map(({ redundancy }) => redundancy))),
    ];
  });
  const single = mean(lists.map(({ topic, ids }) => singleCreditCoverage(topic, ids, top)));
  return [
    ...conventional,
    figure("redundancy.repeats", "Redundancy, from labels, repeats", repeatRate(lists, top)),
    figure("coverage.single-credit", "Coverage, from labels, single credit", single),
  ];
}

export function overlapFigures(entries: readonly Entry[]): Figure[] {
  const groups = entries.flatMap(({ topic, keyPoints }) => sideGroups(keyPoints, topic.references));
  const { rouge1, rouge2, rougeL } = meanRouge(groups);
  const pooled = meanRouge(entries.flatMap(({ topic, keyPoints }) => pooledGroups(keyPoints, topic.references)));
  return [
    figure("rouge.1", "ROUGE-1", rouge1),
    figure("rouge.2", "ROUGE-2", rouge2),
    figure("rouge.L", "ROUGE-L", rougeL),
    figure("rouge.1.pooled", "ROUGE-1, stances pooled", pooled.rouge1),
    figure("rouge.2.pooled", "ROUGE-2, stances pooled", pooled.rouge2),
    figure("rouge.L.pooled", "ROUGE-L, stances pooled", pooled.rougeL),
    figure("bleu", "BLEU", meanBleu(groups)),
  ];
}

export function lengthFigures(entries: readonly Entry[]): Figure[] {
  return [
    figure("key-points", "Key points a topic", mean(entries.map(({ keyPoints }) => keyPoints.length))),
    figure("words", "Words a key point", mean(entries.flatMap(({ keyPoints }) => textsOf(keyPoints)).map(countWords))),
  ];
}

export async function wordingFigures(entries: readonly Entry[], { top, coherence }: MeasureOptions): Promise<Figure[]> {
  const informative = entries.map((entry) => {
    const { topic, texts, references } = entry.topic;
    return informativeness(kept(entry, top), textsOf(texts.length > 0 ? texts : references), topic);
  });
  const figures = [figure("informativeness", "Informativeness", mean(informative))];
  if (!coherence) return figures;
  const ratings = await inTurn(entries, async (entry) => mean(await coherence.score(kept(entry, top), null)) || 0);
  return [...figures, figure("coherence", "Coherence", mean(ratings))];
}

export function bleuFigure(entries: readonly Entry[], { top, limit = 1 }: MeasureOptions): Figure {
  const value = mean(entries.map((entry) => bleuCoverage(entry.topic, kept(entry, top), limit)));
  return figure("coverage.bleu", `Coverage, by BLEU (${describeAssignment({ limit })})`, value);
}

export function assignmentFor(scorer: NamedScorer, { threshold, limit = 1 }: Assignment): Assignment {
  return { threshold: threshold === undefined ? scorer.threshold : threshold, limit };
}

export function describeAssignment({ threshold, limit }: Assignment): string {
  return (
    (limit === null ? "no limit" : `best ${limit}`) + (typeof threshold === "number" ? `, above ${threshold}` : "")
  );
}

export async function coverageFigure(
  entries: readonly Entry[],
  scorer: NamedScorer,
  options: MeasureOptions,
): Promise<Figure> {
  const assignment = assignmentFor(scorer, options);
  const values = await inTurn(entries, (entry) => {
    const { topic, references } = entry.topic;
    return predictedCoverage(
      kept(entry, options.top),
      textsOf(references),
      againstReferences(scorer, topic),
      assignment,
    );
  });
  return figure(
    `${scorer.name}.coverage`,
    `Coverage, by ${scorer.name} (${describeAssignment(assignment)})`,
    mean(values),
  );
}

export async function scorerFigures(
  entries: readonly Entry[],
  scorer: NamedScorer,
  options: MeasureOptions,
): Promise<Figure[]> {
  const { name } = scorer;
  const figures = [await coverageFigure(entries, scorer, options)];
  const { threshold } = assignmentFor(scorer, options);
  if (typeof threshold === "number") {
    const values = await inTurn(entries, (entry) =>
      hierarchicalCoverage(kept(entry, options.top), entry.topic.references, scorer.score, threshold),
    );
    figures.push(
      figure(`${name}.hierarchical-coverage`, `Coverage, hierarchical, by ${name} (above ${threshold})`, mean(values)),
    );
  }
  const above = options.duplicateThreshold ?? scorer.duplicateThreshold;
  if (above !== undefined) {
    const values = await inTurn(entries, (entry) => predictedRedundancy(kept(entry, options.top), scorer.score, above));
    figures.push(figure(`${name}.redundancy`, `Redundancy, by ${name} (above ${above})`, mean(values)));
  }
  const soft = await inTurn(entries, ({ topic, keyPoints }) =>
    softScores(sideGroups(keyPoints, topic.references), againstReferences(scorer, topic.topic), scorer.soft),
  );
  for (const part of ["precision", "recall", "f1"] as const) {
    const label = `Soft ${part === "f1" ? "F1" : part}, by ${name}`;
    figures.push(figure(`${name}.soft-${part}`, label, mean(soft.map((scores) => scores[part]))));
  }
  return figures;
}

export function mapFigures(entries: readonly Entry[]): Figure[] {
  const scores = meanAveragePrecision(
    entries.map(({ topic }) => topic),
    Object.fromEntries(entries.flatMap(({ predictions }) => Object.entries(predictions))),
  );
  return (["first", "final"] as const).flatMap((scorer) =>
    (["strict", "relaxed"] as const).map((kind) =>
      figure(`map.${scorer}.${kind}`, `mAP, ${scorer} scorer, ${kind}`, scores[scorer][kind]),
    ),
  );
}

/** Over the texts that match just one reference. Each goes with its best key point, or else in a cluster of its own. */
export function randFigures(entries: readonly Entry[]): Figure[] {
  const values = entries.flatMap(({ topic, predictions }) => {
    const clear = topic.texts.filter((text) => referencesOf(topic, text).length === 1);
    const found = clear.map(({ id }, index) => {
      const scores = Object.entries(Object.hasOwn(predictions, id) ? predictions[id]! : {});
      return scores.sort((a, b) => b[1] - a[1] || compare(a[0], b[0]))[0]?.[0] ?? index;
    });
    return clear.length > 1
      ? [
          adjustedRandIndex(
            found,
            clear.flatMap((text) => referencesOf(topic, text)),
          ),
        ]
      : [];
  });
  return values.length > 0 ? [figure("adjusted-rand", "Adjusted Rand index", mean(values))] : [];
}

/** Labelled texts as a list of key points that take no sides. */
export function quoting(topic: LabelledTopic, texts: LabelledTopic["texts"]): Entry {
  return { topic, keyPoints: texts.map(({ id, text }) => ({ id, text, stance: null, quotedId: id })), predictions: {} };
}

/** One after another, since a model already uses every core. */
export async function inTurn<Item, Out>(items: readonly Item[], work: (item: Item) => Promise<Out>): Promise<Out[]> {
  const results: Out[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

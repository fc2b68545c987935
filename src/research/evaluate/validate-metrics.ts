// The experiments of the thesis's chapter 4, which evaluate a metric and not a summary.

import { groupBy, mean } from "../../core/collections.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import { binaryScores, type Judged } from "../metrics/binary.js";
import type { CoverageSet } from "../metrics/coverage-sets.js";
import { accuracy, type DuplicatePair, judgeDuplicates, minMax, thresholdSweep } from "../metrics/duplicates.js";
import { judgeAssignments } from "../metrics/predicted-coverage.js";
import { type Evaluation, evaluation } from "./evaluation.js";
import {
  assignmentFor,
  bleuFigure,
  coverageFigure,
  describeAssignment,
  type Figure,
  figure,
  inTurn,
  type MeasureOptions,
  overlapFigures,
  quoting,
} from "./measures.js";
import { againstReferences, type NamedScorer } from "./scorers.js";

/** A system for each level. A draw's figure is its mean over topics; ".sd" gives the standard deviation over draws. */
export async function evaluateCoverageSets(
  sets: readonly CoverageSet[],
  options: Omit<MeasureOptions, "top"> = {},
): Promise<Evaluation> {
  const uncut = { ...options, top: Infinity };
  const systems = await inTurn([...groupBy(sets, ({ level }) => level)], async ([level, own]) => {
    const draws = await inTurn([...groupBy(own, ({ draw }) => draw).values()], async (drawn) => {
      const entries = drawn.map(({ topic, texts }) => quoting(topic, texts));
      return [
        figure("coverage.plain", "Coverage, from labels, plain", mean(drawn.map(({ coverage }) => coverage))),
        ...(await inTurn(options.scorers ?? [], (scorer) => coverageFigure(entries, scorer, uncut))),
        bleuFigure(entries, uncut),
        ...overlapFigures(entries),
      ];
    });
    const figures = draws[0]!.flatMap(({ id, label }, index) => {
      const values = draws.map((draw) => draw[index]!.value);
      const centre = mean(values);
      const spread = Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
      const fixed = id === "coverage.plain";
      return [figure(id, label, centre), ...(fixed ? [] : [figure(`${id}.sd`, "… its standard deviation", spread)])];
    });
    return { name: `${Number((100 * level).toFixed(2))}%`, figures };
  });
  return evaluation(systems, options.scorers);
}

/** How well each scorer's assignments agree with the labels, pair by pair. */
export async function evaluateAssignments(
  topics: readonly LabelledTopic[],
  options: Pick<MeasureOptions, "scorers" | "threshold" | "limit">,
): Promise<Evaluation> {
  const systems = await inTurn(options.scorers ?? [], async (scorer) => {
    const assignment = assignmentFor(scorer, options);
    const judged = await inTurn(topics, (topic) =>
      judgeAssignments([topic], againstReferences(scorer, topic.topic), assignment),
    );
    return {
      name: `${scorer.name} (${describeAssignment(assignment)})`,
      figures: decisionFigures(judged.flat(), 0.5),
      topics: topics.map(({ topic }, index) => ({ topic, figures: decisionFigures(judged[index]!, 0.5) })),
    };
  });
  return evaluation(systems, options.scorers);
}

export interface DuplicateTest {
  scorers: readonly NamedScorer[];
  /** Default: the scorer's own, or else 0.5. */
  duplicateThreshold?: number;
  /** Stretches each scorer's scores to run from 0 to 1 first. Default: false. */
  normalize?: boolean;
}

/** How well each scorer tells duplicates, at its threshold and at each tenth. */
export async function evaluateDuplicates(pairs: readonly DuplicatePair[], options: DuplicateTest): Promise<Evaluation> {
  const systems = await inTurn(options.scorers, async (scorer) => {
    const raw = await judgeDuplicates(pairs, (asked) => scorer.score(asked));
    const judged = options.normalize ? minMax(raw) : raw;
    const above = options.duplicateThreshold ?? scorer.duplicateThreshold ?? 0.5;
    const sweep = thresholdSweep(judged).map((step) =>
      figure(`accuracy.${step.threshold.toFixed(1)}`, `Accuracy above ${step.threshold.toFixed(1)}`, step.accuracy),
    );
    const name = `${scorer.name} (${options.normalize ? "normalised, " : ""}above ${above})`;
    return { name, figures: [...decisionFigures(judged, above), ...sweep] };
  });
  return evaluation(systems, options.scorers);
}

function decisionFigures(judged: readonly Judged[], above: number): Figure[] {
  const { precision, recall, f1 } = binaryScores(
    judged.map((item) => ({ ...item, score: Number(item.score > above) })),
    1,
  );
  return [
    figure("pairs", "Pairs", judged.length),
    figure("accuracy", "Accuracy", accuracy(judged, above)),
    figure("accuracy.always-no", "Accuracy of always saying no", accuracy(judged, Infinity)),
    figure("precision", "Precision", precision),
    figure("recall", "Recall", recall),
    figure("f1", "F1", f1),
  ];
}

// The thesis's tables 4.1 to 4.11 and 5.4: whether a metric puts summaries of known coverage in order.

import { groupBy, mean } from "../../../core/collections.js";
import { seededRandom } from "../../../core/random.js";
import type { LabelledTopic } from "../../datasets/argkp.js";
import { describeAssignment, inTurn } from "../../evaluate/measures.js";
import { type CoverageSet, coverageSets } from "../../metrics/coverage-sets.js";
import { type Assignment, bleuCoverage, predictedCoverage } from "../../metrics/predicted-coverage.js";
import type { PairScorer } from "../../metrics/similarity.js";
import { turnedRound } from "../../metrics/soft.js";
import { textOf } from "../../papers/quotations.js";
import { type Context, siameseScorer, softScorer, testTopics } from "../context.js";
import { bertName, LORA, noBleurt, POOLED, rowName } from "../notes.js";
import { rougeOf } from "../outputs.js";
import { beside, percent, type Table } from "../table.js";

export interface Metric {
  name: string;
  /** At each level, in percent. */
  published?: number[];
  /** Null where its model is missing. */
  measure: ((set: CoverageSet) => Promise<number>) | null;
  /** The most draws that it reads. */
  draws?: number;
}

const LEVELS = [1, 0.75, 0.5];
/** As published. The thesis doesn't say which text BART generates, so these stand beside both ways. */
const BART = { best: [60.29, 59.26, 57.61], twoBest: [79.62, 79.62, 78.8] };

export const SET_HEADER = ["Metric", ...LEVELS.map((level) => `${100 * level}% sets`), "Draws in order"];

export const assigning =
  (scorer: (topic: LabelledTopic) => PairScorer, assignment: Assignment): Metric["measure"] =>
  ({ texts, topic }) =>
    predictedCoverage(texts.map(textOf), topic.references.map(textOf), scorer(topic), assignment);

/** A row for a cross-encoder. */
export function modelMetric(
  context: Context,
  model: "thesis-cross-encoder" | "verifier" | "bartscore" | "bleurt" | "roberta",
  assignment: Assignment,
  published?: number[],
): Metric {
  const { models, sizes } = context;
  const names = {
    "thesis-cross-encoder": bertName(context),
    verifier: "kpa's verifier",
    bartscore: "BARTScore",
    bleurt: "BLEURT",
    roberta: rowName(context, "roberta", "RoBERTa"),
  };
  const lacking = model === "bleurt" && !models.given(model);
  const { score } =
    model === "bleurt" || model === "bartscore" ? softScorer(context, model) : models.crossEncoder(model);
  return {
    name: `${names[model]}, ${describe(assignment)}`,
    published,
    measure: lacking ? null : assigning(() => score, assignment),
    draws: model === "bartscore" ? sizes.bartDraws : undefined,
  };
}

export const describe = (assignment: Assignment): string => describeAssignment({ limit: 1, ...assignment });

export const rougeMetrics = (published: number[][]): Metric[] =>
  ["ROUGE-1", "ROUGE-2", "ROUGE-L"].map((name, i) => ({
    name,
    published: published[i],
    measure: async ({ topic, texts }) => rougeOf([topic], [texts], "pooled")[i]!,
  }));

export function setRows(sets: readonly CoverageSet[], metrics: readonly Metric[]): Promise<string[][]> {
  return inTurn(metrics, async ({ name, published, measure, draws = Infinity }) => {
    const cell = (level: number, ours: number | null): string =>
      beside(published && published[level]! / 100, ours, percent);
    if (!measure || sets.length === 0) return [name, ...LEVELS.map((_, level) => cell(level, null)), ""];
    const read = groupBy(
      sets.filter(({ draw }) => draw <= draws),
      ({ draw }) => draw,
    );
    const byDraw = await inTurn([...read.values()], (own) =>
      inTurn(LEVELS, async (level) =>
        mean(
          await inTurn(
            own.filter((set) => set.level === level),
            measure,
          ),
        ),
      ),
    );
    const cells = LEVELS.map((_, level) => {
      const values = byDraw.map((own) => own[level]!);
      const centre = mean(values);
      return `${cell(level, centre)} ± ${percent(Math.sqrt(mean(values.map((value) => (value - centre) ** 2))))}`;
    });
    const ordered = byDraw.filter(([full, most, half]) => full! > most! && most! > half!).length;
    return [name, ...cells, `${ordered} of ${byDraw.length}`];
  });
}

export async function coverageSetTables(context: Context): Promise<Table[]> {
  const sets = coverageSets(await testTopics(context));
  const bert = (assignment: Assignment, published: number[]): Metric =>
    modelMetric(context, "thesis-cross-encoder", assignment, published);
  const siamese = (assignment: Assignment, published: number[]): Metric => ({
    name: `${rowName(context, "alshomary-matcher", "Siamese")}, ${describe(assignment)}`,
    published,
    measure: assigning((topic) => siameseScorer(context, topic), assignment),
  });
  const turnedBart = (assignment: Assignment, published: number[]): Metric => ({
    name: `BARTScore turned round, ${describe(assignment)}`,
    published,
    measure: assigning(() => turnedRound(softScorer(context, "bartscore").score), assignment),
    draws: context.sizes.bartDraws,
  });
  const random = seededRandom(1);
  const main: Metric[] = [
    { name: "The labels", measure: async ({ coverage }) => coverage },
    bert({ threshold: 0.9 }, [83.18, 77.27, 64.84]),
    modelMetric(context, "verifier", { threshold: 0.5 }),
    modelMetric(context, "bleurt", {}, [66.26, 61.11, 56.38]),
    modelMetric(context, "bartscore", {}, BART.best),
    ...rougeMetrics([
      [16.6, 16.9, 16.5],
      [3.2, 3.3, 3.3],
      [15, 15.3, 15.1],
    ]),
    { name: "Random, best 1", measure: assigning(() => async (pairs) => pairs.map(random), {}) },
  ];
  const variants: Metric[] = [
    bert({ threshold: 0.9 }, [80.56, 63.92, 49.51]),
    bert({ threshold: 0.9, limit: 2 }, [90.71, 75.26, 60.53]),
    bert({ threshold: 0.9, limit: null }, [92.68, 77.96, 63.51]),
    bert({ threshold: 0.5 }, [82.12, 65.2, 50.52]),
    bert({ threshold: 0.5, limit: 2 }, [93.82, 79.24, 65.15]),
    bert({ threshold: 0.5, limit: null }, [95.97, 83.21, 70.37]),
    modelMetric(context, "roberta", { threshold: 0.9 }, [64.74, 56.1, 46.41]),
    modelMetric(context, "roberta", { threshold: 0.9, limit: 2 }, [76.17, 67.48, 56.01]),
    modelMetric(context, "roberta", { threshold: 0.9, limit: null }, [78.09, 70.37, 58.34]),
    modelMetric(context, "roberta", { threshold: 0.5 }, [72.24, 61.54, 51.53]),
    modelMetric(context, "roberta", { threshold: 0.5, limit: 2 }, [87.51, 77.64, 66.39]),
    modelMetric(context, "roberta", { threshold: 0.5, limit: null }, [90.8, 82.57, 73.57]),
    siamese({}, [74.66, 65.88, 56.65]),
    siamese({ limit: 2 }, [92.5, 85.5, 78.64]),
    siamese({ limit: 2, threshold: 0.5 }, [91.35, 83.95, 76.54]),
    modelMetric(context, "bleurt", { limit: 2 }, [82.92, 81.68, 75.1]),
    modelMetric(context, "bartscore", { limit: 2 }, BART.twoBest),
    turnedBart({}, BART.best),
    turnedBart({ limit: 2 }, BART.twoBest),
    ...[false, true].map(
      (smoothed): Metric => ({
        name: `BLEU, ${smoothed ? "smoothed" : "unsmoothed"}, best 1`,
        published: smoothed ? undefined : [36.3, 33, 19.3],
        measure: async ({ topic, texts }) => bleuCoverage(topic, texts.map(textOf), 1, { smoothed }),
      }),
    ),
  ];
  return [
    {
      title: "`coverage-sets`: metrics on summaries of known coverage, in percent (thesis, table 5.4)",
      header: SET_HEADER,
      rows: await setRows(sets, main),
      notes: [
        "A set is 25 test arguments, drawn nine times for each level and topic. ± is the standard deviation of the draws.",
        '"Best 1, above 0.9" gives each argument at most one reference, if it scores above 0.9.',
        POOLED,
        "The thesis's BLEURT and BARTScore figures appear to be from other topics than ours: see reproduction.md. BARTScore scores the reference given the argument, and turned round the argument given the reference.",
        ...noBleurt(context),
        LORA,
      ],
    },
    {
      title: "`coverage-sets`: variants of the metric, in percent (thesis, tables 4.1 to 4.11)",
      header: SET_HEADER,
      rows: await setRows(sets, variants),
      notes: [
        "Tables 4.6 and 5.4 give different figures for the first row's settings. What the thesis calls no threshold is 0.5 for a model of two classes.",
        ...noBleurt(context),
      ],
    },
  ];
}

// The thesis's section 4.7: telling two arguments that share a key point from two that don't.

import { seededRandom } from "../../../core/random.js";
import { bootstrap } from "../../../core/statistics.js";
import { readArgKp } from "../../datasets/argkp.js";
import { inTurn } from "../../evaluate/measures.js";
import type { Judged } from "../../metrics/binary.js";
import {
  accuracy,
  type DuplicatePair,
  duplicatePairs,
  judgeDuplicates,
  minMax,
  thresholdSweep,
} from "../../metrics/duplicates.js";
import { cosineScorer } from "../../metrics/similarity.js";
import { type Context, testTopics } from "../context.js";
import type { CROSS_ENCODERS } from "../names.js";
import { LORA, rowName } from "../notes.js";
import { beside, decimals, interval, percent, type Table } from "../table.js";

/** The accuracy of BERT, trained on Quora's paraphrases, on pairs of arguments. */
export const PUBLISHED_QUORA = 0.5387;

const SWEEP: Record<"train" | "dev" | "test", Record<number, number>> = {
  train: [0.5, 0.5, 0.53, 0.64, 0.75, 0.82, 0.86, 0.85, 0.79, 0.64, 0.5],
  dev: { 5: 0.68, 6: 0.72, 7: 0.73 },
  test: { 7: 0.7277 },
};

function cells(name: string, judged: Judged[], threshold: number, published?: number): string[] {
  const right = bootstrap(judged, (some) => accuracy(some, threshold));
  return [name, String(judged.length), beside(published, right.value, percent), interval(right, percent)];
}

export async function duplicates(context: Context): Promise<Table[]> {
  const { models, sizes } = context;
  const topics = await testTopics(context);
  const cosine = cosineScorer(models.encoder("thesis-encoder"));
  const classifier = async (
    model: (typeof CROSS_ENCODERS)[number],
    how: string,
    pairs: DuplicatePair[],
    published?: number,
  ) =>
    cells(
      `${rowName(context, model, "BERT")}, ${how}`,
      await judgeDuplicates(pairs, models.crossEncoder(model).score),
      0.5,
      published,
    );
  const [hard, easy] = [duplicatePairs(topics), duplicatePairs(topics, { negatives: "other-topic" })];
  const few = { perTopic: sizes.pairs };
  const random = seededRandom(1);
  const rows = [
    cells("Tuned cosine, stretched, above 0.7", minMax(await judgeDuplicates(hard, cosine)), 0.7, 0.7277),
    cells("Tuned cosine as it is, above 0.7", await judgeDuplicates(hard, cosine), 0.7),
    cells(
      "Plain BERT's cosine, stretched, above 0.7",
      minMax(await judgeDuplicates(hard, cosineScorer(models.encoder("bert")))),
      0.7,
    ),
    await classifier("thesis-duplicates", "trained on such pairs", duplicatePairs(topics, few), 0.6763),
    await classifier("thesis-cross-encoder", "trained on key points", duplicatePairs(topics, few)),
    await classifier(
      "thesis-duplicates-other-topic",
      "negatives from other topics, on dev",
      duplicatePairs(await readArgKp(context.data, "dev"), { ...few, negatives: "other-topic" }),
      0.8797,
    ),
    cells("Negatives from other topics: tuned cosine, stretched", minMax(await judgeDuplicates(easy, cosine)), 0.7),
    ["BERT trained on Quora's paraphrases", "", beside(PUBLISHED_QUORA, null, percent)],
    cells("Random", await judgeDuplicates(hard, async (asked) => asked.map(random)), 0.5),
  ];
  const splits = ["train", "dev", "test"] as const;
  const sweeps = await inTurn(splits, async (split) =>
    thresholdSweep(minMax(await judgeDuplicates(duplicatePairs(await readArgKp(context.data, split)), cosine))),
  );
  return [
    {
      title: "`duplicates`: balanced pairs of test arguments, in percent (thesis, tables 4.12 to 4.20)",
      header: ["Judge", "Pairs", "Accuracy", "Interval"],
      rows,
      notes: [
        "The thesis normalises cosines and doesn't say how; we stretch them to run from 0 to 1. Intervals resample pairs.",
        "We don't have Quora's set. `paraphrases` has a stand-in for it.",
        LORA,
      ],
    },
    {
      title: "`duplicates`: accuracy of the stretched cosine by threshold (thesis, tables 4.17 to 4.19)",
      header: ["Threshold", "Train", "Dev", "Test"],
      rows: sweeps[0]!.map(({ threshold }, step) => [
        decimals(1)(threshold),
        ...splits.map((split, i) => beside(SWEEP[split][step], sweeps[i]![step]!.accuracy, decimals(2))),
      ]),
      notes: [],
    },
  ];
}

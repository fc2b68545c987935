// The shared task's first track: mean average precision of matching arguments to given key points.

import { seededRandom } from "../../../core/random.js";
import { type LabelledTopic, readArgKp } from "../../datasets/argkp.js";
import { inTurn } from "../../evaluate/measures.js";
import { meanAveragePrecision, type Predictions } from "../../metrics/map.js";
import { predictMatches } from "../../metrics/predict.js";
import type { PairScorer } from "../../metrics/similarity.js";
import { type Context, siameseScorer } from "../context.js";
import { spread } from "../intervals.js";
import { bertName, LORA, rowName } from "../notes.js";
import { drawNumbers, resample } from "../resample.js";
import { beside, index, interval, type Table } from "../table.js";

const LEADERBOARD: [string, number, number][] = [
  ["The task's best entry", 0.908, 0.972],
  ["Its other best entry", 0.913, 0.967],
  ["The best after the deadline", 0.921, 0.982],
];

export async function matching(context: Context): Promise<Table[]> {
  const row = async (
    name: string,
    split: "dev" | "test",
    scorer: (topic: LabelledTopic) => PairScorer,
    published: number[] = [],
  ) => {
    const topics = await readArgKp(context.data, split);
    const predictions: Predictions = Object.assign(
      {},
      ...(await inTurn(topics, (topic) => predictMatches([topic], scorer(topic)))),
    );
    const score = (draw: number) =>
      meanAveragePrecision(
        topics.map((topic) => resample(topic, draw)),
        predictions,
      );
    const { first, final } = score(0);
    return [
      name,
      split,
      beside(published[0], first.strict, index),
      interval(spread(drawNumbers(context.sizes.draws).map((draw) => score(draw).first.strict)), index),
      beside(published[1], first.relaxed, index),
      index(final.strict),
      index(final.relaxed),
    ];
  };
  const siamese = (topic: LabelledTopic): PairScorer => siameseScorer(context, topic);
  const margin = (topic: LabelledTopic): PairScorer => siameseScorer(context, topic, "alshomary-matcher-margin");
  const logisticName = `${rowName(context, "alshomary-matcher", "Siamese RoBERTa")}, logistic loss`;
  const marginName = `${rowName(context, "alshomary-matcher-margin", "Siamese RoBERTa")}, margin loss`;
  const random = seededRandom(1);
  return [
    {
      title: "`matching`: mean average precision (Alshomary et al., and the shared task)",
      header: ["Matcher", "Split", "First scorer, strict", "Resampled", "Relaxed", "Final scorer, strict", "Relaxed"],
      rows: [
        await row(logisticName, "dev", siamese, [0.84, 0.96]),
        await row(logisticName, "test", siamese),
        await row(marginName, "dev", margin, [0.84, 0.96]),
        await row(marginName, "test", margin),
        await row(bertName(context), "test", () => context.models.crossEncoder("thesis-cross-encoder").score),
        await row("kpa's verifier alone", "test", () => context.models.crossEncoder("verifier").score),
        await row("Random", "test", () => async (pairs) => pairs.map(random)),
        ...LEADERBOARD.map(([name, strict, relaxed]) => [
          name,
          "test",
          beside(strict, null, index),
          "",
          beside(relaxed, null, index),
        ]),
      ],
      notes: [
        "An independent reproduction of the siamese matcher got 0.84 and 0.97, on part of dev.",
        "We don't have the entries' models or predictions. Compare them with our rows on test.",
        `"Resampled" is the range over ${context.sizes.draws} resamples of 85% of the arguments.`,
        LORA,
      ],
    },
  ];
}

// The methods on the eight topics that no adapter was trained on.

import { mean } from "../../../core/collections.js";
import { readLeftOutTopics } from "../../datasets/argkp.js";
import { inTurn } from "../../evaluate/measures.js";
import { modelsOf } from "../../papers/settings.js";
import { intervalChart } from "../charts.js";
import { type Context, selector } from "../context.js";
import { meanOver } from "../intervals.js";
import { selectorNote } from "../notes.js";
import { drawNumbers, meanScores, scoreDraw } from "../resample.js";
import { decimals, index, interval, percent, type Table } from "../table.js";

const METHODS = ["random", "smm", "ssf", "pagerank", "aspects", "bar-haim"] as const;

export async function leftOut(context: Context): Promise<Table[]> {
  const topics = await readLeftOutTopics(context.data);
  const shared = Math.min(context.sizes.draws, context.sizes.crossDraws);
  const measured = await inTurn(METHODS, async (name) => {
    const draws = modelsOf(name).includes("crossEncoder") ? context.sizes.crossDraws : context.sizes.draws;
    const select = selector(context, name);
    const scores = await inTurn(topics, (topic) =>
      inTurn(drawNumbers(draws), (draw) => scoreDraw(topic, draw, select)),
    );
    return { name, draws, scores, byTopic: scores.map((own) => meanScores(own).coverage) };
  });
  const chance = measured[0]!.byTopic;
  const rows = measured.map(({ name, draws, scores, byTopic }) => {
    const { coverage, redundancy, words, keyPoints } = meanScores(scores.flat());
    const gain = meanOver(byTopic.map((value, i) => value - chance[i]!));
    return [
      name,
      String(draws),
      index(coverage),
      interval(meanOver(byTopic), index),
      name === "random" ? "" : interval(gain, index),
      index(meanScores(scores.flatMap((own) => own.slice(0, shared))).coverage),
      percent(redundancy),
      ...[words, keyPoints].map(decimals(1)),
    ];
  });
  const bars = measured.map(({ name, byTopic }) => ({ name, ours: meanOver(byTopic) }));
  return [
    {
      title: `\`left-out\`: plain coverage of the ${topics.length} topics that no model was trained on`,
      header: [
        "Method",
        "Draws",
        "Coverage",
        "Interval",
        "Gain over random",
        "On shared draws",
        "Redundancy, %",
        "Words",
        "Key points",
      ],
      rows,
      notes: [
        `A draw keeps 85% of a topic's arguments, and is the same for every method. ${shared === 1 ? "Only the first is" : `The first ${shared} are`} run by all. Intervals resample topics.`,
        `k is the number of references, ${decimals(1)(mean(topics.map(({ references }) => references.length)))} on average. A method that finds fewer key points is not filled up.`,
        `\`pagerank\` and \`aspects\` use kpa's standard encoder, as \`--method\` does. Bar-Haim has at most ${context.sizes.candidates} candidates a side.`,
        selectorNote(context),
      ],
      charts: { "left-out.svg": intervalChart("Coverage of the left-out topics by method", bars) },
    },
  ];
}

// Alshomary et al.'s two summaries: their ROUGE, and the claim that the graph's is the more comprehensive.

import { mean } from "../../../core/collections.js";
import type { LabelledTopic } from "../../datasets/argkp.js";
import { isReserved } from "../../datasets/leakage.js";
import { inTurn } from "../../evaluate/measures.js";
import { sentences, textOf } from "../../papers/quotations.js";
import { type Context, graphSelector, type Selector, selector, testTopics, trainAndDevTopics } from "../context.js";
import { meanOver } from "../intervals.js";
import { LORA } from "../notes.js";
import { readAuthorsOutput, rougeOf } from "../outputs.js";
import { drawNumbers, meanScores, scoreDraw } from "../resample.js";
import { beside, decimals, index, interval, percent, type Table } from "../table.js";

const PUBLISHED_ROUGE = [0.202, 0.042, 0.186];
/** Ten a side. */
const SUBMITTED = 20;

export async function graph(context: Context): Promise<Table[]> {
  const systems: Record<string, Selector> = {
    "Graph, the paper's settings": graphSelector(context, "pagerank"),
    "Graph, the code's settings": graphSelector(context, "pagerank-code"),
    "Aspect clustering": selector(context, "aspects", {}, { encoder: context.models.encoder("minilm") }),
    Random: selector(context, "random"),
  };
  const test = await testTopics(context);
  return [
    await rougeTable(context, test, systems),
    await coverageTable(context, [...(await trainAndDevTopics(context)), ...test], systems),
  ];
}

async function rougeTable(
  context: Context,
  topics: LabelledTopic[],
  systems: Record<string, Selector>,
): Promise<Table> {
  const authors = await readAuthorsOutput(context);
  const rows = await inTurn(
    Object.entries({ "Graph, the authors' output": authors.select, ...systems }),
    async ([name, select]) => {
      const ours = select && rougeOf(topics, await inTurn(topics, (topic) => select(topic, SUBMITTED, 0)));
      return [
        name,
        ...PUBLISHED_ROUGE.map((value, i) =>
          beside(name.startsWith("Graph") ? value : undefined, ours?.[i] ?? null, index),
        ),
      ];
    },
  );
  const args = topics.flatMap(({ texts }) => texts);
  const aspects = (await context.models.tagger.tag(args.flatMap(sentences).map(textOf))).flat().length / args.length;
  return {
    title: "`graph`: ROUGE of up to 20 key points a test topic (Alshomary et al.)",
    header: ["Summary", "ROUGE-1", "ROUGE-2", "ROUGE-L"],
    rows,
    notes: [
      "An independent reproduction got 0.204, 0.039 and 0.188.",
      `Aspects in an argument: ${beside(2.1, aspects, decimals(1))}.`,
      ...authors.notes,
    ],
  };
}

async function coverageTable(
  context: Context,
  topics: LabelledTopic[],
  systems: Record<string, Selector>,
): Promise<Table> {
  const parts: Record<string, (topic: LabelledTopic) => boolean> = {
    "trained on": ({ topic }) => !isReserved(topic),
    "left out": ({ topic, split }) => isReserved(topic) && split !== "test",
    test: ({ split }) => split === "test",
    unseen: ({ topic }) => isReserved(topic),
    "in all": () => true,
  };
  const draws = drawNumbers(Math.ceil(context.sizes.draws / 4));
  const measured = await inTurn(Object.values(systems), (select) =>
    inTurn(topics, async (topic) => meanScores(await inTurn(draws, (draw) => scoreDraw(topic, draw, select)))),
  );
  const byPart = (values: number[]): number[][] =>
    Object.values(parts).map((holds) => values.filter((_, i) => holds(topics[i]!)));
  const rows = Object.keys(systems).map((name, i) => {
    const { redundancy, words, keyPoints } = meanScores(measured[i]!);
    const coverage = byPart(measured[i]!.map((scores) => scores.coverage)).map((values) => index(mean(values)));
    return [name, ...coverage, percent(redundancy), ...[words, keyPoints].map(decimals(1))];
  });
  const [paper, code, aspects, random] = measured;
  const gap = (name: string, first = paper!, second = aspects!): string[] => [
    name,
    ...byPart(first.map(({ coverage }, i) => coverage - second[i]!.coverage)).map((values) =>
      interval(meanOver(values), index),
    ),
  ];
  const counts = byPart(topics.map(() => 0)).map(({ length }) => length);
  return {
    title: `\`graph\`: plain coverage of all ${topics.length} topics, graph against aspects`,
    header: [
      "Summary",
      ...Object.keys(parts).map((part, i) => `${counts[i]} ${part}`),
      "Redundancy, %",
      "Words",
      "Key points",
    ],
    rows: [
      ...rows,
      gap("Paper's graph − aspects"),
      gap("Code's graph − aspects", code),
      gap("Paper's graph − random", paper, random),
      gap("Aspects − random", aspects, random),
    ],
    notes: [
      `Each topic is the mean of ${draws.length} resamples of 85% of its arguments. The intervals of differences resample topics.`,
      'The matcher, the tagger and the quality model were trained on ArgKP\'s train split, less the topics on marriage, atheism, sex selection and journalism. Those four and the dev split are "left out"; with test they are "unseen".',
      "Both methods choose from the same candidates. Aspects are embedded by MiniLM as published.",
      LORA,
    ],
  };
}

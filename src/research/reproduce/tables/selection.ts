// The thesis's table 3.6: what each of the eleven scoring functions covers.

import { mean } from "../../../core/collections.js";
import { inTurn } from "../../evaluate/measures.js";
import type { PaperMethod } from "../../papers/settings.js";
import { type Bar, intervalChart } from "../charts.js";
import { type Context, type Selector, selector, testTopics } from "../context.js";
import { overReferences } from "../intervals.js";
import { OVER_REFERENCES, selectorNote } from "../notes.js";
import { randomBaseline } from "../random-lists.js";
import { scoreDraw } from "../resample.js";
import { beside, index, interval, type Table } from "../table.js";

/** References covered in each topic, of 9, 10 and 14. */
const COVERED: [string, PaperMethod, number[]][] = [
  ["SF1", "sf1", [7, 5, 8]],
  ["SF2", "sf2", [5, 4, 9]],
  ["SF3", "sf3", [4, 4, 8]],
  ["SF4", "sf4", [6, 4, 8]],
  ["SF5", "sf5", [4, 4, 8]],
  ["SF6 (SMM)", "sf6", [8, 5, 9]],
  ["SF7", "sf7", [6, 6, 7]],
  ["SF8", "sf8", [4, 4, 9]],
  ["SF9", "sf9", [5, 3, 9]],
  ["SF10", "sf10", [5, 4, 8]],
  ["SF11 (SSF)", "sf11", [7, 4, 9]],
];
const REFERENCES = [9, 10, 14];

export const PUBLISHED_COVERAGE = COVERED.map(([name, method, counts]) => ({
  name,
  method,
  byTopic: counts.map((count, i) => count / REFERENCES[i]!),
}));

export async function selection(context: Context): Promise<Table[]> {
  const topics = await testTopics(context);
  const measure = async (name: string, select: Selector, published?: number[]) => {
    const byTopic = await inTurn(topics, async (topic) => (await scoreDraw(topic, 0, select)).coverage);
    return { name, byTopic, ours: overReferences(topics, byTopic, "plain"), published };
  };
  const turned = { candidateAs: "key-point" } as const;
  const random = randomBaseline(topics, "plain");
  const measured = [
    ...(await inTurn(PUBLISHED_COVERAGE, ({ name, method, byTopic }) =>
      measure(name, selector(context, method), byTopic),
    )),
    await measure("SMM, turned round", selector(context, "smm", turned)),
    await measure("SSF, turned round", selector(context, "ssf", turned)),
    {
      name: "Random",
      byTopic: random.byTopic.map(({ coverage }) => coverage),
      ours: random.coverage,
      published: undefined,
    },
  ];
  const bars: Bar[] = measured.map(({ name, ours, published }) => ({
    name,
    ours,
    published: published && mean(published),
  }));
  return [
    {
      title: "`selection`: plain coverage of the test topics (thesis, table 3.6)",
      header: [
        "Picks",
        ...topics.map(({ references }, i) => `Topic ${i + 1}, k = ${references.length}`),
        "Mean",
        "Interval",
      ],
      rows: measured.map(({ name, byTopic, ours, published }) => [
        name,
        ...byTopic.map((value, i) => beside(published?.[i], value, index)),
        beside(published && mean(published), ours.value, index),
        interval(ours, index),
      ]),
      notes: [
        selectorNote(context),
        "SF8 to SF10 take candidates of at most 70 characters, as the thesis's code does. Its text says 70 words.",
        `To save time, SF9 compares a candidate with at most ${context.sizes.phrases} phrases of its cluster.`,
        '"Turned round" is `--candidate-as key-point`.',
        OVER_REFERENCES,
      ],
      charts: { "selection.svg": intervalChart("Coverage of the test topics by scoring function", bars) },
    },
  ];
}

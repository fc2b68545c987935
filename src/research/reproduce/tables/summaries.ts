// The thesis's tables 5.1 and 5.2: its two best methods against the two that came before.

import { mean } from "../../../core/collections.js";
import type { Estimate } from "../../../core/statistics.js";
import type { LabelledTopic } from "../../datasets/argkp.js";
import { inTurn } from "../../evaluate/measures.js";
import { type Convention, referenceCount, repeatRate } from "../../metrics/coverage.js";
import { type Context, comparedSystems, graphSelector, type Selector, testTopics } from "../context.js";
import { overReferences } from "../intervals.js";
import { LORA, OVER_REFERENCES, POOLED, selectorNote } from "../notes.js";
import { type Listed, readAuthorsOutput, rougeOf } from "../outputs.js";
import { randomBaseline } from "../random-lists.js";
import { meanScores, type Scores, scoreList } from "../resample.js";
import { beside, decimals, index, interval, percent, type Table } from "../table.js";

export interface Published {
  coverage?: number;
  redundancy?: number;
  words?: number;
  rouge?: number[];
}

export interface System {
  name: string;
  /** Null where it can't be run. */
  select: Selector<Listed> | null;
  published: Published;
}

export const SUMMARY_HEADER = [
  "Method",
  "Coverage, %",
  "Interval",
  "Repeats, %",
  "Duplicate pairs, %",
  "Words",
  "Key points",
  "ROUGE-1",
  "ROUGE-2",
  "ROUGE-L",
];

function cells(
  name: string,
  published: Published,
  ours?: { scores: Scores; coverage: Estimate; repeats: number; rouge: number[] },
): string[] {
  return [
    name,
    beside(published.coverage, ours?.coverage.value ?? null, percent),
    ours ? interval(ours.coverage, percent) : "",
    beside(published.redundancy, ours?.repeats ?? null, (share) => (100 * share).toFixed(2)),
    beside(undefined, ours?.scores.redundancy ?? null, percent),
    beside(published.words, ours?.scores.words ?? null, decimals(1)),
    beside(undefined, ours?.scores.keyPoints ?? null, decimals(1)),
    ...[0, 1, 2].map((i) => beside(published.rouge?.[i], ours?.rouge[i] ?? null, index)),
  ];
}

/** The first k key points of each topic. */
export const listsOf = (
  topics: readonly LabelledTopic[],
  select: Selector<Listed>,
  convention: Convention,
): Promise<Listed[][]> => inTurn(topics, (topic) => select(topic, referenceCount(topic, convention), 0));

const repeatsOf = (topics: readonly LabelledTopic[], lists: readonly Listed[][]): number =>
  repeatRate(topics.map((topic, i) => ({ topic, ids: lists[i]!.map(({ responseId }) => responseId) })));

/** A row for each system, and one for random draws. */
export async function summaryRows(
  topics: readonly LabelledTopic[],
  systems: readonly System[],
  convention: Convention,
): Promise<string[][]> {
  const rows = await inTurn(systems, async ({ name, select, published }) => {
    if (!select) return cells(name, published);
    const lists = await listsOf(topics, select, convention);
    const scores = lists.map((list, i) => scoreList(topics[i]!, list, convention));
    const coverage = overReferences(
      topics,
      scores.map((own) => own.coverage),
      convention,
    );
    return cells(name, published, {
      scores: meanScores(scores),
      coverage,
      repeats: repeatsOf(topics, lists),
      rouge: rougeOf(topics, lists, "pooled"),
    });
  });
  if (topics.length === 0) return [...rows, cells("Random", {})];
  const { lists, byTopic, coverage } = randomBaseline(topics, convention);
  const drawn = lists.slice(0, 50).map((draw) => rougeOf(topics, draw, "pooled"));
  const rouge = [0, 1, 2].map((i) => mean(drawn.map((scores) => scores[i]!)));
  const repeats = mean(lists.map((draw) => repeatsOf(topics, draw)));
  return [...rows, cells("Random", {}, { scores: meanScores(byTopic), coverage, repeats, rouge })];
}

export async function summaries(context: Context): Promise<Table[]> {
  const topics = await testTopics(context);
  const ours = comparedSystems(context);
  const authors = await readAuthorsOutput(context);
  const apart = { coverage: 0.4909, redundancy: 0.0341, rouge: [0.195, 0.032, 0.175] };
  const systems: System[] = [
    {
      name: "SMM",
      select: ours.SMM,
      published: { coverage: 0.5959, redundancy: 0.0246, words: 18.6, rouge: [0.152, 0.026, 0.132] },
    },
    {
      name: "SSF",
      select: ours.SSF,
      published: { coverage: 0.5767, redundancy: 0.0227, words: 12.4, rouge: [0.158, 0.026, 0.141] },
    },
    { name: "Alshomary, authors' output", select: authors.select, published: apart },
    { name: "Alshomary, stances apart", select: graphSelector(context, "pagerank"), published: apart },
    {
      name: "Alshomary",
      select: ours.Alshomary,
      published: { coverage: 0.4545, redundancy: 0.0323, words: 15.3, rouge: [0.202, 0.028, 0.186] },
    },
    {
      name: "Bar-Haim",
      select: ours["Bar-Haim"],
      published: { coverage: 0.3767, redundancy: 0.0526, words: 6.8, rouge: [0.153, 0.028, 0.136] },
    },
  ];
  const ratings = { SMM: 0.63, SSF: 0.4, Alshomary: 0.46, "Bar-Haim": 0.23, "Krippendorff's alpha": 0.47 };
  return [
    {
      title: '`summaries`: the test topics, with "other" as a reference (thesis, tables 5.1 and 5.2)',
      header: SUMMARY_HEADER,
      rows: await summaryRows(topics, systems, "with-other"),
      notes: [
        `Arguments that match no key point form one more reference, so k is ${topics.map((topic) => referenceCount(topic, "with-other")).join(", ")}.`,
        `The thesis's Bar-Haim is IBM's service. Ours is the paper's algorithm, on at most ${context.sizes.candidates} candidates.`,
        '"Repeats" is redundancy as the thesis\'s code counts it: each match of a reference after its first, here over the pairs of all topics. "Duplicate pairs" is the share of pairs with one reference, as its text defines it.',
        POOLED,
        ...authors.notes,
        selectorNote(context),
        OVER_REFERENCES,
        LORA,
      ],
    },
    {
      title: "`summaries`: quality as people rated it (thesis, table 5.2)",
      header: Object.keys(ratings),
      rows: [Object.values(ratings).map((rating) => beside(rating, null, decimals(2)))],
      notes: ["These need human judges, and we have none. `kpa evaluate` makes blinded rating sheets and scores them."],
    },
  ];
}

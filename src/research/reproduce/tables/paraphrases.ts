// The thesis's sections 4.7.1 to 4.7.3: whether paraphrases can stand for arguments that make the same point.

import { mean } from "../../../core/collections.js";
import { seededRandom } from "../../../core/random.js";
import { isCopy, type ParaphraseSet, paraphrasePairs } from "../../datasets/paraphrases.js";
import { inTurn } from "../../evaluate/measures.js";
import {
  accuracy,
  type DuplicatePair,
  duplicatePairs,
  judgeDuplicates,
  mostAccurateThreshold,
} from "../../metrics/duplicates.js";
import { rouge } from "../../metrics/rouge.js";
import { cosineScorer, type PairScorer } from "../../metrics/similarity.js";
import { type Context, testTopics } from "../context.js";
import { LORA, rowName } from "../notes.js";
import { beside, decimals, percent, type Table } from "../table.js";
import { PUBLISHED_QUORA } from "./duplicates.js";

const TITLES = {
  likeness: "`paraphrases`: how alike the two texts of a pair are (thesis, table 4.13)",
  judges: "`paraphrases`: judges that are fitted on paraphrases, in percent (thesis, table 4.12 and section 4.7.3)",
};
/** Of the three paraphrases by Alpaca that the thesis prints. */
const PUBLISHED_OVERLAP = 0.637;

const pairsOf = ({ paraphrases }: ParaphraseSet, split: string): DuplicatePair[] =>
  paraphrasePairs(
    paraphrases.filter((row) => row.split === split),
    seededRandom(1),
  );

async function likeness({ models }: Context, set: ParaphraseSet, real: DuplicatePair[]): Promise<Table> {
  const cosine = cosineScorer(models.encoder("thesis-encoder"));
  const kinds: [string, DuplicatePair[], number?][] = [
    ["An argument and its paraphrase", pairsOf(set, "test").filter(({ positive }) => positive), PUBLISHED_OVERLAP],
    ["Arguments that share a key point", real.filter(({ positive }) => positive)],
    ["Arguments that share only the topic", real.filter(({ positive }) => !positive)],
  ];
  return {
    title: TITLES.likeness,
    header: ["Pair", "Pairs", "ROUGE-1", "Tuned cosine"],
    rows: await inTurn(kinds, async ([name, pairs, published]) => [
      name,
      String(pairs.length),
      beside(published, mean(pairs.map(({ text, keyPoint }) => rouge(text, keyPoint).rouge1)), decimals(2)),
      decimals(2)(mean(await cosine(pairs))),
    ]),
    notes: [
      `The paraphrases are model-written, by ${set.model}, and nobody has checked that they keep the meaning. The thesis's are by Alpaca and ChatGPT, which are far larger, and are not published. Its ROUGE-1 here is that of the three that it prints, which rephrase key points and not arguments.`,
      `Of ${set.paraphrases.length} replies, ${set.paraphrases.filter(isCopy).length} only copied the argument. Those are left out.`,
    ],
  };
}

async function judges(context: Context, set: ParaphraseSet, real: DuplicatePair[]): Promise<Table> {
  const { models } = context;
  const [train, test] = [pairsOf(set, "train"), pairsOf(set, "test")];
  const row = async (name: string, score: PairScorer, threshold: number, published?: number): Promise<string[]> => {
    const judged = await judgeDuplicates(test, score);
    const others = judged.filter(({ positive }) => !positive);
    return [
      name,
      decimals(2)(threshold),
      percent(accuracy(judged, threshold)),
      percent(1 - accuracy(others, threshold)),
      beside(published, accuracy(await judgeDuplicates(real, score), threshold), percent),
    ];
  };
  const encoders = [
    ["Plain BERT's cosine, first token", "bert-first-token"],
    ["Plain BERT's cosine, mean of tokens", "bert"],
    ["Tuned cosine", "thesis-encoder"],
  ] as const;
  const byCosine = await inTurn(encoders, async ([name, encoder]) => {
    const score = cosineScorer(models.encoder(encoder));
    return row(name, score, mostAccurateThreshold(await judgeDuplicates(train, score)));
  });
  const trained = `${rowName(context, "thesis-paraphrases", "BERT")}, trained on these in place of Quora's`;
  return {
    title: TITLES.judges,
    header: ["Judge", "Threshold", "Right on paraphrases", "Others taken for paraphrases", "Right on real duplicates"],
    rows: [...byCosine, await row(trained, models.crossEncoder("thesis-paraphrases").score, 0.5, PUBLISHED_QUORA)],
    notes: [
      `Half of the ${test.length} test pairs hold a paraphrase of another argument, on the same topic and with no key point in common. The ${real.length} real pairs are those of \`duplicates\`.`,
      `BERT is trained, and a cosine's threshold fitted, on ${train.length} such pairs from the training topics. The thesis chose its thresholds manually and doesn't give them. Quora's set is of questions, by people, and has about 400,000 pairs.`,
      LORA,
    ],
  };
}

export async function paraphrases(context: Context): Promise<Table[]> {
  const set = await context.paraphrases();
  if (set === null) {
    return [
      {
        title: TITLES.judges,
        header: ["Judge", "Right on real duplicates"],
        rows: [["BERT, trained on paraphrases", beside(PUBLISHED_QUORA, null, percent)]],
        notes: ["A language model must write the paraphrases. Name one with `--llm URL --llm-model NAME`."],
      },
    ];
  }
  const real = duplicatePairs(await testTopics(context), { perTopic: context.sizes.pairs });
  return [await likeness(context, set, real), await judges(context, set, real)];
}

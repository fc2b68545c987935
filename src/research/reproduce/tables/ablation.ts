// What SMM's coverage of the test topics depends on: one part changed at a time, and the spread that chance alone gives.

import { chunks, groupBy, mean } from "../../../core/collections.js";
import { drawSome, seededRandom } from "../../../core/random.js";
import type { CrossEncoder } from "../../../models/cross-encoder.js";
import type { Encoder } from "../../../models/encoder.js";
import type { LabelledTopic } from "../../datasets/argkp.js";
import { inTurn } from "../../evaluate/measures.js";
import { labelCoverage, referencesOf } from "../../metrics/coverage.js";
import { inTextOrder, sentences, textOf, whole } from "../../papers/quotations.js";
import { PUBLISHED } from "../../papers/settings.js";
import { largestFirst } from "../../papers/thesis.js";
import { type Context, selector, testTopics } from "../context.js";
import { LORA, rowName, selectorNote } from "../notes.js";
import { drawNumbers, scoreDraw } from "../resample.js";
import { beside, decimals, index, type Table } from "../table.js";
import { PUBLISHED_COVERAGE } from "./selection.js";

const PUBLISHED_SMM = PUBLISHED_COVERAGE.find(({ method }) => method === "sf6")!.byTopic;
const FUNCTIONS = PUBLISHED_COVERAGE.length;
const CHANCE_PICKS = 100 * FUNCTIONS;

interface Variant {
  name: string;
  encoder: Encoder;
  crossEncoder: CrossEncoder;
  /** Clusters for each reference. Default: as many as Ward leaves at its published distance. */
  perReference?: number;
}

const clusterCount = ({ references }: LabelledTopic, { perReference }: Variant): number | null =>
  perReference === undefined ? null : perReference * references.length;

/** A cross-encoder that is never wrong: two sentences match if their arguments share a reference. */
function labelledMatches(topic: LabelledTopic): CrossEncoder {
  const rows = topic.texts.flatMap((own) =>
    sentences(own).map(({ text }) => ({ text, ids: referencesOf(topic, own) })),
  );
  const bySentence = groupBy(rows, textOf);
  const idsOf = (sentence: string): string[] => bySentence.get(sentence)!.flatMap(({ ids }) => ids);
  return {
    score: async (pairs) =>
      pairs.map(({ text, keyPoint }) => Number(idsOf(text).some((id) => idsOf(keyPoint).includes(id)))),
  };
}

async function coverageOf(context: Context, topic: LabelledTopic, variant: Variant, draw = 0): Promise<number> {
  const { encoder, crossEncoder } = variant;
  const select = selector(context, "smm", { clusters: clusterCount(topic, variant) }, { encoder, crossEncoder });
  return (await scoreDraw(topic, draw, select)).coverage;
}

/** The ids of each cluster's arguments, largest cluster first. */
async function clustersOf(topic: LabelledTopic, variant: Variant): Promise<string[][]> {
  const args = inTextOrder(topic.texts).flatMap(whole);
  const settings = { ...PUBLISHED.sf6, clusters: clusterCount(topic, variant) };
  const clusters = await largestFirst(await variant.encoder.embed(args.map(textOf)), settings);
  return clusters.map((members) => members.map((i) => args[i]!.responseId));
}

/** For each of many draws, the mean coverage of the topics when every cluster gives a member at random. */
function chancePicks(topics: readonly LabelledTopic[], clusters: readonly string[][][]): number[] {
  const random = seededRandom(1);
  const pick = (topic: LabelledTopic, i: number): number => {
    const ids = clusters[i]!.slice(0, topic.references.length).flatMap((members) => drawSome(members, 1, random));
    return labelCoverage(topic, ids, "plain").coverage;
  };
  return drawNumbers(CHANCE_PICKS).map(() => mean(topics.map(pick)));
}

export async function ablation(context: Context): Promise<Table[]> {
  const { models, sizes } = context;
  const topics = await testTopics(context);
  const thesis: Variant = {
    name: "None",
    encoder: models.encoder("thesis-encoder"),
    crossEncoder: models.crossEncoder("selector"),
  };
  const reseeded = drawNumbers(sizes.seeds)
    .slice(1)
    .map((seed) => ({ name: `Encoder: trained with seed ${seed}`, encoder: models.encoder("thesis-encoder", seed) }));
  const changes: Partial<Variant>[] = [
    {},
    ...reseeded,
    { name: "Encoder: contrastive loss", encoder: models.encoder("thesis-encoder-contrastive") },
    { name: "Encoder: mpnet, not tuned", encoder: models.encoder("mpnet") },
    { name: "Clusters: one a reference", perReference: 1 },
    { name: "Clusters: two a reference", perReference: 2 },
    { name: `Cross-encoder: ${rowName(context, "roberta", "RoBERTa")}`, crossEncoder: models.crossEncoder("roberta") },
    { name: "Cross-encoder: kpa's verifier", crossEncoder: models.crossEncoder("verifier") },
  ];
  const draws = drawNumbers(Math.ceil(sizes.draws / 2));
  const measured = await inTurn(changes, async (change) => {
    const variant = { ...thesis, ...change };
    const clusters = await inTurn(topics, (topic) => clustersOf(topic, variant));
    return {
      name: variant.name,
      byTopic: await inTurn(topics, (topic) => coverageOf(context, topic, variant)),
      resampled: await inTurn(draws, async (draw) =>
        mean(await inTurn(topics, (topic) => coverageOf(context, topic, variant, draw))),
      ),
      clusters: mean(clusters.map(({ length }) => length)),
      byLabels: mean(
        await inTurn(topics, (topic) =>
          coverageOf(context, topic, { ...variant, crossEncoder: labelledMatches(topic) }),
        ),
      ),
      byChance: chancePicks(topics, clusters),
    };
  });

  const { resampled, byChance } = measured[0]!;
  const spreads: [string, number[]][] = [
    ["The encoder's seed", measured.slice(0, sizes.seeds).map(({ byTopic }) => mean(byTopic))],
    ["Which 85% of the arguments are read", resampled],
    ["Picks by chance", byChance],
    [`The best of ${FUNCTIONS} picks by chance`, chunks(byChance, FUNCTIONS).map((some) => Math.max(...some))],
  ];
  const target = mean(PUBLISHED_SMM);
  return [
    {
      title: "`ablation`: SMM's plain coverage of the test topics, with one part changed",
      header: [
        "Change",
        ...topics.map((_, i) => `Topic ${i + 1}`),
        "Mean",
        "Resampled",
        "Clusters",
        "Picks by labels",
        "Picks by chance",
      ],
      rows: measured.map(({ name, byTopic, resampled, clusters, byLabels, byChance }, row) => [
        name,
        ...byTopic.map((value, i) => beside(row === 0 ? PUBLISHED_SMM[i] : undefined, value, index)),
        beside(row === 0 ? target : undefined, mean(byTopic), index),
        index(mean(resampled)),
        decimals(1)(clusters),
        index(byLabels),
        index(mean(byChance)),
      ]),
      notes: [
        `"Resampled" is the mean over ${draws.length} resamples of 85% of the arguments, the same for each row. It is steadier than one run.`,
        "The last two columns keep a row's clusters and replace its cross-encoder: by one that knows which arguments share a key point, and by a member drawn at random from each cluster.",
        selectorNote(context),
        LORA,
      ],
    },
    {
      title: "`ablation`: the spread of that mean",
      header: ["What varies", "Runs", "Lowest", "Mean", "Highest", `Runs that reach ${index(target)}`],
      rows: spreads.map(([name, values]) => [
        name,
        String(values.length),
        ...[Math.min(...values), mean(values), Math.max(...values)].map(index),
        String(values.filter((value) => Number(index(value)) >= Number(index(target))).length),
      ]),
      notes: [
        `The thesis names SMM as the best of its ${FUNCTIONS} functions on these same topics. The last row is what such a choice gives among functions that have no skill, on our clusters.`,
        "Ward and SMM have no seed of their own. The cross-encoder was trained once.",
      ],
    },
  ];
}

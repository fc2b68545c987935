// The thesis's tables 3.1 to 3.4: how well clusters of arguments agree with their key points.

import { mean } from "../../../core/collections.js";
import { seededRandom } from "../../../core/random.js";
import type { Encoder } from "../../../models/encoder.js";
import { type ClusteringName, type ClusterOptions, cluster, project2d } from "../../cluster/index.js";
import type { LabelledTopic } from "../../datasets/argkp.js";
import { inTurn } from "../../evaluate/measures.js";
import { adjustedRandIndex } from "../../metrics/rand.js";
import { textOf } from "../../papers/quotations.js";
import { scatterChart } from "../charts.js";
import { type Context, testTopics, trainAndDevTopics } from "../context.js";
import { meanOver, spread } from "../intervals.js";
import type { ENCODERS } from "../names.js";
import { LORA } from "../notes.js";
import { drawNumbers, resample } from "../resample.js";
import { beside, index, interval, type Table } from "../table.js";

type Clusterer = (topic: LabelledTopic, draw?: number) => Promise<number[]>;

/** An argument's first key point, as in the thesis's code, or -1. */
const classesOf = ({ texts, references }: LabelledTopic): number[] =>
  texts.map(({ labels }) => references.findIndex(({ id }) => labels.get(id)));

/** The thesis arranges its data by key point, which leaves out the arguments that have none. */
function matchedOnly(topic: LabelledTopic): LabelledTopic {
  const classes = classesOf(topic);
  return { ...topic, texts: topic.texts.filter((_, i) => classes[i]! >= 0) };
}

const CLASSES =
  "Only arguments that match a key point are clustered, and an argument's class is its first. \"All arguments\" adds the others as one more class. The thesis doesn't say which it did and its code can do both; its figures for untuned encoders are nearer to the first.";

const by =
  (encoder: Encoder, options: (topic: LabelledTopic) => ClusterOptions): Clusterer =>
  async (topic) =>
    cluster(await encoder.embed(topic.texts.map(textOf)), options(topic));

const atRandom: Clusterer = async ({ texts, references }, draw = 0) => {
  const random = seededRandom(draw);
  return texts.map(() => Math.floor(random() * references.length));
};

const agreement = (topics: readonly LabelledTopic[], clusterer: Clusterer, draw = 0): Promise<number[]> =>
  inTurn(
    topics.map((topic) => resample(topic, draw)),
    async (topic) => adjustedRandIndex(classesOf(topic), await clusterer(topic, draw)),
  );

const WAYS = {
  "Ward at 1.5": () => ({}),
  "Ward, a cluster a reference": ({ references }) => ({ clusters: references.length }),
  "UMAP and HDBSCAN": () => ({ clustering: "hdbscan" }),
} satisfies Record<string, (topic: LabelledTopic) => ClusterOptions>;

const BY_ENCODER: [string, (typeof ENCODERS)[number], keyof typeof WAYS, number[]?][] = [
  ["MiniLM", "minilm", "Ward at 1.5", [0.103, 0.144, 0.156]],
  ["MiniLM", "minilm", "Ward, a cluster a reference", [0.105, 0.144, 0.168]],
  ["mpnet", "mpnet", "Ward at 1.5", [0.184, 0.19, 0.152]],
  ["mpnet", "mpnet", "Ward, a cluster a reference", [0.186, 0.185, 0.188]],
  ["mpnet", "mpnet", "UMAP and HDBSCAN", [0.24, 0.252, 0.13]],
  // biome-ignore lint/suspicious/noApproximativeNumericConstant: a published figure
  ["mpnet, cosine loss", "thesis-encoder", "Ward at 1.5", [0.434, 0.453, 0.388]],
  ["mpnet, cosine loss", "thesis-encoder", "Ward, a cluster a reference"],
  ["mpnet, contrastive loss", "thesis-encoder-contrastive", "Ward at 1.5", [0.378, 0.446, 0.317]],
  ["kpa's standard encoder", "standard", "Ward at 1.5"],
];

export async function encoders(context: Context): Promise<Table[]> {
  const whole = await testTopics(context);
  const topics = whole.map(matchedOnly);
  const row = async (names: string[], clusterer: Clusterer, published?: number[]): Promise<string[]> => {
    const ours = await agreement(topics, clusterer);
    const draws = await inTurn(drawNumbers(context.sizes.draws), async (draw) =>
      mean(await agreement(topics, clusterer, draw)),
    );
    return [
      ...names,
      ...ours.map((value, i) => beside(published?.[i], value, index)),
      beside(published && mean(published), mean(ours), index),
      interval(spread(draws), index),
      index(mean(await agreement(whole, clusterer))),
    ];
  };
  const rows = await inTurn(BY_ENCODER, ([name, encoder, way, published]) =>
    row([name, way], by(context.models.encoder(encoder), WAYS[way]), published),
  );
  return [
    {
      title: "`encoders`: adjusted Rand index on the test topics (thesis, tables 3.1, 3.2 and 3.4)",
      header: [
        "Encoder",
        "Clustering",
        ...topics.map((_, i) => `Topic ${i + 1}`),
        "Mean",
        "Resampled",
        "All arguments",
      ],
      rows: [...rows, await row(["None", "Random"], atRandom)],
      notes: [
        CLASSES,
        `"Resampled" is the range of the mean over ${context.sizes.draws} resamples of 85% of the arguments.`,
        LORA,
      ],
      charts: { "tuning.svg": await tuningChart(context, whole[0]!) },
    },
  ];
}

async function tuningChart({ models }: Context, topic: LabelledTopic): Promise<string> {
  const panel = async (name: string, encoder: Encoder) => ({
    name,
    points: await project2d(await encoder.embed(topic.texts.map(textOf))),
  });
  const panels = [
    await panel("mpnet as published, laid out by UMAP", models.encoder("mpnet")),
    await panel("After tuning with cosine loss", models.encoder("thesis-encoder")),
  ];
  return scatterChart(`Arguments on "${topic.topic}"`, panels, classesOf(topic), topic.references.map(textOf));
}

/** The thesis left each algorithm at scikit-learn's defaults, which include these numbers of clusters. */
const BY_ALGORITHM: [ClusteringName, clusters?: number, train?: number, test?: number][] = [
  ["ward", undefined, 0.4736, 0.43],
  ["birch", 3, 0.5321, 0.4284],
  ["bisecting-kmeans", 8, 0.4731, 0.4208],
  ["spectral", 8, 0.4183, 0.4162],
  ["kmeans", 8, 0.451, 0.399],
  ["affinity", undefined, 0.4448, 0.4072],
  ["dbscan", undefined, 0.2416, 0.1042],
  ["mean-shift"],
  ["birch"],
  ["bisecting-kmeans"],
  ["spectral"],
  ["kmeans"],
];

export async function clusterings(context: Context): Promise<Table[]> {
  const [train, test] = [await trainAndDevTopics(context), await testTopics(context)];
  const row = async (name: string, clusterer: Clusterer, onTrain?: number, onTest?: number): Promise<string[]> => {
    const ours = meanOver(await agreement(train.map(matchedOnly), clusterer));
    const tested = await agreement(test.map(matchedOnly), clusterer);
    const range = interval(spread(tested), index);
    return [
      name,
      beside(onTrain, ours.value, index),
      interval(ours, index),
      beside(onTest, mean(tested), index),
      range,
      index(mean(await agreement(test, clusterer))),
    ];
  };
  const encoder = context.models.encoder("thesis-encoder");
  const rows = await inTurn(BY_ALGORITHM, ([clustering, clusters, ...published]) =>
    row(
      clusters ? `${clustering}, ${clusters} clusters` : clustering,
      by(encoder, () => ({ clustering, clusters })),
      ...published,
    ),
  );
  return [
    {
      title: "`clusterings`: adjusted Rand index by algorithm, after tuning (thesis, table 3.3)",
      header: [
        "Clustering",
        `${train.length} train and dev topics`,
        "Interval",
        "Test topics",
        "Range of topics",
        "Test, all arguments",
      ],
      rows: [...rows, await row("random", atRandom)],
      notes: [
        "Classes are as in `encoders`. The interval resamples topics. The encoder was trained on most of the train topics.",
        "The thesis says that it used default settings, so its figures stand beside scikit-learn's default numbers of clusters. Where a row names no number, an algorithm that needs one gets as many as Ward finds. It dropped mean shift without a figure.",
      ],
    },
  ];
}

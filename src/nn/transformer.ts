import { KpaError } from "../core/errors.js";
import type { Architecture, Config, Define } from "./architectures/architecture.js";
import { bert, roberta } from "./architectures/bert.js";
import { deberta, isDebertaV3 } from "./architectures/deberta.js";
import { mpnet } from "./architectures/mpnet.js";
import { input, type Tensor, type Value } from "./graph.js";
import type { Layers } from "./layers.js";
import type { Layout } from "./layout.js";
import { matMul, reshape } from "./ops.js";
import type { Weights } from "./weights.js";

const DEFINITIONS = new Map<string, Define>([
  ["bert", bert],
  ["roberta", roberta],
  ["xlm-roberta", roberta],
  ["mpnet", mpnet],
  ["deberta-v2", deberta],
]);
const WORD_EMBEDDINGS = "embeddings.word_embeddings.weight";

export interface Sequence {
  ids: readonly number[];
  typeIds: readonly number[];
}

/** What a model gives for a sequence: its mean or first hidden state, a classifier's logits, or logits for each token. */
export type Head = "mean" | "first" | "sequence" | "token";

/** An architecture with the weights that fill it. */
export interface Transformer {
  config: Config;
  architecture: Architecture;
  weights: Weights;
  /** What the checkpoint puts before the names of the encoder's modules. */
  prefix: string;
}

/** `name` is for messages. */
export function defineTransformer(name: string, config: Config, weights: Weights): Transformer {
  const define = DEFINITIONS.get(config.model_type);
  const table = weights.names.find((weight) => weight.endsWith(WORD_EMBEDDINGS));
  const supported =
    (config.hidden_act ?? "gelu") === "gelu" &&
    (config.position_embedding_type ?? "absolute") === "absolute" &&
    (define !== deberta || isDebertaV3(config));
  if (!define || !table || !supported) {
    throw new KpaError(
      `${name} is a kind of "${config.model_type}" model that kpa can't run. Use a standard BERT, RoBERTa, XLM-RoBERTa, MPNet or DeBERTa-v3 model.`,
    );
  }
  const prefix = table.slice(0, -WORD_EMBEDDINGS.length);
  return { config, architecture: define(config, prefix), weights, prefix };
}

/** The model's output for a batch: a row for each sequence, or for each token if the head is "token". */
export function forward(model: Transformer, head: Head, layout: Layout, body: Layers, top: Layers): Value {
  const width = model.config.hidden_size;
  const tokens = { words: input("words"), positions: input("positions", "int32"), types: input("types", "int32") };
  const hidden = model.architecture.encode(body, layout, tokens);
  if (head === "token") return top.linear("classifier", hidden);
  const pooled = layout.wanted
    ? hidden
    : reshape(matMul(input("pooling"), layout.toSequences(hidden, width)), -1, width);
  return head === "sequence" ? model.architecture.classify(top, pooled) : pooled;
}

/** The inputs of `forward` for a batch. A graph takes those that it needs. */
export function batchFeeds(model: Transformer, head: Head, batch: readonly Sequence[]): Record<string, Tensor> {
  const width = model.config.hidden_size;
  const length = Math.max(...batch.map(({ ids }) => ids.length));
  const count = batch.reduce((sum, { ids }) => sum + ids.length, 0);
  const words = new Float32Array(count * width);
  const positions = new Int32Array(count);
  const types = new Int32Array(count);
  const pooling = new Float32Array(batch.length * length);
  let token = 0;
  batch.forEach(({ ids, typeIds }, sequence) => {
    const pooled = head === "mean" ? ids.length : 1;
    pooling.fill(1 / pooled, sequence * length, sequence * length + pooled);
    types.set(typeIds, token);
    ids.forEach((id, position) => {
      words.set(model.weights.row(model.prefix + WORD_EMBEDDINGS, id), token * width);
      positions[token++] = position;
    });
  });
  return {
    words: { data: words, dims: [count, width] },
    positions: { data: positions, dims: [count] },
    types: { data: types, dims: [count] },
    pooling: { data: pooling, dims: [batch.length, 1, length] },
    length: { data: BigInt64Array.of(BigInt(length)), dims: [1] },
    ...model.architecture.feeds(length),
  };
}

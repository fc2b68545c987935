// BERT (Devlin et al. 2019), and RoBERTa (Liu et al. 2019), which numbers its positions and names its head otherwise.

import { constant, type Value } from "../graph.js";
import type { Layers } from "../layers.js";
import { add, gather, tanh } from "../ops.js";
import type { Architecture, Config, Define } from "./architecture.js";
import { BERT_NAMES, runBlocks } from "./block.js";

export const bert: Define = (config, prefix) => ({
  maxLength: config.max_position_embeddings,
  encode(layers, layout, { words, positions, types }) {
    const placed = add(words, gather(layers.table(`${prefix}embeddings.position_embeddings`), positions));
    const typeTable = layers.table(`${prefix}embeddings.token_type_embeddings`);
    const typed = add(placed, gather(typeTable, config.type_vocab_size === 1 ? index(0) : types));
    return runBlocks(layers, layout, typed, { config, prefix, names: BERT_NAMES });
  },
  classify: (layers, first) => layers.linear("classifier", tanh(layers.linear(`${prefix}pooler.dense`, first))),
  feeds: () => ({}),
});

export const roberta: Define = (config, prefix): Architecture => {
  const base = bert(config, prefix);
  return {
    ...base,
    maxLength: config.max_position_embeddings - firstPosition(config),
    encode: (layers, layout, tokens) =>
      base.encode(layers, layout, { ...tokens, positions: afterPadding(tokens.positions, config) }),
    classify: robertaHead,
  };
};

/** RoBERTa and MPNet count positions from just past the padding token's id. */
export const firstPosition = (config: Config): number => (config.pad_token_id ?? 1) + 1;

export function afterPadding(positions: Value, config: Config): Value {
  return add(positions, index(firstPosition(config)));
}

export function robertaHead(layers: Layers, first: Value): Value {
  return layers.linear("classifier.out_proj", tanh(layers.linear("classifier.dense", first)));
}

const index = (value: number): Value => constant(Int32Array.of(value));

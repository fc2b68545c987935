// DeBERTa-v3 (He et al. 2021). Positions enter only through attention, whose score is the sum of three products:
// query with key, query with the key's relative position, and key with the query's relative position.

import { input, ints, type Value } from "../graph.js";
import { add, gather, mul, reshape, sliceLast, sub, transpose } from "../ops.js";
import type { Config, Define } from "./architecture.js";
import { BERT_NAMES, type BlockNames, dotScores, epsilon, headSize, runBlocks } from "./block.js";

const NAMES: BlockNames = {
  ...BERT_NAMES,
  query: "attention.self.query_proj",
  key: "attention.self.key_proj",
  value: "attention.self.value_proj",
};

export const deberta: Define = (config, prefix) => ({
  maxLength: config.max_position_embeddings,
  encode(layers, layout, { words }) {
    const heads = config.num_attention_heads;
    const size = headSize(config);
    const table = layers.table(`${prefix}encoder.rel_embeddings`);
    const relative = (feed: string): Value =>
      layers.norm(`${prefix}encoder.LayerNorm`, gather(table, input(feed, "int32")), epsilon(config));
    const forKeys = relative("keyBuckets");
    const forQueries = relative("queryBuckets");
    const toPairs = distancesToPairs(layout.length, heads);

    /** Each token of `content` against the position of each other token. */
    const positional = (content: Value, positions: Value): Value => {
      const byHead = transpose(reshape(positions, -1, heads, size), 1, 0, 2);
      return toPairs(dotScores(reshape(content, heads, -1, size), byHead, 3 * size));
    };
    const scores = (query: Value, key: Value, block: string): Value => {
      const toPosition = positional(query, layers.linear(block + NAMES.key, forKeys));
      const toContent = transpose(positional(key, layers.linear(block + NAMES.query, forQueries)), 0, 1, 3, 2);
      return add(add(dotScores(query, key, 3 * size), toPosition), toContent);
    };
    return runBlocks(layers, layout, words, { config, prefix, names: NAMES, scores });
  },
  classify: (layers, first) => layers.linear("classifier", layers.linearGelu("pooler.dense", first)),
  feeds(length) {
    const buckets = (sign: number) => ({
      data: Int32Array.from({ length: 2 * length }, (_, column) => bucket(sign * (column - length + 1), config)),
      dims: [2 * length],
    });
    return { keyBuckets: buckets(-1), queryBuckets: buckets(1) };
  },
});

/** Whether a "deberta-v2" config has the settings that all v3 models share, which are the ones defined here. */
export function isDebertaV3(config: Config): boolean {
  const products = [config.pos_att_type ?? []].flat().join("|");
  return Boolean(
    config.relative_attention &&
      config.share_att_key &&
      config.position_biased_input === false &&
      config.norm_rel_ebd === "layer_norm" &&
      (config.position_buckets ?? 0) > 0 &&
      !config.type_vocab_size &&
      !config.conv_kernel_size &&
      products.includes("c2p") &&
      products.includes("p2c"),
  );
}

/**
 * Takes scores for each token and each of 2·length distances, and gives scores for each pair of tokens: out[i, j] is
 * in[i, j - i + length - 1]. Reading the same memory in rows one shorter does that without a gather (Huang et al. 2018).
 */
function distancesToPairs(length: Value, heads: number): (scores: Value) => Value {
  const start = sub(length, ints(1));
  const shorter = add(length, start);
  const end = add(start, mul(length, shorter));
  const flat = mul(length, add(length, length));
  return (scores) => {
    const shifted = sliceLast(reshape(scores, heads, -1, flat), start, end);
    return sliceLast(reshape(shifted, heads, -1, length, shorter), ints(0), length);
  };
}

/** The row of the relative embeddings for a query this far after its key: exact when near, logarithmic when far. */
function bucket(distance: number, config: Config): number {
  const span = config.position_buckets!;
  const limit =
    (config.max_relative_positions ?? 0) > 0 ? config.max_relative_positions! : config.max_position_embeddings;
  const middle = span / 2;
  const size = Math.abs(distance);
  const far = Math.ceil((Math.log(size / middle) / Math.log((limit - 1) / middle)) * (middle - 1)) + middle;
  const signed = size <= middle ? distance : Math.sign(distance) * far;
  return Math.max(0, Math.min(2 * span - 1, signed + span));
}

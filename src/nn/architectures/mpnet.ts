// MPNet (Song et al. 2020): RoBERTa with a learnt bias for each head and relative distance, shared by all layers.

import { input } from "../graph.js";
import { add, gather, transpose } from "../ops.js";
import type { Define } from "./architecture.js";
import { afterPadding, firstPosition, robertaHead } from "./bert.js";
import { type BlockNames, dotScores, headSize, runBlocks } from "./block.js";

const NAMES: BlockNames = {
  query: "attention.attn.q",
  key: "attention.attn.k",
  value: "attention.attn.v",
  attentionOutput: "attention.attn.o",
  attentionNorm: "attention.LayerNorm",
};

export const mpnet: Define = (config, prefix) => ({
  maxLength: config.max_position_embeddings - firstPosition(config),
  encode(layers, layout, { words, positions }) {
    const positionTable = layers.table(`${prefix}embeddings.position_embeddings`);
    const placed = add(words, gather(positionTable, afterPadding(positions, config)));
    const biasTable = layers.table(`${prefix}encoder.relative_attention_bias`);
    const bias = transpose(gather(biasTable, input("buckets", "int32")), 3, 0, 1, 2);
    return runBlocks(layers, layout, placed, {
      config,
      prefix,
      names: NAMES,
      scores: (query, key) => add(dotScores(query, key, headSize(config)), bias),
    });
  },
  classify: robertaHead,
  feeds(length) {
    const byDistance = Int32Array.from({ length: 2 * length - 1 }, (_, i) => bucket(i - length + 1));
    const data = new Int32Array(length * length);
    for (let query = 0; query < length; query++) {
      data.set(byDistance.subarray(length - 1 - query, 2 * length - 1 - query), query * length);
    }
    return { buckets: { data, dims: [1, length, length] } };
  },
});

/** T5's 32 buckets, 16 for each direction: exact up to 8 tokens, then two for each doubling up to 128. */
function bucket(keyMinusQuery: number): number {
  const distance = Math.abs(keyMinusQuery);
  const magnitude = distance < 8 ? distance : Math.min(15, 8 + Math.floor(2 * Math.log2(distance / 8)));
  return (keyMinusQuery > 0 ? 16 : 0) + magnitude;
}

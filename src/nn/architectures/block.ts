// The transformer block that all these architectures share (Vaswani et al. 2017, normalised after each residual sum).
// They differ in the names of its modules and in what they add to the attention scores.

import type { Value } from "../graph.js";
import type { Layers } from "../layers.js";
import type { Layout } from "../layout.js";
import { add, matMul, reshape, softmax, transpose } from "../ops.js";
import type { Config } from "./architecture.js";

export interface BlockNames {
  query: string;
  key: string;
  value: string;
  attentionOutput: string;
  attentionNorm: string;
}

export const BERT_NAMES: BlockNames = {
  query: "attention.self.query",
  key: "attention.self.key",
  value: "attention.self.value",
  attentionOutput: "attention.output.dense",
  attentionNorm: "attention.output.LayerNorm",
};

export interface Blocks {
  config: Config;
  prefix: string;
  names: BlockNames;
  /**
   * Attention scores, [heads, sequences, length, length], from queries and keys of [heads, sequences, length, size].
   * Default: their scaled dot product.
   */
  scores?: (query: Value, key: Value, block: string) => Value;
}

export const headSize = (config: Config): number => config.hidden_size / config.num_attention_heads;

export const epsilon = (config: Config): number => config.layer_norm_eps ?? 1e-12;

export function dotScores(query: Value, key: Value, size: number): Value {
  return matMul(query, key, { transposeB: true, scale: 1 / Math.sqrt(size) });
}

export function runBlocks(layers: Layers, layout: Layout, embedded: Value, blocks: Blocks): Value {
  const { config, prefix, names, scores = (query, key) => dotScores(query, key, headSize(config)) } = blocks;
  const width = config.hidden_size;
  // The runtime's SkipLayerNormalization would fuse these two, but on x64 it takes six times as long as they do.
  const addNorm = (name: string, x: Value, residual: Value): Value =>
    layers.norm(name, add(x, residual), epsilon(config));

  let hidden = layers.norm(`${prefix}embeddings.LayerNorm`, embedded, epsilon(config));
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const block = `${prefix}encoder.layer.${index}.`;
    const heads = (name: string): Value => {
      const sequences = layout.toSequences(layers.linear(block + name, hidden), width);
      return transpose(reshape(sequences, 0, 0, config.num_attention_heads, headSize(config)), 2, 0, 1, 3);
    };
    const raw = scores(heads(names.query), heads(names.key), block);
    const context = matMul(softmax(layout.mask ? add(raw, layout.mask) : raw), heads(names.value));
    const wanted = (index === config.num_hidden_layers - 1 && layout.wanted) || ((rows: Value) => rows);
    const rows = wanted(layout.toRows(transpose(context, 1, 2, 0, 3), width), width);
    hidden = addNorm(
      block + names.attentionNorm,
      layers.linear(block + names.attentionOutput, rows),
      wanted(hidden, width),
    );
    const expanded = layers.linearGelu(`${block}intermediate.dense`, hidden);
    hidden = addNorm(`${block}output.LayerNorm`, layers.linear(`${block}output.dense`, expanded), hidden);
  }
  return hidden;
}

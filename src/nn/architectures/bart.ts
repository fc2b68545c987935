// BART (Lewis et al. 2020), as a judge of how likely target texts are to follow a source. One run reads one source and
// any number of targets, so the encoder's states, and the keys and values made from them, are computed once for all.

import { constant, input, type Value } from "../graph.js";
import type { Layers } from "../layers.js";
import { add, gather, logSoftmax, matMul, mul, reshape, softmax, transpose } from "../ops.js";
import { dotScores } from "./block.js";

export interface BartConfig {
  d_model: number;
  encoder_layers: number;
  decoder_layers: number;
  encoder_attention_heads: number;
  decoder_attention_heads: number;
  max_position_embeddings: number;
  decoder_start_token_id: number;
  scale_embedding?: boolean;
}

type Half = "encoder" | "decoder";

const EPSILON = 1e-5;
/** The first two rows of the table of positions are unused. */
const FIRST_POSITION = 2;

/**
 * Takes `<half>Words` and `<half>Positions` for each half's rows, a `mask` that is added to the decoder's attention over
 * its own rows, and `picks`, which index its [rows, vocabulary] log-probabilities as a flat list. Gives those picked.
 */
export function bartLogProbabilities(config: BartConfig, layers: Layers): Value {
  const width = config.d_model;
  const addNorm = (name: string, x: Value, residual: Value): Value => layers.norm(name, add(x, residual), EPSILON);

  function attend(name: string, heads: number, rows: Value, over: Value, mask?: Value): Value {
    const split = (part: string, x: Value): Value =>
      transpose(reshape(layers.linear(`${name}.${part}_proj`, x), -1, heads, width / heads), 1, 0, 2);
    const scores = dotScores(split("q", rows), split("k", over), width / heads);
    const context = matMul(softmax(mask ? add(scores, mask) : scores), split("v", over));
    const attended = layers.linear(`${name}.out_proj`, reshape(transpose(context, 1, 0, 2), -1, width));
    return addNorm(`${name}_layer_norm`, attended, rows);
  }

  function stack(half: Half, source?: Value): Value {
    const heads = config[`${half}_attention_heads`];
    const words = input(`${half}Words`);
    const positions = add(input(`${half}Positions`, "int32"), constant(Int32Array.of(FIRST_POSITION)));
    let hidden = addNorm(
      `model.${half}.layernorm_embedding`,
      config.scale_embedding ? mul(words, Math.sqrt(width)) : words,
      gather(layers.table(`model.${half}.embed_positions`), positions),
    );
    for (let index = 0; index < config[`${half}_layers`]; index++) {
      const block = `model.${half}.layers.${index}.`;
      hidden = attend(`${block}self_attn`, heads, hidden, hidden, source && input("mask"));
      if (source) hidden = attend(`${block}encoder_attn`, heads, hidden, source);
      const expanded = layers.linearGelu(`${block}fc1`, hidden);
      hidden = addNorm(`${block}final_layer_norm`, layers.linear(`${block}fc2`, expanded), hidden);
    }
    return hidden;
  }

  const logits = layers.linear("lm_head", stack("decoder", stack("encoder")));
  return gather(reshape(logSoftmax(logits), -1), input("picks", "int32"));
}

import type { Tensor, Value } from "../graph.js";
import type { Layers } from "../layers.js";
import type { Layout } from "../layout.js";

/** The fields of a Hugging Face config.json that architectures read. */
export interface Config {
  model_type: string;
  hidden_size: number;
  num_hidden_layers: number;
  num_attention_heads: number;
  max_position_embeddings: number;
  layer_norm_eps?: number;
  hidden_act?: string;
  pad_token_id?: number;
  position_embedding_type?: string;
  relative_attention?: boolean;
  relative_attention_num_buckets?: number;
  position_buckets?: number;
  max_relative_positions?: number;
  position_biased_input?: boolean;
  share_att_key?: boolean;
  norm_rel_ebd?: string;
  pos_att_type?: string | string[];
  type_vocab_size?: number;
  conv_kernel_size?: number;
  id2label?: Record<string, string>;
}

/** One entry for each token of a batch. */
export interface TokenInputs {
  /** Word embeddings, [tokens, width]. They are looked up outside the graph, which keeps it small. */
  words: Value;
  /** Positions in the sequence, from 0. */
  positions: Value;
  /** Which text of a pair the token is in. */
  types: Value;
}

export interface Architecture {
  /** The longest sequence that it can read, in tokens. */
  maxLength: number;
  /** Hidden states of the last layer, [tokens, width]. */
  encode(layers: Layers, layout: Layout, tokens: TokenInputs): Value;
  /** Logits from each sequence's first hidden state, by the head that transformers gives this architecture. */
  classify(layers: Layers, first: Value): Value;
  /** What `encode` must be fed besides the tokens, for sequences of this length. */
  feeds(length: number): Record<string, Tensor>;
}

/** `prefix` is what a checkpoint puts before the names of the encoder's own modules, such as "bert.". */
export type Define = (config: Config, prefix: string) => Architecture;

// Hidden states are rows of [tokens, width] with no padding among them, so linear layers do no idle work. Attention
// and pooling need to see sequences, and a layout says how rows and sequences map to each other.

import { input, type Value } from "./graph.js";
import { reshape } from "./ops.js";

export interface Layout {
  /** The length of the longest sequence, as a list of one int64. */
  length: Value;
  /** From [tokens, width] to [sequences, length, width]. */
  toSequences(rows: Value, width: number): Value;
  /** The way back. */
  toRows(sequences: Value, width: number): Value;
  /** Added to attention scores to hide padding: [sequences, 1, length]. */
  mask: Value | null;
}

/** For sequences that all have the same length. Nothing is padded, so no text's result depends on another text. */
export function equalLengthLayout(): Layout {
  const length = input("length", "int64");
  return {
    length,
    toSequences: (rows, width) => reshape(rows, -1, length, width),
    toRows: (sequences, width) => reshape(sequences, -1, width),
    mask: null,
  };
}

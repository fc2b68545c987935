// Hidden states are rows of [tokens, width] with no padding among them, so linear layers do no idle work. Attention
// and pooling need to see sequences, and a layout says how rows and sequences map to each other.

import { constant, input, op, type Tensor, type Value, withGradient } from "./graph.js";
import { gather, mul, reshape } from "./ops.js";

export interface Layout {
  /** The length of the longest sequence, as a list of one int64. */
  length: Value;
  /** From [tokens, width] to [sequences, length, width]. */
  toSequences(rows: Value, width: number): Value;
  /** The way back. */
  toRows(sequences: Value, width: number): Value;
  /** Added to attention scores to hide padding: [sequences, 1, length]. */
  mask: Value | null;
  /** The rows that the last block must finish. A classifier reads only each sequence's first. Default: all. */
  wanted?(rows: Value, width: number): Value;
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

/** Equal lengths, for a model that gives only a row for each sequence's first token. */
export function firstTokenLayout(): Layout {
  const layout = equalLengthLayout();
  return {
    ...layout,
    wanted: (rows, width) =>
      op("Gather", [layout.toSequences(rows, width), constant(Int32Array.of(0), [])], { axis: 1 }),
  };
}

/** For sequences of any lengths. Only attention sees padding, which is filled with copies of the first row. */
export function packedLayout(): Layout {
  const length = input("length", "int64");
  const rowOfSlot = input("rowOfSlot", "int32");
  const slotOfRow = input("slotOfRow", "int32");
  const filled = input("filled");
  const pad = (rows: Value): Value => gather(rows, rowOfSlot);
  const unpad = (sequences: Value, width: number): Value => gather(reshape(sequences, -1, width), slotOfRow);
  return {
    length,
    // No gradient reaches the padding, so the way back is a gather too, and not a scatter that adds.
    toSequences: (rows, width) => withGradient(pad(rows), rows, (gradient) => unpad(gradient, width)),
    toRows(sequences, width) {
      const flat = reshape(sequences, -1, length, width);
      return withGradient(unpad(flat, width), flat, (gradient) => mul(pad(gradient), filled));
    },
    mask: input("mask"),
  };
}

export function packedFeeds(lengths: readonly number[]): Record<string, Tensor> {
  const longest = Math.max(...lengths);
  const slots = lengths.flatMap((length, sequence) => Array.from({ length }, (_, i) => sequence * longest + i));
  const rowOfSlot = new Int32Array(lengths.length * longest);
  const filled = new Float32Array(rowOfSlot.length);
  slots.forEach((slot, row) => {
    rowOfSlot[slot] = row;
    filled[slot] = 1;
  });
  return {
    rowOfSlot: { data: rowOfSlot, dims: [lengths.length, longest] },
    slotOfRow: { data: Int32Array.from(slots), dims: [slots.length] },
    filled: { data: filled, dims: [lengths.length, longest, 1] },
    mask: { data: filled.map((real) => (real ? 0 : -1e9)), dims: [lengths.length, 1, longest] },
  };
}

import { floatLayers, int8Layers, type Precision } from "./layers.js";
import { equalLengthLayout, firstTokenLayout } from "./layout.js";
import type { Backend } from "./runtime/backend.js";
import { createPool } from "./runtime/pool.js";
import { batchFeeds, forward, type Head, type Sequence, type Transformer } from "./transformer.js";

/** Small enough for a batch's activations to stay in a core's cache, large enough to pay for a run. */
const BATCH_TOKENS = 512;

export interface NetworkOptions {
  /** Default: "int8". */
  precision?: Precision;
  /** Default: every core. */
  threads?: number;
}

export interface RunOptions {
  signal?: AbortSignal;
  /** Called with the number of sequences finished so far. */
  onDone?: (done: number) => void;
}

/** A transformer that is ready to run. */
export interface Network {
  backend: Backend;
  precision: Precision;
  /** The head's output for each sequence; a token head's rows are laid end to end. */
  run(sequences: readonly Sequence[], options?: RunOptions): Promise<Float32Array[]>;
  /** Frees the threads. A later `run` starts them again. */
  close(): Promise<void>;
}

export async function createNetwork(model: Transformer, head: Head, options: NetworkOptions = {}): Promise<Network> {
  const { precision = "int8", threads } = options;
  const top = floatLayers(model.weights);
  const body = precision === "int8" ? int8Layers(model.weights) : top;
  const layout = head === "sequence" || head === "first" ? firstTokenLayout() : equalLengthLayout();
  const pool = await createPool({ output: forward(model, head, layout, body, top) }, { threads });

  async function run(sequences: readonly Sequence[], { signal, onDone }: RunOptions = {}): Promise<Float32Array[]> {
    const results = new Array<Float32Array>(sequences.length);
    // The lanes draw from one iterator, so each batch is run once.
    const batches = batchByLength(sequences).values();
    let done = 0;
    const lane = async (): Promise<void> => {
      for (const batch of batches) {
        signal?.throwIfAborted();
        const members = batch.map((index) => sequences[index]!);
        const { data } = (await pool.run(batchFeeds(model, head, members))).output!;
        const size = data.length / batch.length;
        batch.forEach((index, row) => {
          results[index] = data.subarray(row * size, (row + 1) * size);
        });
        done += batch.length;
        onDone?.(done);
      }
    };
    await Promise.all(Array.from({ length: pool.capacity }, lane));
    return results;
  }
  return { backend: pool.backend, precision, run, close: pool.close };
}

/** Indices in batches of one length each, longest first so that the cores finish together. */
function batchByLength(sequences: readonly Sequence[]): number[][] {
  const byLength = new Map<number, number[]>();
  sequences.forEach(({ ids }, index) => {
    const group = byLength.get(ids.length);
    if (group) group.push(index);
    else byLength.set(ids.length, [index]);
  });
  return [...byLength]
    .sort(([a], [b]) => b - a)
    .flatMap(([length, group]) => {
      const size = Math.ceil(group.length / Math.ceil((group.length * length) / BATCH_TOKENS));
      return Array.from({ length: Math.ceil(group.length / size) }, (_, i) => group.slice(i * size, (i + 1) * size));
    });
}

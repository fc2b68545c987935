// Runs one graph on all cores. The batches of a small transformer are too small for the runtime to split well, so
// each core gets a session and whole batches of its own. This also keeps the caller's event loop free.

import { availableParallelism } from "node:os";
import type { Value } from "../graph.js";
import { encodeOnnx } from "../onnx.js";
import { type Backend, detectBackend } from "./backend.js";
import { type Thread, takeThread } from "./threads.js";
import type { Feeds, Graph, Outputs } from "./worker.js";

/** Each session holds its own copy of the weights, so cores beyond this number share sessions. */
const MAX_WORKERS = 8;
/** Jobs sent to a worker ahead of time, so that it never waits for the main thread. */
const JOBS_PER_WORKER = 4;

export interface Pool {
  backend: Backend;
  /** How many calls of `run` at a time keep every core busy. */
  capacity: number;
  run(feeds: Feeds): Promise<Outputs>;
  close(): Promise<void>;
}

export interface PoolOptions extends Partial<Pick<Graph, "threads" | "keepsMemory">> {
  maxWorkers?: number;
}

let graphs = 0;

export async function createPool(
  outputs: Record<string, Value>,
  { threads = availableParallelism(), maxWorkers = MAX_WORKERS, keepsMemory = false }: PoolOptions = {},
): Promise<Pool> {
  const backend = await detectBackend();
  const size = Math.ceil(threads / Math.ceil(threads / maxWorkers));
  const id = graphs++;
  const graph: Graph = { model: shared(encodeOnnx(outputs)), threads: Math.floor(threads / size), keepsMemory };
  const taken: Thread[] = [];
  return {
    backend,
    capacity: size * JOBS_PER_WORKER,
    run(feeds) {
      if (taken.length < size && taken.every((own) => own.pending() > 0)) {
        taken.push(takeThread(backend, taken));
        return taken.at(-1)!.ask({ id, graph, feeds });
      }
      return taken.reduce((best, own) => (own.pending() < best.pending() ? own : best)).ask({ id, feeds });
    },
    async close() {
      await Promise.all(
        taken.splice(0).map(async (thread) => {
          // A thread that has failed, or that could not load the graph, holds no session.
          await thread.ask({ id }).catch(() => {});
          await thread.leave();
        }),
      );
    },
  };
}

function shared(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

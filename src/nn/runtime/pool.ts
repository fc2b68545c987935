// Runs one graph on all cores. The batches of a small transformer are too small for the runtime to split well, so
// each core gets a session and whole batches of its own. This also keeps the caller's event loop free.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Value } from "../graph.js";
import { encodeOnnx } from "../onnx.js";
import { type Backend, detectBackend } from "./backend.js";
import type { Feeds, Outputs, Reply, WorkerSetup } from "./worker.js";

/** Each session holds its own copy of the weights, so cores beyond this number share sessions. */
const MAX_WORKERS = 8;
/** Jobs sent to a worker ahead of time, so that it never waits for the main thread. */
const JOBS_PER_WORKER = 4;
/** The compiled worker, reached alike from `dist/nn/runtime` and from `src/nn/runtime`. */
const WORKER_URL = new URL("../../../dist/nn/runtime/worker.js", import.meta.url);

export interface Pool {
  backend: Backend;
  /** How many calls of `run` at a time keep every core busy. */
  capacity: number;
  run(feeds: Feeds): Promise<Outputs>;
  close(): Promise<void>;
}

interface Member {
  pending(): number;
  run(feeds: Feeds): Promise<Outputs>;
  close(): Promise<void>;
}

export async function createPool(
  outputs: Record<string, Value>,
  threads = availableParallelism(),
  maxWorkers = MAX_WORKERS,
): Promise<Pool> {
  const backend = await detectBackend();
  const size = Math.ceil(threads / Math.ceil(threads / maxWorkers));
  const setup: WorkerSetup = { backend, model: shared(encodeOnnx(outputs)), threads: Math.floor(threads / size) };
  const members: Member[] = [];
  return {
    backend,
    capacity: size * JOBS_PER_WORKER,
    run(feeds) {
      if (members.length < size && members.every((member) => member.pending() > 0)) members.push(startMember(setup));
      return members.reduce((best, member) => (member.pending() < best.pending() ? member : best)).run(feeds);
    },
    async close() {
      await Promise.all(members.splice(0).map((member) => member.close()));
    },
  };
}

function shared(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(new SharedArrayBuffer(bytes.length));
  copy.set(bytes);
  return copy;
}

function startMember(setup: WorkerSetup): Member {
  // Flags such as --input-type, inherited from the caller's process, would stop a worker from starting.
  const worker = new Worker(WORKER_URL, { workerData: setup, execArgv: [] });
  const exited = new Promise((resolve) => worker.once("exit", resolve));
  const waiting: { resolve(outputs: Outputs): void; reject(error: Error): void }[] = [];
  let failure: Error | undefined;
  let closing = false;
  worker.on("message", (reply: Reply) => {
    const job = waiting.shift();
    // An idle worker must not keep the process alive.
    if (waiting.length === 0 && !closing) worker.unref();
    if ("error" in reply) job?.reject(new Error(reply.error));
    else job?.resolve(reply.outputs);
  });
  const fail = (error: Error): void => {
    failure ??= error;
    for (const job of waiting.splice(0)) job.reject(failure);
  };
  worker.on("error", fail);
  // A thread can also end with no error, and its jobs would then wait for ever.
  worker.on("exit", (code) => fail(new Error(`A thread that runs the model stopped, with exit code ${code}.`)));
  return {
    pending: () => waiting.length,
    run: (feeds) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting.push({ resolve, reject });
        worker.ref();
        worker.postMessage(feeds);
      }),
    async close() {
      // Terminating a worker inside a native call aborts the process, so it is asked to stop after its last job.
      closing = true;
      worker.ref();
      worker.postMessage(null);
      await exited;
    },
  };
}

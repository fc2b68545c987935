// The worker threads that all models share, one for each core. A thread for each model and core would take far more
// memory, and models that run side by side would push each other's weights out of a core's cache.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Backend } from "./backend.js";
import type { Outputs, Reply, Request } from "./worker.js";

/** The compiled worker, reached alike from `dist/nn/runtime` and from `src/nn/runtime`. */
const WORKER_URL = new URL("../../../dist/nn/runtime/worker.js", import.meta.url);

export interface Thread {
  /** How many pools have taken it. */
  users: number;
  /** How many requests it has yet to answer. */
  pending(): number;
  /** Requests are answered in order. */
  ask(request: Request): Promise<Outputs>;
  /** The thread ends when its last user leaves. */
  leave(): Promise<void>;
}

const running = new Set<Thread>();

/** A thread that is not among `taken`: a new one while a core is free, and otherwise the one with the fewest users. */
export function takeThread(backend: Backend, taken: readonly Thread[]): Thread {
  const [quietest] = [...running].filter((own) => !taken.includes(own)).sort((a, b) => a.users - b.users);
  const thread = quietest && running.size >= availableParallelism() ? quietest : startThread(backend);
  thread.users++;
  return thread;
}

function startThread(backend: Backend): Thread {
  // Flags such as --input-type, inherited from the caller's process, would stop a worker from starting.
  const worker = new Worker(WORKER_URL, { workerData: backend, execArgv: [] });
  const exited = new Promise((resolve) => worker.once("exit", resolve));
  const waiting: { resolve(outputs: Outputs): void; reject(error: Error): void }[] = [];
  let failure: Error | undefined;
  const thread: Thread = {
    users: 0,
    pending: () => waiting.length,
    ask: (request) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting.push({ resolve, reject });
        worker.ref();
        worker.postMessage(request);
      }),
    async leave() {
      if (--thread.users > 0) return;
      running.delete(thread);
      // Terminating a worker inside a native call aborts the process, so it is asked to stop after its last job.
      worker.ref();
      worker.postMessage(null);
      await exited;
    },
  };
  worker.on("message", (reply: Reply) => {
    const job = waiting.shift();
    // An idle worker must not keep the process alive.
    if (waiting.length === 0 && thread.users > 0) worker.unref();
    if ("error" in reply) job?.reject(new Error(reply.error));
    else job?.resolve(reply.outputs);
  });
  const fail = (error: Error): void => {
    failure ??= error;
    running.delete(thread);
    for (const job of waiting.splice(0)) job.reject(failure);
  };
  worker.on("error", fail);
  // A thread can also end with no error, and its jobs would then wait for ever.
  worker.on("exit", (code) => fail(new Error(`A thread that runs the model stopped, with exit code ${code}.`)));
  running.add(thread);
  return thread;
}

// Both ends of --redis: `kpa worker`, and the workers that `analyze` and `match` use.
import type { Command } from "commander";
import type { Workers } from "../../pipeline/options.js";
import { positiveInteger } from "./flags.js";
import { say, warn } from "./stderr.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

interface WorkerFlags {
  redis: string;
  model: string;
  threads?: number;
  cache: boolean;
}

export function addWorkerCommand(program: Command): void {
  program
    .command("worker")
    .description("count responses for runs on other machines")
    .requiredOption("--redis <url>", "the Redis server that the runs use, such as redis://host:6379")
    .option("--model <name>", "the preset, hub id or folder that the runs use", "standard")
    .option("--threads <n>", "threads to use (default: every core)", positiveInteger)
    .option("--no-cache", "neither read nor write the cache of vectors and verdicts")
    .action(work);
}

async function work({ redis, ...flags }: WorkerFlags): Promise<void> {
  const [{ startWorker }, { progressReporter }] = await Promise.all([
    import("../workers/worker.js"),
    import("./progress.js"),
  ]);
  const worker = await startWorker(redis, {
    ...flags,
    onProgress: progressReporter(),
    onWarning: warn,
    onJob: (texts) => say(`Counting ${texts} ${texts === 1 ? "text" : "texts"}`),
  });
  const stopped = new Promise(onFirstSignal);
  say(`Ready for jobs, with the ${flags.model} models. Ctrl-C stops this worker.`);
  await stopped;
  await worker.close();
}

/** Workers whose texts are removed from Redis before a signal ends the process. */
export async function interruptibleWorkers(url: string): Promise<Workers> {
  const workers = (await import("../workers/redis-workers.js")).redisWorkers(url);
  return {
    async connect(models, monitor) {
      const counter = await workers.connect(models, monitor);
      const forget = onFirstSignal((signal) => counter.close().finally(() => process.kill(process.pid, signal)));
      return {
        jobSize: counter.jobSize,
        get capacity() {
          return counter.capacity;
        },
        count: counter.count,
        close: () => counter.close().finally(forget),
      };
    },
  };
}

/** A second signal ends the process at once. Returns a way to stop listening. */
function onFirstSignal(handle: (signal: NodeJS.Signals) => void): () => void {
  const forget = (): void => {
    for (const signal of SIGNALS) process.off(signal, listener);
  };
  const listener = (signal: NodeJS.Signals): void => {
    forget();
    handle(signal);
  };
  for (const signal of SIGNALS) process.on(signal, listener);
  return forget;
}

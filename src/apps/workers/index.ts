// key-point-analysis/workers

export { type RedisWorkersOptions, redisWorkers } from "./redis-workers.js";
export type { RunningWorker } from "./types.js";
export { startWorker, type WorkerOptions } from "./worker.js";

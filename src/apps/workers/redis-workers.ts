// Counting on other machines: a run starts only once Redis answers and a worker with the same models is there.

import { setTimeout as sleep } from "node:timers/promises";
import { KpaError, UsageError } from "../../core/errors.js";
import type { Workers } from "../../pipeline/options.js";
import { connect, parseAddress } from "./connection.js";
import { dispatch } from "./dispatch.js";
import { advise, identify, readRoster } from "./roster.js";

const FIRST_WORKER_SECONDS = 5;
const OUTAGE_SECONDS = 15;
const POLL_MS = 100;

export interface RedisWorkersOptions {
  /** How long to wait for a worker, or for Redis to come back. Default: 5 at the start, and 15 later. */
  waitSeconds?: number;
}

/** For the `workers` option of `analyze` and `match`. One can serve many runs, also at once. */
export function redisWorkers(url: string, { waitSeconds }: RedisWorkersOptions = {}): Workers {
  const address = parseAddress(url);
  const { place } = address;
  if (waitSeconds !== undefined && !(typeof waitSeconds === "number" && waitSeconds > 0)) {
    throw new UsageError(`waitSeconds must be a number above 0, not ${JSON.stringify(waitSeconds)}.`);
  }
  return {
    async connect(models, { signal, onWarning }) {
      if ([models.encoder, models.verifier].some((model) => model && !("record" in model))) {
        throw new UsageError(
          "Workers can't run a model of your own making. Use what loadModels returned, or no workers.",
        );
      }
      const identity = await identify(models);
      const connection = await connect(address);
      const look = () =>
        readRoster(connection.redis, identity).catch((error) => {
          throw new KpaError(`Can't use Redis at ${place} (${connection.explain(error)}). Check it, and try again.`);
        });
      try {
        const deadline = performance.now() + 1000 * (waitSeconds ?? FIRST_WORKER_SECONDS);
        let roster = await look();
        while (roster.fit === 0 && performance.now() < deadline && !signal?.aborted) {
          await sleep(POLL_MS);
          roster = await look();
        }
        signal?.throwIfAborted();
        const advice = advise(roster, identity);
        if (roster.fit === 0) throw new KpaError(`No worker for this run is on Redis at ${place}. ${advice}`);
        if (roster.others.length > 0) onWarning?.(`Some workers on Redis at ${place} can't help. ${advice}`);
        const patienceMs = 1000 * (waitSeconds ?? OUTAGE_SECONDS);
        return dispatch(connection, { place, identity, roster, patienceMs, onWarning });
      } catch (error) {
        connection.redis.disconnect();
        throw error;
      }
    },
  };
}

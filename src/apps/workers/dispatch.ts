// The run's side. It keeps each job until it has a good result, and one loop brings Redis into line with that list. So
// Redis holds nothing that can't be sent again, and no missed event can leave the run waiting.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Counter, CountJob, CountResult } from "../../assign/count-job.js";
import { KpaError } from "../../core/errors.js";
import { openBoard } from "./board.js";
import type { Connection } from "./connection.js";
import { KEEP_MS, readReply } from "./protocol.js";
import { advise, type Identity, type Roster, readRoster } from "./roster.js";

const JOB_SIZE = 250;
/** One in hand, and one waiting. */
const JOBS_PER_WORKER = 2;
const TRIES = 5;
const POLL_MS = 25;
/** How often every job, and the roster, is checked. */
const REVIEW_MS = 500;
/** A longer round means that this process was busy or asleep, which is not held against Redis or the workers. */
const LONGEST_ROUND_MS = 5000;

interface Pending {
  job: CountJob;
  failures: number;
  sent: boolean;
  resolve(result: CountResult): void;
  reject(reason: unknown): void;
}

export interface Dispatch {
  place: string;
  identity: Identity;
  roster: Roster;
  /** How long jobs may wait with no Redis or no worker. */
  patienceMs: number;
  onWarning?: (message: string) => void;
}

export function dispatch(connection: Connection, settings: Dispatch): Counter & { close(): Promise<void> } {
  const { place, identity, patienceMs, onWarning } = settings;
  const board = openBoard(connection, identity.fingerprint);
  const pending = new Map<string, Pending>();
  let { roster } = settings;
  let ended: KpaError | undefined;
  let reviewedAt = 0;

  async function settle(ticket: string, entry: Pending): Promise<void> {
    const standing = await board.check(ticket);
    if (standing === "lost") entry.sent = false;
    if (standing === "lost" || standing === "waiting") return;
    const reply =
      standing === "dropped"
        ? { error: "the workers that took it stopped" }
        : readReply(standing.reply, entry.job, identity.fingerprint);
    await board.remove(ticket);
    pending.delete(ticket);
    if ("result" in reply) return entry.resolve(reply.result);
    // A new ticket, since a worker may still hold the old one.
    if (entry.failures + 1 < TRIES) pending.set(randomUUID(), { ...entry, failures: entry.failures + 1, sent: false });
    else {
      const why = reply.error.split("\n")[0]!.replace(/\.$/, "");
      entry.reject(new KpaError(`A job failed ${TRIES} times (${why}). See the workers' logs, and restart them.`));
    }
  }

  async function round(): Promise<void> {
    const review = performance.now() - reviewedAt >= REVIEW_MS;
    if (review) roster = await readRoster(connection.redis, identity);
    const tickets = [...pending.keys()];
    const due = review || tickets.length === 0 ? tickets : await board.answered(tickets);
    // None may be under way when the round ends, or it could act twice on one job.
    const outcomes = await Promise.allSettled(due.map((ticket) => settle(ticket, pending.get(ticket)!)));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    if (review) reviewedAt = performance.now();
    for (const [ticket, entry] of pending) {
      if (entry.sent || ended) continue;
      await board.post(ticket, entry.job);
      entry.sent = true;
    }
  }

  async function loop(): Promise<void> {
    let stuckMs = 0;
    while (!ended) {
      const start = performance.now();
      const trouble = await round().then(
        () => (roster.fit > 0 ? null : `No worker is left on Redis at ${place}. ${advise(roster, identity)}`),
        (error) => `Lost Redis at ${place} (${connection.explain(error)}). Bring it back, and run this again.`,
      );
      await sleep(POLL_MS);
      stuckMs = trouble && pending.size > 0 ? stuckMs + Math.min(performance.now() - start, LONGEST_ROUND_MS) : 0;
      if (trouble && stuckMs >= patienceMs) ended ??= new KpaError(trouble);
    }
    for (const { reject } of pending.values()) reject(ended);
    if (!(await board.close())) {
      onWarning?.(`Can't remove the texts from Redis at ${place}. They expire within ${KEEP_MS / 1000} seconds.`);
    }
  }

  const running = loop().finally(() => connection.redis.disconnect());
  return {
    jobSize: JOB_SIZE,
    get capacity() {
      return JOBS_PER_WORKER * Math.max(1, roster.fit);
    },
    async count(job, { signal } = {}) {
      signal?.throwIfAborted();
      if (ended) throw ended;
      // A signal of its own, since Node warns when more than ten jobs listen to one.
      const own = AbortSignal.any(signal ? [signal] : []);
      let abort = (): void => {};
      return new Promise<CountResult>((resolve, reject) => {
        abort = () => reject(own.reason);
        own.addEventListener("abort", abort);
        pending.set(randomUUID(), { job, failures: 0, sent: false, resolve, reject });
      }).finally(() => own.removeEventListener("abort", abort));
    },
    close() {
      ended ??= new KpaError("The run was stopped before the workers had finished.");
      return running;
    },
  };
}

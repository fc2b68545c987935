// One run's jobs as they stand in Redis. Every step can be repeated, so after any failure the run just tries again.

import type { CountJob } from "../../assign/count-job.js";
import type { Connection } from "./connection.js";
import { KEEP_MS, QUEUE_OPTIONS, queueName, replyKey, textsKey } from "./protocol.js";

/** "lost": Redis no longer has the job, or never got it. "dropped": the ticket is used up, and there is no reply. */
export type Standing = "waiting" | "lost" | "dropped" | { reply: string };

export interface Board {
  post(ticket: string, job: CountJob): Promise<void>;
  /** Also keeps the job from expiring. */
  check(ticket: string): Promise<Standing>;
  /** Those that have a reply, in one command. */
  answered(tickets: readonly string[]): Promise<string[]>;
  remove(ticket: string): Promise<void>;
  /** Removes whatever is left, and tells whether it could. */
  close(): Promise<boolean>;
}

export function openBoard({ redis, bullmq }: Connection, fingerprint: string): Board {
  const queue = new bullmq.Queue(queueName(fingerprint), {
    ...QUEUE_OPTIONS,
    connection: redis,
    skipWaitingForReady: true,
    streams: { events: { maxLen: 100 } },
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  // The command that meets the same error reports it.
  queue.on("error", () => {});
  const touched = new Set<string>();
  const posted = new Set<string>();

  async function remove(ticket: string): Promise<void> {
    // A ticket that a worker holds can't be removed. It goes when the worker is done.
    await Promise.all([redis.del(textsKey(ticket), replyKey(ticket)), queue.remove(ticket)]);
    touched.delete(ticket);
    posted.delete(ticket);
  }

  return {
    async post(ticket, job) {
      touched.add(ticket);
      await redis.set(textsKey(ticket), JSON.stringify(job), "PX", KEEP_MS);
      await redis.set(replyKey(ticket), "", "PX", KEEP_MS);
      await queue.add("count", {}, { jobId: ticket });
      posted.add(ticket);
    },
    async check(ticket) {
      if (!posted.has(ticket)) return "lost";
      // A worker replies before it gives up the ticket, so the ticket is read first.
      const [queued, reply, hasTexts] = await Promise.all([
        redis.exists(queue.toKey(ticket)),
        redis.get(replyKey(ticket)),
        redis.pexpire(textsKey(ticket), KEEP_MS),
        redis.pexpire(replyKey(ticket), KEEP_MS),
      ]);
      if (reply) return { reply };
      if (reply === null || !hasTexts) return "lost";
      return queued ? "waiting" : "dropped";
    },
    async answered(tickets) {
      const replies = await redis.mget(tickets.map(replyKey));
      return tickets.filter((_, index) => replies[index]);
    },
    remove,
    async close() {
      await Promise.allSettled([...touched].map(remove));
      await queue.close();
      return touched.size === 0;
    },
  };
}

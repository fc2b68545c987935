// The worker's side: take a ticket, count its texts, reply. BullMQ gives a ticket to one worker at a time, and to
// another when that worker stops renewing its lock.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Counter } from "../../assign/count-job.js";
import { type Address, connect } from "./connection.js";
import { jobSchema, KEEP_MS, parseJson, QUEUE_OPTIONS, queueName, type Reply, replyKey, textsKey } from "./protocol.js";
import { HEARTBEAT_MS, type Identity, signIn, signOut } from "./roster.js";
import type { RunningWorker, WorkerEvents } from "./types.js";

/** Short, so that a dead worker's job moves on soon. A lock that lapses by mistake only has a job counted twice. */
const LOCKS = { lockDuration: 3000, lockRenewTime: 1000, stalledInterval: 1000, maxStalledCount: 2 };
/** After a failure, so that a broken worker doesn't use up a job's tries before a sound one can take it. */
const REST_MS = 1000;

export async function serve(
  address: Address,
  identity: Identity,
  counter: Pick<Counter, "count">,
  { onJob, onWarning }: WorkerEvents = {},
): Promise<RunningWorker> {
  const { redis, bullmq, explain } = await connect(address);
  // BullMQ needs a connection whose commands wait for Redis to come back.
  const patient = redis.duplicate({ enableOfflineQueue: true, maxRetriesPerRequest: null, commandTimeout: undefined });
  const stop = new AbortController();
  const { signal } = stop;
  let counting: Promise<unknown> = Promise.resolve();

  async function answer(json: string): Promise<Reply> {
    const job = parseJson(json, jobSchema);
    if (!job) return { error: "the job can't be read" };
    try {
      onJob?.(job.texts.length);
      return { fingerprint: identity.fingerprint, result: await counter.count(job, { signal }) };
    } catch (error) {
      // Thrown on, the message would stay in BullMQ's event stream, and it may quote a text.
      return { error: error instanceof Error ? error.message : String(error) };
    }
  }

  async function work(ticket: string): Promise<void> {
    const json = await patient.get(textsKey(ticket));
    if (json === null || signal.aborted) return;
    const answering = answer(json);
    counting = answering;
    const reply = await answering;
    if (signal.aborted) return;
    await patient.set(replyKey(ticket), JSON.stringify(reply), "PX", KEEP_MS, "XX");
    if (!("error" in reply)) return;
    onWarning?.(`A job failed: ${reply.error}`);
    await sleep(REST_MS);
  }

  const worker = new bullmq.Worker(queueName(identity.fingerprint), ({ id }) => work(id!), {
    ...QUEUE_OPTIONS,
    ...LOCKS,
    connection: patient,
    drainDelay: 1,
    runRetryDelay: 250,
  });
  // Lost connections and lost locks. The heartbeat reports the first, and the run retries after the second.
  worker.on("error", () => {});
  patient.on("error", () => {});

  const entry = { ...identity, id: randomUUID() };
  let away = false;
  async function beat(): Promise<void> {
    try {
      await signIn(redis, entry);
      away = false;
    } catch (error) {
      if (!away && !signal.aborted) onWarning?.(`Lost Redis at ${address.place} (${explain(error)}). Waiting for it.`);
      away = true;
    }
  }
  let beating = beat();
  const heart = setInterval(() => {
    beating = beat();
  }, HEARTBEAT_MS);
  await beating;

  return {
    async close() {
      clearInterval(heart);
      stop.abort();
      await worker.close(true);
      patient.disconnect();
      await beating;
      // Without Redis, the entry lapses by itself.
      await signOut(redis, entry).catch(() => {});
      redis.disconnect();
      await counting;
    },
  };
}

// Which workers are alive, and with which models. Each renews its entry every second, by Redis's clock, so that
// the machines' own clocks needn't agree.

import { createHash } from "node:crypto";
import type { Redis } from "ioredis";
import { z } from "zod";
import { quote } from "../../core/validate.js";
import { VERSION } from "../../core/version.js";
import { fingerprint } from "../../models/fingerprint.js";
import type { Models } from "../../models/models.js";
import { parseJson } from "./protocol.js";

const ROSTER = "kpa:workers";
const ALIVE_MS = 6000;
export const HEARTBEAT_MS = 1000;

const identitySchema = z.object({
  fingerprint: z.string(),
  model: z.string(),
  version: z.string(),
  runtime: z.string(),
});

/** The fingerprint decides. The rest is for telling people what differs. */
export type Identity = z.infer<typeof identitySchema>;

/** Loads the models for themes, so a worker that can't load one fails as it starts. */
export async function identify(models: Models): Promise<Identity> {
  const { name, runtime, calibration, verifier } = models;
  const forThemes = await Promise.all([models.themeEncoder?.(), models.coder?.()]);
  const records = [...models.records, ...forThemes.flatMap((model) => model?.record ?? [])];
  const parts = await Promise.all(records.map((record) => fingerprint(record, runtime)));
  const all = JSON.stringify([VERSION, parts, calibration, verifier !== null]);
  return {
    fingerprint: createHash("sha256").update(all).digest("hex").slice(0, 32),
    model: name,
    version: VERSION,
    runtime: `${runtime.backend} ${runtime.precision}`,
  };
}

async function clock(redis: Redis): Promise<number> {
  const [seconds, microseconds] = await redis.time();
  return Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000);
}

export async function signIn(redis: Redis, entry: Identity & { id: string }): Promise<void> {
  const now = await clock(redis);
  await Promise.all([
    redis.zadd(ROSTER, now + ALIVE_MS, JSON.stringify(entry)),
    redis.zremrangebyscore(ROSTER, 0, now),
    redis.pexpire(ROSTER, ALIVE_MS),
  ]);
}

export async function signOut(redis: Redis, entry: Identity & { id: string }): Promise<void> {
  await redis.zrem(ROSTER, JSON.stringify(entry));
}

export interface Roster {
  /** How many workers have the wanted models. */
  fit: number;
  others: Identity[];
}

export async function readRoster(redis: Redis, wanted: Identity): Promise<Roster> {
  const entries = await redis.zrangebyscore(ROSTER, await clock(redis), "+inf");
  const alive = entries.flatMap((entry) => parseJson(entry, identitySchema) ?? []);
  const others = alive.filter((worker) => worker.fingerprint !== wanted.fingerprint);
  return { fit: alive.length - others.length, others };
}

/** What the other workers have, and how to start one that fits. */
export function advise({ others }: Roster, wanted: Identity): string {
  const start = `\`kpa worker --redis URL --model ${wanted.model}\``;
  if (others.length === 0) return `Start one with ${start}.`;
  const describe = ({ model, version, runtime }: Identity): string => `${quote(model)} on kpa ${version}, ${runtime}`;
  const theirs = [...new Set(others.map(describe))].sort().slice(0, 3);
  const files = theirs.includes(describe(wanted)) ? ", and the same model files as here" : "";
  return `Workers there have other models (${theirs.join("; ")}). Start them with ${start} on kpa ${wanted.version}, ${wanted.runtime}${files}.`;
}

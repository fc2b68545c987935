// Both sides on a real Redis, with counters that need no model.
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { parseAddress } from "../../../src/apps/workers/connection.js";
import { readReply } from "../../../src/apps/workers/protocol.js";
import { redisWorkers } from "../../../src/apps/workers/redis-workers.js";
import { identify } from "../../../src/apps/workers/roster.js";
import { serve } from "../../../src/apps/workers/serve.js";
import { NO_REDIS, PASSWORD, startRedis, type TestRedis, until } from "./redis-server.js";

const record = { role: "encoder", id: "some/encoder", revision: "abc", adapter: null };
const MODELS = {
  name: "fast",
  encoder: { record },
  verifier: null,
  records: [record],
  runtime: { backend: "native", precision: "int8" },
  calibration: { slope: 1 },
};
const OTHER = { ...MODELS, name: "other", records: [{ ...record, revision: "def" }] };
const TRACES = /private|kpa:texts|kpa:reply/;

const jobOf = (text) => ({
  texts: [{ text: `private ${text}`, stance: null }],
  keyPoints: [{ text: "private point", stance: null }],
  name: null,
  threshold: 0.5,
});
const measure = async ({ texts }) => texts.map(({ text }) => [[0, 0.1 + 0.2, 0, text.length]]);
const hold = (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject));

test("the fingerprint follows the models, the calibration and the runtime, but not the name", async () => {
  const variants = [
    MODELS,
    OTHER,
    { ...MODELS, records: [{ ...record, adapter: { hash: "1" } }] },
    { ...MODELS, calibration: { slope: 2 } },
    { ...MODELS, runtime: { backend: "wasm", precision: "int8" } },
  ];
  const prints = await Promise.all(variants.map(async (models) => (await identify(models)).fingerprint));
  expect(new Set(prints).size).toBe(variants.length);
  expect((await identify({ ...MODELS, name: "copy" })).fingerprint).toBe(prints[0]);
});

test.each([
  [{ fingerprint: "theirs", result: [[]] }, "other models"],
  [{ fingerprint: "ours", result: [] }, "doesn't fit"],
  [{ fingerprint: "ours", result: [[[1, 0.9, 0, 3]]] }, "doesn't fit"],
  [{ fingerprint: "ours", result: [[[0, 0.9, 0, 99]]] }, "doesn't fit"],
  [{ fingerprint: "ours", result: [[[0, null, 0, 3]]] }, "can't be read"],
])("the reply %j is refused", (reply, error) => {
  expect(readReply(JSON.stringify(reply), jobOf("a"), "ours")).toEqual({ error: expect.stringContaining(error) });
});

test.each(["127.0.0.1:1", "http://:hush@127.0.0.1:1", "redis://:hush%@127.0.0.1:1", "redis://me:12/hush@127.0.0.1:1"])(
  "the address %s is refused, and not repeated",
  (url) => expect(() => redisWorkers(url)).toThrow(/^The Redis address must look like (?!.*hush)/),
);

describe.skipIf(NO_REDIS)("on Redis", () => {
  let redis: TestRedis;
  let open: { close(): Promise<void> }[];
  let warnings: string[];
  beforeEach(async () => {
    redis = await startRedis();
    open = [];
    warnings = [];
  });
  afterEach(async () => {
    await Promise.all(open.map((part) => part.close()));
    await redis.close();
  });

  async function worker(count, models = MODELS) {
    const jobs = [];
    const running = await serve(
      parseAddress(redis.url),
      await identify(models),
      { count },
      { onJob: (n) => jobs.push(n) },
    );
    open.push(running);
    return { ...running, jobs };
  }
  async function connect(waitSeconds = 120, { url = redis.url, models = MODELS } = {}) {
    const counter = await redisWorkers(url, { waitSeconds }).connect(models, { onWarning: (w) => warnings.push(w) });
    open.push(counter);
    return counter;
  }

  test("no worker, a wrong password and no Redis are each named, without the password", async () => {
    const message = (url) => connect(0.1, { url }).catch((error) => error.message);
    expect(await message(redis.url)).toBe(
      `No worker for this run is on Redis at 127.0.0.1:${redis.port}. Start one with \`kpa worker --redis URL --model fast\`.`,
    );
    expect(await message(redis.url.replace(PASSWORD, "hush"))).toMatch(/^(?!.*hush).*WRONGPASS.*Give its password/);
    expect(await message(`${redis.url}/99`)).toContain("DB index");
    await redis.kill();
    expect(await message(redis.url)).toBe(
      `Can't use Redis at 127.0.0.1:${redis.port} (ECONNREFUSED). Start redis-server there, or correct the address.`,
    );
  });

  test("a model that workers can't load is refused", async () => {
    await expect(connect(1, { models: { ...MODELS, encoder: {} } })).rejects.toThrow("your own making");
  });

  test("a worker with other models gets no job, and the user hears of it", async () => {
    const mismatched = await worker(measure, OTHER);
    await expect(connect(0.1)).rejects.toThrow(/other models \("other" on kpa .*--model fast/);
    await worker(measure);
    const counter = await connect();
    await Promise.all([..."abcdef"].map((text) => counter.count(jobOf(text))));
    expect(warnings).toEqual([expect.stringContaining("other models")]);
    expect(mismatched.jobs).toEqual([]);
  });

  test("two runs at once get their own results, and one ending leaves the other alone", async () => {
    const gate = new EventTarget();
    const opened = new Promise((resolve) => gate.addEventListener("open", resolve));
    await worker((job) => opened.then(() => measure(job)));
    const counters = [await connect(), await connect(), await connect()];
    const jobs = ["a", "bb", "ccc"].map(jobOf);
    const results = Promise.allSettled(counters.map((counter, index) => counter.count(jobs[index])));
    await until(async () => (await redis.keysHolding(/private/)).length === 3);
    await counters[0].close();
    expect(await redis.keysHolding(/private/)).toHaveLength(2);
    gate.dispatchEvent(new Event("open"));
    expect(await results).toMatchObject([
      { status: "rejected" },
      { value: await measure(jobs[1]) },
      { value: await measure(jobs[2]) },
    ]);
    expect(await redis.keysHolding(TRACES)).toEqual([]);
  });

  test("a worker that joins late takes work, and raises the capacity", async () => {
    const first = await worker(hold);
    const counter = await connect();
    const { capacity } = counter;
    counter.count(jobOf("held")).catch(() => {});
    await until(() => first.jobs.length > 0);
    const waiting = counter.count(jobOf("a"));
    await worker(measure);
    expect(await waiting).toEqual(await measure(jobOf("a")));
    await until(() => counter.capacity > capacity);
  });

  test("a job that fails once is tried again; one that always fails ends the run and leaves no text", async () => {
    let calls = 0;
    await worker(async (job) => {
      if (++calls !== 2) throw new Error(`Can't read ${job.texts[0].text}`);
      return measure(job);
    });
    const counter = await connect();
    expect(await counter.count(jobOf("a"))).toEqual(await measure(jobOf("a")));
    await expect(counter.count(jobOf("b"))).rejects.toThrow("A job failed 5 times (Can't read private b).");
    await counter.close();
    expect(await redis.keysHolding(TRACES)).toEqual([]);
  });

  test.each(["kpa:count-*", "kpa:texts:*"])("a job is sent again if Redis loses %s", async (pattern) => {
    const first = await worker(hold);
    const result = (await connect()).count(jobOf("a"));
    await until(() => first.jobs.length > 0);
    await redis.client.del(await redis.client.keys(pattern));
    await until(async () => (await redis.client.keys(pattern)).some((key) => /[\da-f-]{36}$/.test(key)));
    await first.close();
    await worker(measure);
    expect(await result).toEqual(await measure(jobOf("a")));
  });

  test("an abort rejects with its reason, and leaves no text", async () => {
    const { jobs } = await worker(hold);
    const counter = await connect();
    const stop = new AbortController();
    const results = Promise.all([..."abc"].map((text) => counter.count(jobOf(text), stop)));
    await until(() => jobs.length > 0);
    expect(await redis.keysHolding(/private/)).not.toEqual([]);
    stop.abort(new Error("Enough"));
    await expect(results).rejects.toThrow("Enough");
    await counter.close();
    expect(await redis.keysHolding(TRACES)).toEqual([]);
  });

  test("losing the last worker ends the run", async () => {
    const only = await worker(hold);
    const counter = await connect(0.3);
    const result = counter.count(jobOf("a")).catch((error) => error.message);
    await until(() => only.jobs.length > 0);
    await only.close();
    expect(await result).toMatch(/^No worker is left .* Start one with/);
    await counter.close();
    expect(await redis.keysHolding(TRACES)).toEqual([]);
  });

  test("losing Redis for good ends the run", async () => {
    const { jobs } = await worker(hold);
    const counter = await connect(0.3);
    const result = counter.count(jobOf("a")).catch((error) => error.message);
    await until(() => jobs.length > 0);
    await redis.kill();
    expect(await result).toMatch(/^Lost Redis at 127\.0\.0\.1:\d+ /);
    await counter.close();
    expect(warnings).toEqual([expect.stringContaining("They expire within 60 seconds")]);
  });
});

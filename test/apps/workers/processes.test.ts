// Three `kpa worker` processes on a real Redis, against one machine. Runs the built command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { THREE_POINTS } from "../../support/responses.js";
import { NO_REDIS, PASSWORD, startRedis, type TestRedis, until } from "./redis-server.js";

const path = (name) => fileURLToPath(new URL(`../../../${name}`, import.meta.url));
const MODEL = ["--model", "fast", "--threads", "1", "--no-cache"];
const ANALYZE = ["analyze", "--format", "json", "-k", "3"];
const MATCH = ["match", "--format", "json", "--key-points", path("examples/key-points.txt")];
const TEXTS = Array.from({ length: 32 }, (_, ward) => THREE_POINTS.map((text) => `${text} in ward ${ward}`)).flat();
const TRACES = /pothole|library|in ward|kpa:texts|kpa:reply/i;

describe.skipIf(NO_REDIS)("three workers", () => {
  const children = [];
  const workers = [];
  let redis: TestRedis;
  let alone: { analyzed: unknown; matched: unknown };

  function kpa(args, input = "") {
    const child = spawn(process.execPath, [path("dist/apps/cli/main.js"), ...args, ...MODEL]);
    const run = { child, stdout: "", stderr: "", ended: once(child, "close") };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (data) => {
        run[stream] += data;
      });
    }
    child.stdin.end(input);
    children.push(run);
    return run;
  }
  const share = (command) => kpa([...command, "--redis", redis.url], TEXTS.join("\n"));
  const jobsOf = ({ stderr }) => stderr.match(/^Counting/gm)?.length ?? 0;
  const jobsTaken = () => workers.reduce((total, worker) => total + jobsOf(worker), 0);
  const nextJob = (among = workers) => {
    const before = among.map(jobsOf);
    return until(() => among.find((worker, index) => jobsOf(worker) > before[index]));
  };
  async function output(run) {
    expect(await run.ended, run.stderr).toEqual([0, null]);
    return JSON.parse(run.stdout);
  }
  async function addWorker() {
    const worker = kpa(["worker", "--redis", redis.url]);
    workers.push(worker);
    await until(() => /^(Ready|error)/m.test(worker.stderr));
    expect(worker.stderr).toMatch(/^Ready/m);
  }

  beforeAll(async () => {
    redis = await startRedis();
    await Promise.all([addWorker(), addWorker(), addWorker()]);
    const [analyzed, matched] = await Promise.all([ANALYZE, MATCH].map((args) => output(kpa(args, TEXTS.join("\n")))));
    expect(matched.topics[0].keyPoints[0].count).toBeGreaterThan(0);
    alone = { analyzed, matched };
  });
  afterAll(async () => {
    for (const { child } of children) child.kill("SIGKILL");
    await Promise.all(children.map(({ ended }) => ended));
    await redis.close();
  });

  test("give one machine's result, and leave no text", async () => {
    expect(await output(share(ANALYZE))).toEqual(alone.analyzed);
    expect(workers.filter(jobsOf).length).toBeGreaterThan(1);
    expect(await redis.keysHolding(TRACES)).toEqual([]);
  });

  test("give it when one is killed in the middle of a job", async () => {
    const before = jobsTaken();
    const run = share(MATCH);
    (await nextJob()).child.kill("SIGKILL");
    expect(await output(run)).toEqual(alone.matched);
    // The job that it held was taken again.
    expect(jobsTaken() - before).toBeGreaterThan(Math.ceil(TEXTS.length / 250));
    expect(await redis.keysHolding(/"stalled"/)).toEqual([expect.stringMatching(/:events$/)]);
    expect(await redis.keysHolding(TRACES)).toEqual([]);
  });

  test("give it when Redis restarts and loses everything", async () => {
    await addWorker();
    const run = share(MATCH);
    await nextJob();
    await redis.kill();
    await until(() => workers.some(({ stderr }) => stderr.includes("Lost Redis")));
    const before = jobsTaken();
    await redis.start();
    expect(await output(run)).toEqual(alone.matched);
    expect(jobsTaken()).toBeGreaterThan(before);
    expect(await redis.keysHolding(TRACES)).toEqual([]);
  });

  test("Ctrl-C removes the texts", async () => {
    const run = share(MATCH);
    await nextJob();
    run.child.kill("SIGINT");
    expect(await run.ended).toEqual([null, "SIGINT"]);
    expect(await redis.keysHolding(TRACES)).toEqual([]);
  });

  test("the texts of a run that is killed outright expire", async () => {
    const run = share(MATCH);
    await until(async () => (await redis.client.keys("kpa:texts:*")).length > 0);
    run.child.kill("SIGKILL");
    await run.ended;
    const keys = await redis.keysHolding(TRACES);
    expect(keys).not.toEqual([]);
    for (const key of keys) expect(await redis.client.ttl(key), key).toSatisfy((ttl) => ttl > 0 && ttl <= 60);
  });

  test("a worker stops cleanly on a signal, and nothing printed the password", async () => {
    const living = workers.filter(({ child }) => !child.killed);
    for (const { child } of living) child.kill("SIGTERM");
    expect(await Promise.all(living.map(({ ended }) => ended))).toEqual(Array(3).fill([0, null]));
    expect(children.map(({ stdout, stderr }) => stdout + stderr).join()).not.toContain(PASSWORD);
  });
});

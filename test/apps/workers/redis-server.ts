// A real Redis of the tests' own, on a free loopback port. It saves nothing, so a restart loses everything.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Redis } from "ioredis";
import { vi } from "vitest";

export const PASSWORD = "s3cret-word";
export const NO_REDIS = spawnSync("redis-server", ["--version"]).status !== 0;
if (NO_REDIS) {
  if (process.env.KPA_TEST_REDIS === "required") throw new Error("redis-server is not installed.");
  process.stderr.write("Skipped the tests of workers, because redis-server is not installed.\n");
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 10 });

export type TestRedis = Awaited<ReturnType<typeof startRedis>>;

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export async function startRedis(moreFlags: string[] = []) {
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), "kpa-redis-"));
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const client = new Redis(url, { lazyConnect: true, retryStrategy: () => 50, maxRetriesPerRequest: null });
  client.on("error", () => {});
  let server: ChildProcess;
  let exited: Promise<unknown>;

  const read = {
    string: (key) => client.get(key),
    hash: (key) => client.hgetall(key),
    list: (key) => client.lrange(key, 0, -1),
    set: (key) => client.smembers(key),
    zset: (key) => client.zrangebyscore(key, "-inf", "+inf"),
    stream: (key) => client.xrange(key, "-", "+"),
    none: () => null,
  };
  const redis = {
    url,
    port,
    client,
    async start() {
      const flags = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--requirepass", PASSWORD];
      server = spawn("redis-server", [...flags, ...moreFlags], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
      exited = once(server, "exit");
      let log = "";
      server.stdout.on("data", (data) => {
        log += data;
      });
      await until(() => log.includes("Ready to accept") || server.exitCode !== null);
      if (server.exitCode !== null) throw new Error(log);
    },
    async kill() {
      server.kill("SIGKILL");
      await exited;
    },
    /** Every key, of any type, whose name or value matches. */
    async keysHolding(pattern) {
      const found = [];
      for (const key of await client.keys("*")) {
        if (pattern.test(key + JSON.stringify(await read[await client.type(key)](key)))) found.push(key);
      }
      return found;
    },
    async close() {
      client.disconnect();
      await redis.kill();
      rmSync(folder, { recursive: true });
    },
  };
  await redis.start();
  return redis;
}

// Redis over TLS, and a worker whose model fails. Runs the built command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "node:tls";
import { describe, expect, onTestFinished, test } from "vitest";
import { connect, parseAddress } from "../../../src/apps/workers/connection.js";
import { THREE_POINTS } from "../../support/responses.js";
import { MAIN, scratchFolder } from "../../support/server.js";
import { makeCertificate, NO_OPENSSL, runNode } from "../../support/tls.js";
import { freePort, NO_REDIS, PASSWORD, startRedis, until } from "./redis-server.js";

const MODEL = ["--model", "fast", "--threads", "1", "--no-cache"];

async function startWorker(url, env) {
  const child = spawn(process.execPath, [MAIN, "worker", "--redis", url, ...MODEL], { env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const worker = { said: "" };
  child.stderr.on("data", (data) => {
    worker.said += data;
  });
  await until(() => /^(Ready|error)/m.test(worker.said));
  return worker;
}

function match(flags, env = process.env) {
  const file = join(scratchFolder(), "answers.txt");
  writeFileSync(file, THREE_POINTS.join("\n"));
  return runNode(
    [MAIN, "match", file, "--key-points", "examples/key-points.txt", "--format", "json", ...MODEL, ...flags],
    env,
  );
}

describe.skipIf(NO_OPENSSL)("rediss://", () => {
  test("sends the server's name, and says what to do about an unknown certificate", async () => {
    const names = [];
    const SNICallback = (name, done) => names.push(name) && done(null);
    const server = createServer({ ...makeCertificate(), SNICallback }).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    for (const host of ["localhost", "127.0.0.1"]) {
      const address = parseAddress(`rediss://${host}:${server.address().port}`);
      await expect(connect(address)).rejects.toThrow(/SELF_SIGNED_CERT.*NODE_EXTRA_CA_CERTS/);
    }
    expect(new Set(names)).toEqual(new Set(["localhost"]));
  });

  test.skipIf(NO_REDIS)("gives the local result", async () => {
    const [{ certFile, keyFile }, port] = [makeCertificate(), await freePort()];
    const files = ["--tls-cert-file", certFile, "--tls-key-file", keyFile];
    onTestFinished((await startRedis(["--tls-port", String(port), ...files, "--tls-auth-clients", "no"])).close);
    const [url, env] = [`rediss://:${PASSWORD}@localhost:${port}`, { ...process.env, NODE_EXTRA_CA_CERTS: certFile }];
    const worker = await startWorker(url, env);
    const [shared, alone] = [await match(["--redis", url], env), await match([])];
    expect(shared.stderr).toBe("");
    expect(JSON.parse(shared.stdout)).toEqual(JSON.parse(alone.stdout));
    expect(worker.said).toContain(`Counting ${THREE_POINTS.length} texts`);
  });
});

test.skipIf(NO_REDIS)("a worker whose model's thread dies as it loads ends the run, with that error", async () => {
  const redis = await startRedis();
  onTestFinished(redis.close);
  const script = join(scratchFolder(), "die.cjs");
  writeFileSync(script, 'if (!require("node:worker_threads").isMainThread) process.exit(3);');
  await startWorker(redis.url, { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(script)}` });
  expect((await match(["--redis", redis.url])).stderr).toMatch(/^error: A job failed .*stopped, with exit code 3/);
});

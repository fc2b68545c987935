// Runs the built command, so `npm run build` comes first.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { measure } from "../../../src/models/cache/store.js";
import { resultSchema } from "../../../src/report/index.js";

const MAIN = fileURLToPath(new URL("../../../dist/apps/cli/main.js", import.meta.url));
/** The cache is saved every 4,096 texts, so this leaves work after both interruptions. */
const ROWS = 14_000;
const ARGS = [MAIN, ..."match in.txt --key-points points.txt --model fast --threads 1 -o out.json".split(" ")];

test("Ctrl-C and a kill leave the old output, and what was computed is kept for the next run", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "kpa-interrupted-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const cache = process.env.KPA_CACHE_DIR!;
  const saved = () => measure(cache).entries;
  writeFileSync(join(cwd, "in.txt"), Array.from({ length: ROWS }, (_, bus) => `Bus ${bus}\n`).join(""));
  // No row is near enough to be verified, so the cache holds only vectors.
  writeFileSync(join(cwd, "points.txt"), "Plant more trees\n");
  writeFileSync(join(cwd, "out.json"), "old");

  const interrupt = async (signal: NodeJS.Signals, isTime: () => boolean) => {
    const child = spawn(process.execPath, ARGS, { cwd, stdio: "ignore" });
    const closed = once(child, "close");
    while (child.exitCode === null && child.signalCode === null && !isTime()) await setTimeout(25);
    child.kill(signal);
    expect(await closed).toEqual([null, signal]);
    expect(readdirSync(cwd).sort()).toEqual(["in.txt", "out.json", "points.txt"]);
    expect(readFileSync(join(cwd, "out.json"), "utf8")).toBe("old");
  };
  await interrupt("SIGINT", () => saved() >= 4096);
  const kept = saved();
  expect(kept).toBeLessThan(ROWS);
  await interrupt("SIGKILL", () => saved() > kept);

  expect(spawnSync(process.execPath, ARGS, { cwd }).status).toBe(0);
  const { topics } = resultSchema.parse(JSON.parse(readFileSync(join(cwd, "out.json"), "utf8")));
  expect(topics[0]?.denominator).toBe(ROWS);
  expect(saved()).toBe(ROWS + 1);
});

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, it } from "vitest";
import { openCache } from "../../src/reproduce/cache.js";
import { writeArgKp } from "./data.js";

const cwd = mkdtempSync(join(tmpdir(), "kpa-reproduce-"));
afterAll(() => rmSync(cwd, { recursive: true }));
writeArgKp(join(cwd, "data"));

const local = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const kpa = (...args: string[]) =>
  spawnSync(process.execPath, [local("../../dist/cli/main.js"), "reproduce", ...args], { cwd, encoding: "utf8" });

it("computes after a stop only what was not written whole", async () => {
  const path = join(cwd, "cache.txt");
  const asked: number[] = [];
  const compute = async (items: number[]): Promise<number[][]> => {
    asked.push(...items);
    if (items.includes(0)) throw new Error("Stopped");
    return items.map((item) => Array(item - 1).fill(item));
  };
  await expect(openCache(path, 3)([1, 2, 2, 3, 0], String, compute)).rejects.toThrow("Stopped");
  truncateSync(path, statSync(path).size - 2);

  const expected = [[4, 4, 4], [3, 3], [2], []].map((values) => Float32Array.from(values));
  expect(await openCache(path, 3)([4, 3, 2, 1], String, compute)).toEqual(expected);
  expect(await openCache(path, 3)([4, 3, 2, 1], String, compute)).toEqual(expected);
  expect(asked).toEqual([1, 2, 3, 0, 4, 3]);
});

it("scores with a BLEURT that the user gives, and runs no model twice", () => {
  const models = {
    bleurt: "metrics/regression",
    bartscore: "metrics/bart",
    "thesis-cross-encoder": "metrics/two-class",
    verifier: "metrics/two-class",
    "alshomary-matcher": "tiny/roberta",
  };
  const uses = Object.entries(models).flatMap(([name, path]) => ["--use", `${name}=${local(`../fixtures/${path}`)}`]);
  const run = () => kpa("coverage-sets", "--data", "data", "--work", "work", "--threads", "1", ...uses);
  const cached = () =>
    readdirSync(join(cwd, "work/cache")).map((name) => readFileSync(join(cwd, "work/cache", name), "utf8"));

  const first = run();
  expect(first).toMatchObject({ status: 0, stderr: "" });
  expect(first.stdout).toMatch(/BLEURT, best 1 +\| 66\.3 → \d+\.\d ± /);
  const files = cached();
  // Two names for one model share a file.
  expect(files).toHaveLength(4);
  expect(run().stdout).toBe(first.stdout);
  expect(cached()).toEqual(files);
});

it.each([
  [["--data", "nowhere"], 1, /arguments_test.csv is missing. Get it from .*KPA_2021_shared_task/],
  [["--data", "data", "--debate", "nowhere"], 1, /Get the Debate set from its authors/],
  [["--data", "data", "--work", "data/argkp/labels_dev.csv"], 1, /Give another with --work/],
  [["--data", "data", "table-9"], 2, /Allowed choices are encoders/],
  [["--data", "data", "--use", "gpt=x"], 2, /NAME is one of/],
])("refuses %j in one line", (args, status, message) => {
  const { stdout, stderr, ...rest } = kpa(...args);
  expect([rest.status, stdout, stderr.trim().split("\n")]).toEqual([status, "", [expect.stringMatching(message)]]);
});

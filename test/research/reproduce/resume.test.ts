import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, it } from "vitest";
import { writeArgKp } from "./data.js";

const cwd = mkdtempSync(join(tmpdir(), "kpa-reproduce-"));
afterAll(() => rmSync(cwd, { recursive: true }));
writeArgKp(join(cwd, "data"));

const local = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const kpa = (...args: string[]) =>
  spawnSync(process.execPath, [local("../../../dist/apps/cli/main.js"), "reproduce", ...args], {
    cwd,
    encoding: "utf8",
  });

it("scores with a BLEURT that the user gives, and runs no model twice", () => {
  const models = {
    bleurt: "metrics/regression",
    bartscore: "metrics/bart",
    "thesis-cross-encoder": "metrics/two-class",
    verifier: "metrics/two-class",
    roberta: "metrics/two-class",
    "alshomary-matcher": "tiny/roberta",
  };
  const uses = Object.entries(models).flatMap(([name, path]) => [
    "--use",
    `${name}=${local(`../../fixtures/${path}`)}`,
  ]);
  const run = () => kpa("coverage-sets", "--data", "data", "--work", "work", "--threads", "1", ...uses);
  const cached = () => readdirSync(join(cwd, "work/cache"), { recursive: true }).sort();

  const first = run();
  expect(first).toMatchObject({ status: 0, stderr: "" });
  expect(first.stdout).toMatch(/BLEURT, best 1 +\| 66\.3 → \d+\.\d ± /);
  const files = cached();
  // Two names for one model share a folder.
  expect(readdirSync(join(cwd, "work/cache"))).toHaveLength(4);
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

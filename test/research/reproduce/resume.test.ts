import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, it } from "vitest";
import { type ReproduceOptions, reproduce } from "../../../src/research/reproduce/index.js";
import type { TableName } from "../../../src/research/reproduce/names.js";
import { formatTable } from "../../../src/research/reproduce/table.js";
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

it("scores with a BLEURT that the user gives, and runs no model twice", async () => {
  const models = {
    bleurt: "metrics/regression",
    bartscore: "metrics/bart",
    "thesis-cross-encoder": "metrics/two-class",
    verifier: "metrics/two-class",
    roberta: "metrics/two-class",
    "alshomary-matcher": "tiny/roberta",
  };
  const paths = Object.entries(models).map(([name, path]) => [name, local(`../../fixtures/${path}`)]);
  const uses = paths.flatMap(([name, path]) => ["--use", `${name}=${path}`]);
  const first = kpa(
    "coverage-sets",
    "--data",
    "data",
    "--work",
    "work",
    "--threads",
    "1",
    "--bart-draws",
    "1",
    ...uses,
  );
  expect(first).toMatchObject({ status: 0, stderr: "" });
  expect(first.stdout).toMatch(/BLEURT, best 1 +\| 66\.3 → \d+\.\d ± /);

  const again = async (name: TableName, work: string) => {
    const [tables, ran] = [[] as string[], new Set<string>()];
    const options: ReproduceOptions = {
      ...{ draws: 1, crossDraws: 1, seeds: 1, phrases: 1, candidates: 1, bartDraws: 1, pairs: 1 },
      data: join(cwd, "data"),
      work: join(cwd, work),
      use: Object.fromEntries(paths),
      threads: 1,
      train: () => Promise.reject(new Error("Every model is given.")),
      onProgress: ({ label }) => label.startsWith("Running") && ran.add(label),
    };
    for await (const table of reproduce([name], options)) tables.push(formatTable(table));
    return { printed: tables.join("\n"), ran: [...ran] };
  };
  const second = await again("coverage-sets", "work");
  expect(second.ran).toEqual([]);
  expect(first.stdout).toContain(second.printed);
  // The three cross-encoders are one model here, so they share their scores.
  expect((await again("pairs", "fresh")).ran).toEqual(["Running thesis-cross-encoder"]);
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

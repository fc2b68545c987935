// A small model-written data set in ArgKP's layout, and the built command to run on it.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "vitest";
import type { Evaluation } from "../../../src/research/evaluate/evaluation.js";

const MAIN = fileURLToPath(new URL("../../../dist/apps/cli/main.js", import.meta.url));

export const TOPIC = "The town is good";
const REFERENCES = [
  ["bus", "The bus is late", -1],
  ["rent", "Rent is too high", -1],
  ["park", "The park is nice", 1],
  ["road", "The road is nice", 1],
] as const;
const ARGUMENTS = [
  ["My bus is very late. I walk instead.", -1, "bus"],
  ["Buses never come on time", -1, "bus"],
  ["The rent is very high", -1, "rent"],
  ["Flats cost too much", -1, "rent"],
  ["A very nice park", 1, "park"],
  ["=Green space everywhere", 1, "park"],
  ["We have a nice road", 1, "road"],
  ["Streets are smooth", 1, "road"],
  ["I was born here", 1, ""],
] as const;

export const cwd = mkdtempSync(join(tmpdir(), "kpa-evaluate-"));
afterAll(() => rmSync(cwd, { recursive: true }));

export const read = (name: string): string => readFileSync(join(cwd, name), "utf8");

export function write(name: string, ...lines: string[]): string {
  mkdirSync(dirname(join(cwd, name)), { recursive: true });
  writeFileSync(join(cwd, name), `${lines.join("\n")}\n`);
  return name;
}

write(
  "data/argkp/arguments_test.csv",
  "arg_id,argument,topic,stance",
  ...ARGUMENTS.map(([text, stance], i) => `a${i},${text},${TOPIC},${stance}`),
);
write(
  "data/argkp/key_points_test.csv",
  "key_point_id,key_point,topic,stance",
  ...REFERENCES.map(([id, text, stance]) => `${id},${text},${TOPIC},${stance}`),
);
write(
  "data/argkp/labels_test.csv",
  "arg_id,key_point_id,label",
  ...ARGUMENTS.flatMap(([, stance, match], i) =>
    REFERENCES.filter((it) => it[2] === stance).map(([id]) => `a${i},${id},${Number(id === match)}`),
  ),
);

export const kpa = (...args: string[]) => spawnSync(process.execPath, [MAIN, ...args], { cwd, encoding: "utf8" });

export function evaluated(...args: string[]): Evaluation {
  const { status, stdout, stderr } = kpa("evaluate", ...args, "--format", "json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

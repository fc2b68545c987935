import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { readResponses } from "../../src/input/index.js";
import { checkTable, LIMITS } from "../../src/input/limits.js";
import { screenCells, screenJson } from "../../src/input/screen.js";
import { prepareKeyPoints } from "../../src/pipeline/key-points.js";
import { read, texts } from "./read.js";

const CELL = /limit of 1,000,000 characters/;
const COLUMNS = /limit of 16,384 columns/;
const NESTING = /limit of 64 levels/;
const TEXT = { textColumns: ["text"] };
const keys = (count: number) => Array.from({ length: count }, (_, index) => (index === 0 ? "text" : `c${index}`));

test("a file past the limit is refused by its size", async () => {
  const folder = mkdtempSync(join(tmpdir(), "kpa-limits-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "sparse.csv");
  writeFileSync(path, "");
  truncateSync(path, LIMITS.fileBytes + 1);
  await expect(readResponses(path)).rejects.toThrow("limit of 500 MB");
});

test.each<[string, string, (text: string) => string]>([
  ["a.csv", "a", (text) => `id,text\n1,${text}\n`],
  ["a.csv", '"\n', (text) => `id,text\n1,"${text.replaceAll('"', '""')}"\n`],
  ["a.txt", "é", (text) => `${text}\n`],
  ["a.json", "é", (text) => `["${text.replaceAll("é", "\\u00e9")}"]`],
  ["a.jsonl", '\\"[', (text) => `${JSON.stringify({ text })}\n`],
])("in %s, a cell of %j is read up to the limit and no further", (name, unit, write) => {
  const full = "".padEnd(LIMITS.cellCharacters, unit);
  expect(texts(write(full), name)[0] === full).toBe(true);
  expect(() => read(write(`${full}x`), name)).toThrow(CELL);
});

test.each<[string, (names: string[]) => string]>([
  ["a.csv", (names) => `${names.join()}\nMore buses please\n`],
  ["a.json", (names) => JSON.stringify([Object.fromEntries(names.map((name) => [name, "More buses please"]))])],
])("in %s, columns are read up to the limit and no further", (name, write) => {
  expect(texts(write(keys(LIMITS.columns)), name, TEXT)).toEqual(["More buses please"]);
  expect(() => read(write(keys(LIMITS.columns + 1)), name, TEXT)).toThrow(COLUMNS);
});

test("keys add up over records, and an array's members over its cell", () => {
  const lines = keys(LIMITS.columns + 1).map((name) => JSON.stringify({ [name]: "a" }));
  expect(() => read(lines.join("\n"), "a.jsonl")).toThrow(COLUMNS);
  expect(() => read(JSON.stringify([{ text: Array(2000).fill("a".repeat(1000)) }]), "a.json")).toThrow(CELL);
});

test("JSON is read to the limit of nesting and no deeper", () => {
  const nested = (depth: number) =>
    `{"responses":[{"text":"Buses","a":${'{"a":'.repeat(depth - 1)}1${"}".repeat(depth - 1)}}]}`;
  expect(texts(nested(LIMITS.nesting), "a.json")).toEqual(["Buses"]);
  expect(() => read(nested(LIMITS.nesting + 1), "a.json")).toThrow(NESTING);
});

test("a table from any reader has its long cell's row named", () => {
  const rows = [{ row: 7, cells: ["a".repeat(LIMITS.cellCharacters + 1)] }];
  expect(() => checkTable({ columns: ["text"], named: true, rows })).toThrow("row 7");
});

test("limits are checked before parsing, so they come ahead of a later syntax error", () => {
  expect(() => read("[".repeat(100), "a.json")).toThrow(NESTING);
  expect(() => read(`id,text\r\n1,a\r\n2,"${"a\n".repeat(LIMITS.cellCharacters)}`)).toThrow(/line 3 .* limit/);
  expect(() => read(`id,text\n${",".repeat(LIMITS.columns)}"`)).toThrow(COLUMNS);
});

test("key points nest to the limit and no deeper", () => {
  const chain = (length: number) =>
    Array.from({ length }, (_, at) => ({ text: `Point ${at}`, parent: at > 0 ? `Point ${at - 1}` : null }));
  const prepare = (length: number) => prepareKeyPoints(chain(length), [null], () => {});
  expect(prepare(LIMITS.keyPointLevels)[0]).toHaveLength(LIMITS.keyPointLevels);
  expect(() => prepare(2000)).toThrow("limit of 100 levels");
});

describe("input that never ends is refused", () => {
  function* endless(start: string, unit: string): Generator<string> {
    yield start;
    for (let piece = 0; piece < 2000; piece++) yield unit.repeat(1000);
    throw new Error("Read far past the limit");
  }

  test.each([
    ["", "a", CELL],
    ['"', "a,\n", CELL],
    ['"', '""', CELL],
    ["", ",", COLUMNS],
  ])("cells: %j, then %j", (start, unit, limit) => {
    expect(() => [...screenCells(endless(start, unit), ",", true)]).toThrow(limit);
  });

  test.each([
    ['["', '\\"', CELL],
    ["[", "1", CELL],
    ["{", '"a":1,', COLUMNS],
    ["", "[", NESTING],
  ])("JSON: %j, then %j", (start, unit, limit) => {
    expect(() => screenJson(endless(start, unit))).toThrow(limit);
  });
});

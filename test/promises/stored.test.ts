// What users stored with the released version opens whole. scripts/fixtures/released.ts wrote these files with it.
import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FORMATS, formatWorkbook, loadVerifier, readKeyPoints, readResult, renderResult } from "../../src/index.js";
import { scratchFolder, startServer } from "../support/server.js";

const path = (name: string): string => `test/fixtures/released/${name}`;
const stored = (name: string) => JSON.parse(readFileSync(path(name), "utf8"));

test.each(["result.json", "reviewed.json"])("%s keeps every field, and renders in every format", async (name) => {
  const result = await readResult(path(name));
  expect(result).toMatchObject(stored(name));
  for (const format of FORMATS.filter((format) => format !== "xlsx")) {
    expect([...renderResult(result, format)].join(""), format).toContain("We need more buses");
  }
  expect((await formatWorkbook(result)).length).toBeGreaterThan(1000);
});

test("a review project gives the result that it gave then, and can still be edited", async () => {
  const dir = scratchFolder();
  cpSync("test/fixtures/projects-v1", dir, { recursive: true });
  const { ask, send } = await startServer(dir);
  const [{ id, edits }] = await ask("GET", "");
  expect(edits).toBe(8);
  expect(await ask("GET", `/${id}/exports/result.json`)).toMatchObject(stored("reviewed.json"));
  expect((await send("GET", `/${id}/exports/result.xlsx`)).status).toBe(200);
  expect((await ask("DELETE", `/${id}/edits/last`)).edits).toHaveLength(7);
});

test("an exported list of key points keeps its ids, nesting and merged wordings", async () => {
  expect((await readKeyPoints(path("key-points.csv"))).keyPoints).toMatchObject([
    { id: "kp2", text: "We need more buses", merged: ["Please plant more trees"] },
    { id: "kp1", text: "Rents are too high" },
    { id: "kp5", text: "Protect the owls", parent: "kp2" },
  ]);
});

test("an adapter gives the verdicts that it gave then", async () => {
  const { pairs, verdicts } = stored("adapter-verdicts.json");
  const verifier = await loadVerifier(path("adapter"), { threads: 1, precision: "fp32" });
  const now = await verifier.verify(pairs).finally(verifier.close);
  expect(now.map(({ match }) => match)).toEqual(verdicts.map(({ match }) => expect.closeTo(match, 4)));
});

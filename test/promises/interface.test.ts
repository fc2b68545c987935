// A program written against the released version keeps working. Its types are checked by `npm run typecheck`, through
// test/fixtures/released/types.ts. This runs the built package, so `npm run build` comes first.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { listExports, listFlags, listRoutes } from "../support/interface.js";
import { scratchFolder, startServer } from "../support/server.js";

const released = JSON.parse(readFileSync("test/fixtures/released/interface.json", "utf8"));
const lost = (before: string[], now: string[]): string[] => before.filter((line) => !now.includes(line));

test("every export is still at the root", () => {
  expect(released.exports).toHaveLength(98);
  expect(lost(released.exports, listExports("."))).toEqual([]);
});

test("every command, flag and choice is still there", () => {
  expect(released.flags).toContain("kpa analyze -k VALUE");
  expect(lost(released.flags, listFlags("."))).toEqual([]);
});

test("every route is still there, with its parameters and fields", async () => {
  const { url } = await startServer(scratchFolder());
  expect(released.routes).toContain("POST /api/projects/{id}/edits body type=merge");
  expect(lost(released.routes, await listRoutes(url))).toEqual([]);
});

test.each([
  ["/models", "loadEncoder"],
  ["/evaluate", "rouge"],
  ["/train", "trainPairs"],
  ["/workers", "redisWorkers"],
])("key-point-analysis%s offers its subject, and the manual names all of it", (subpath, example) => {
  const names = listExports(".", subpath).map((line) => line.split(":")[0]);
  expect(names).toContain(example);
  expect(names).not.toContain("analyze");
  const manual = readFileSync("docs/library.md", "utf8");
  expect(names.filter((name) => !new RegExp(`\`${name}[\`(]`).test(manual))).toEqual([]);
});

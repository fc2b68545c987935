import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import stringWidth from "string-width";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { planOutput } from "../../../src/apps/cli/output.js";
import { writeAtomically } from "../../../src/apps/cli/output-file.js";
import { progressLine, progressReporter } from "../../../src/apps/cli/progress.js";

let folder: string;
let file: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "kpa-output-"));
  file = join(folder, "old.csv");
  writeFileSync(file, "old", { mode: 0o600 });
});
afterEach(() => {
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

test("the extension sets the format unless one is given, and checking leaves nothing behind", () => {
  const output = join(folder, "new.MD");
  expect(planOutput({ output }, []).format).toBe("md");
  expect(planOutput({ output, format: "json" }, []).format).toBe("json");
  expect(readdirSync(folder)).toEqual(["old.csv"]);
});

test("an input is recognised through a link", () => {
  const output = join(folder, "link.csv");
  symlinkSync(file, output);
  expect(() => planOutput({ output }, [file])).toThrow("is an input");
});

test("a replaced file stays as private as it was", async () => {
  const { mode } = statSync(file);
  await writeAtomically(file, ["n", "ew"]);
  expect([readFileSync(file, "utf8"), statSync(file).mode]).toEqual(["new", mode]);
});

test("a failure halfway leaves the old file and nothing else", async () => {
  function* pieces() {
    yield "half";
    throw new Error("broke");
  }
  await expect(writeAtomically(file, pieces())).rejects.toThrow("broke");
  expect([readdirSync(folder), readFileSync(file, "utf8")]).toEqual([["old.csv"], "old"]);
});

test("a progress line fits the terminal", () => {
  const progress = { stage: "embed", label: "房租太高".repeat(20), done: 500, total: 1000 } as const;
  expect(progressLine(progress, 60)).toMatch(/^█{10}░{10} 500 of 1,000/);
  expect(stringWidth(progressLine(progress, 60))).toBeLessThan(60);
});

test("off a terminal, each download gets one line and other stages none", () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const report = progressReporter();
  for (const done of [0, 5e6, 9e7]) report({ stage: "download", label: "some/model", done, total: 9e7 });
  report({ stage: "embed", label: "Reading", done: 1, total: 2 });
  expect(write.mock.calls).toEqual([["Downloading some/model (90 MB)\n"]]);
});

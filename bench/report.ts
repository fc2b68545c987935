// How quick the report is in Chromium, beside the time that the browser takes to parse the same data.
// Usage: tsx bench/report.ts RESULT.json CHROMIUM
// The result needs groups, so make it with --by.

import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { formatHtml, readResult } from "../src/index.js";

const [path = "result.json", executablePath] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "kpa-report-"));
const file = join(folder, "report.html");
writeFileSync(file, formatHtml(await readResult(path)));
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();

const times = new Map<string, number>();
async function time(label: string, act: () => Promise<unknown>, shows: string): Promise<void> {
  const start = performance.now();
  await act();
  await page.locator(shows).first().waitFor();
  times.set(label, performance.now() - start);
}
await time("Open", () => page.goto(pathToFileURL(file).href), "figure svg");
await time("Show a key point's responses", () => page.locator("button.row").first().click(), ".panel mark");
await time(
  "Filter by a group",
  () => page.locator("select").first().selectOption({ index: 1 }),
  ".filtered:not(:empty)",
);
await time("Search, with its pause for typing", () => page.locator("input[type=search]").fill("the"), ".found");
const parsing = await page.evaluate<number>(
  "{ const start = performance.now(); JSON.parse(document.getElementById('data').textContent); performance.now() - start }",
);

console.log(`${(statSync(file).size / 1e6).toFixed(0)} MB, parsed in ${parsing.toFixed(0)} ms`);
for (const [label, taken] of times)
  console.log(`${label}: ${taken.toFixed(0)} ms, ${(taken / parsing).toFixed(1)} times`);
await browser.close();
rmSync(folder, { recursive: true });

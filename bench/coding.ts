// How soon the app's counts follow ten newly coded responses, in Chromium. It fails if that takes over two seconds.
// Usage: npm run build && tsx bench/coding.ts RESPONSES CODEBOOK CHROMIUM [FOLDER]
// The analysis takes minutes. It is kept in FOLDER, and a later run starts from it with its edits undone.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "playwright-core";
import type { Listing, State } from "../src/apps/server/schemas.js";
import { sum } from "../src/core/collections.js";
import { inScratchFolder, MACHINE } from "./whole-process.js";

const [BATCH, BATCHES, LIMIT_SECONDS] = [10, 5, 2];
const [responses, codebook, executablePath, kept] = process.argv.slice(2);
if (!responses || !codebook) throw new Error("Give a file of responses and a codebook.");

const TICKS = process.platform === "linux" ? Number(execFileSync("getconf", ["CLK_TCK"])) : Number.NaN;

/** The processor time of every process below this one: the server, its tasks and the browser. NaN except on Linux. */
function processorSeconds(): number {
  const processes = (Number.isNaN(TICKS) ? [] : readdirSync("/proc")).flatMap((id) => {
    try {
      const fields = readFileSync(`/proc/${Number(id)}/stat`, "utf8")
        .split(") ")
        .at(-1)!
        .split(" ")
        .map(Number);
      return [{ id: Number(id), parent: fields[1]!, ticks: fields[11]! + fields[12]! }];
    } catch {
      // It is not a process, or has just ended.
      return [];
    }
  });
  const below = (above: number): number =>
    sum(processes.filter(({ parent }) => parent === above).map(({ id, ticks }) => ticks + below(id)));
  return below(process.pid) / TICKS;
}

async function timed(work: () => Promise<unknown>): Promise<{ seconds: number; text: string }> {
  const [processor, start] = [processorSeconds(), performance.now()];
  await work();
  const seconds = (performance.now() - start) / 1000;
  return { seconds, text: `${seconds.toFixed(2)} s (processor ${(processorSeconds() - processor).toFixed(2)} s)` };
}

/** Returns the id of an analysed project with no edits. */
async function prepare(url: string): Promise<string> {
  const ask = async <Answer = State>(method: string, path: string, body?: Buffer | string): Promise<Answer> => {
    const type = typeof body === "string" ? "application/json" : "application/octet-stream";
    const answer = await fetch(`${url}api/projects${path}`, { method, body, headers: { "Content-Type": type } });
    if (!answer.ok) throw new Error(await answer.text());
    return answer.json() as Answer;
  };
  const named = (file: string): string => `?name=${encodeURIComponent(basename(file))}`;
  const earlier = (await ask<Listing>("GET", "")).find(
    ({ name, analysed }) => analysed && name === basename(responses!),
  );
  const id = earlier?.id ?? (await ask<State>("POST", named(responses!), readFileSync(responses!))).id;
  if (!earlier) {
    await ask("PUT", `/${id}/codebook${named(codebook!)}`, readFileSync(codebook!));
    await ask("POST", `/${id}/analysis`, "{}");
  }
  let state = await ask("GET", `/${id}`);
  for (; state.running; state = await ask("GET", `/${id}`)) await sleep(1000);
  if (state.problem) throw new Error(state.problem);
  for (const _ of state.edits) await ask("DELETE", `/${id}/edits/last`);
  return id;
}

/** Responses are coded with no pause, so the tenth may find the count for the ninth still running. */
async function codeBatches(page: Page): Promise<number> {
  // Playwright's own waits look only every half second.
  const until = (condition: string): Promise<unknown> =>
    page.evaluate(`new Promise(function look(done) { ${condition} ? done() : setTimeout(look, 10, done); })`);
  const ready = (): Promise<unknown> => until('document.querySelector("dialog input:focus")');
  const shows = (coded: number, isCounted: boolean): Promise<unknown> =>
    until(
      `document.querySelector("dialog aside${isCounted ? "[aria-busy=false]" : ""} strong")?.textContent.startsWith("${coded} ")`,
    );
  const counts = (): Promise<string[]> => page.locator("dialog tbody td:first-of-type").allTextContents();
  await page.getByRole("button", { name: "Code responses" }).click();
  console.log(`Opening the first response: ${(await timed(ready)).text}`);
  let slowest = 0;
  for (let coded = 1, before = await counts(); coded <= BATCH * BATCHES; coded++) {
    await ready();
    // Every other response is corrected.
    if (coded % 2 === 0) await page.keyboard.type(`${1 + (coded % 5)}\n`);
    const confirm = (isCounted: boolean) => page.keyboard.press("Enter").then(() => shows(coded, isCounted));
    if (coded % BATCH > 0) {
      await confirm(false);
      continue;
    }
    const [counting, choosing, after] = [await timed(() => confirm(true)), await timed(ready), await counts()];
    const moved = after.filter((count, at) => count !== before[at]).length;
    if (moved === 0) throw new Error("The coding changed no count.");
    console.log(`${coded} coded: ${moved} counts changed in ${counting.text}; the next ten came in ${choosing.text}`);
    [slowest, before] = [Math.max(slowest, counting.seconds), after];
  }
  return slowest;
}

await inScratchFolder(async (scratch) => {
  const server = spawn(process.execPath, ["dist/apps/cli/main.js", "serve", "--port", "0", "--dir", kept ?? scratch]);
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  try {
    const url = String(await once(server.stdout, "data")).trim();
    const id = await prepare(url);
    const page = await browser.newPage();
    page.setDefaultTimeout(0);
    await page.goto(`${url}#/${id}`);
    console.log(`${await page.locator(".summary").first().textContent()} On ${MACHINE}.`);
    const failed = page
      .getByRole("alert")
      .first()
      .textContent()
      .then((problem) => Promise.reject(new Error(problem!)));
    if ((await Promise.race([codeBatches(page), failed])) > LIMIT_SECONDS) process.exitCode = 1;
  } finally {
    await browser.close();
    server.kill();
  }
});

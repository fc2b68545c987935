// The system's Chromium, or with KPA_BROWSER=firefox its Firefox, with a watch on everything that a page must not do.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, firefox, type Locator, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

export const IS_FIREFOX = process.env.KPA_BROWSER === "firefox";
const [variable, ...programs] = IS_FIREFOX
  ? ["KPA_FIREFOX", "firefox-esr", "firefox"]
  : ["KPA_CHROMIUM", "chromium", "chromium-browser", "google-chrome"];

const executablePath =
  process.env[variable] ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => programs.map((name) => join(folder, name)))
    .find(existsSync);

export const NO_BROWSER = executablePath === undefined;
if (NO_BROWSER) {
  const reason = `${programs[0]} is not on the PATH or in ${variable}.`;
  if (process.env.KPA_TEST_BROWSER === "required") throw new Error(reason);
  process.stderr.write(`Skipped the tests in a browser, because ${reason}\n`);
}

let downloadsPath: string | undefined;

/**
 * The channel drives an ordinary Firefox through WebDriver BiDi. Without it, Playwright needs a build of its own.
 * playwright-core is pinned, since from 1.65 it sends emulation.setMediaFeaturesOverride, which Firefox ESR 153 lacks.
 */
function launch(): Promise<Browser> {
  if (!IS_FIREFOX) return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  downloadsPath = mkdtempSync(join(tmpdir(), "kpa-downloads-"));
  return firefox.launch({ executablePath, channel: "moz-firefox", downloadsPath });
}

/** For `expect.poll`, whose own limit of a second is too short on a busy machine. */
export const WAIT = { timeout: 120_000 };

let browser: Browser | undefined;
afterAll(async () => {
  await browser?.close();
  if (downloadsPath) rmSync(downloadsPath, { recursive: true });
});

/** `faults` collects console errors, dialogs, and requests for anything but the page and its own server. */
export async function openPage(url: string, options: BrowserContextOptions = {}) {
  browser ??= await launch();
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const faults: string[] = [];
  const own = url.split("#")[0]!;
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  context.on(
    "request",
    (request) =>
      request
        .url()
        .replace(/^blob:/, "")
        .startsWith(own) || faults.push(request.url()),
  );
  await page.goto(url);
  return { page, faults };
}

/** The file that a click saves. Firefox reports no download of a blob, so its folder is watched instead. */
export async function savedBy(control: Locator): Promise<Buffer> {
  if (!IS_FIREFOX) {
    const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
    return readFileSync(await download.path());
  }
  const before = readdirSync(downloadsPath);
  const saved = () => {
    const names = readdirSync(downloadsPath).filter((name) => !before.includes(name));
    const isWhole = names.length === 1 && !names[0].endsWith(".part");
    return isWhole ? readFileSync(join(downloadsPath, names[0])) : Buffer.alloc(0);
  };
  await control.click();
  await expect.poll(() => saved().length, { timeout: 120_000 }).toBeGreaterThan(0);
  return saved();
}

export async function expectAccessible(page: Page) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  expect(passes.length).toBeGreaterThan(5);
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

/** Gives a CSV file to the one file input within. */
export const upload = (within: Page | Locator, text: string, name = "a.csv") =>
  within.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

/** Waits until the app has saved its edits, and has counted the themes. */
export const idle = (page: Page) =>
  page
    .locator(".toolbar [role=status] span")
    .getByText(/^(Saved|The last change was not saved)(\. New wordings.*)?$/)
    .waitFor();

export const bar = (page: Page, text: string | RegExp) =>
  page.locator("button.row").filter({ has: page.locator(".text", { hasText: text }) });

/** Each bar's wording and count, from the top. */
export const bars = (page: Page): Promise<[string, number][]> =>
  page
    .locator("button.row")
    .evaluateAll((rows) =>
      rows.map((row) => [
        row.querySelector(".text").textContent,
        Number(row.querySelector(".count").textContent.replace(",", "")),
      ]),
    );

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openWorkbook } from "../../../src/input/workbook/index.js";
import { bar, button, expectAccessible, idle, NO_BROWSER, openPage, upload } from "../../support/browser.js";
import { qualtricsExport } from "../../support/qualtrics.js";
import { LIBRARY, RENT, ROADS } from "../../support/responses.js";
import { scratchFolder, startServer } from "../../support/server.js";

const [AREA, WORRY, CHANGE] = ["Where do you live?", "What worries you most?", "And what should change?"];
const REWORDED = "And what should the council change?";
const ANSWERS = [...RENT, ...ROADS].map((text, at) => [
  at % 2 ? "North" : "South",
  text,
  LIBRARY[at] ?? ROADS[at - 11] ?? "",
]);

test.skipIf(NO_BROWSER)("a Qualtrics export with two open questions, and next year's with one reworded", async () => {
  const server = await startServer(scratchFolder(), ["--model", "fast", "--threads", "1"]);
  const { page, faults } = await openPage(server.link);
  const question = (name: string) => page.getByRole("region", { name, exact: true });
  const download = async (name: string) => {
    await button(page, "Export").click();
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
    await page.keyboard.press("Escape");
    return readFileSync(await file.path());
  };

  await upload(page, qualtricsExport(AREA, [WORRY, CHANGE], ANSWERS), "2025.csv");
  await page.getByText("13 responses, 3 skipped (blank), 1 skipped (survey preview or test)").waitFor();
  expect(await page.locator("th.chosen").allTextContents()).toEqual([WORRY, CHANGE]);
  const isInView = (own: Element) =>
    own.getBoundingClientRect().right <= own.closest(".scroll").getBoundingClientRect().right + 1;
  await expect.poll(() => page.locator("th.chosen").first().evaluate(isInView)).toBe(true);
  await page.getByLabel("Compare groups by").selectOption(AREA);
  await page.getByLabel("Themes (0 for none)").fill("2");
  await page.getByLabel("Key points").fill("2");
  await button(page, "Analyse").click();
  await question(CHANGE).waitFor();
  expect(await page.locator(".topic > h2").allTextContents()).toEqual([WORRY, CHANGE]);

  // An edit of the second question leaves the first alone.
  const before = await question(WORRY).locator("button.row").allTextContents();
  await button(question(CHANGE), "Add a theme").click();
  await page.keyboard.type("Evenings");
  await page.keyboard.press("Enter");
  await bar(page, "Evenings").waitFor();
  await page.getByRole("searchbox").fill(LIBRARY[6]);
  await button(question(CHANGE), "Change its themes…").click();
  await page.getByRole("checkbox", { name: "Evenings" }).check();
  await button(page, "Confirm").click();
  await button(page, "Undo coding").waitFor();
  await idle(page);
  expect(await question(WORRY).locator("button.row").allTextContents()).toEqual(before);
  await expectAccessible(page);

  const count = Number(await bar(page, "Evenings").locator(".count").textContent());
  const sheet = openWorkbook(await download("Workbook")).read(1);
  const header = sheet.find((row) => row.some((cell) => cell?.includes("Evenings")));
  const marked = sheet.filter((row) => row[header.findIndex((cell) => cell?.includes("Evenings"))] === "1");
  expect(marked).toHaveLength(count);
  expect(marked).toContainEqual(expect.arrayContaining([...ANSWERS[6], "192.0.2.1"]));

  await button(page, "Add next year's file…").click();
  await upload(page.getByRole("dialog"), qualtricsExport(AREA, [WORRY, REWORDED], ANSWERS.slice(4)), "2026.csv");
  await page.getByText("A question's wording is new.").waitFor();
  expect(await button(page, "Count this wave").isDisabled()).toBe(true);
  await page.getByLabel("Name of the earlier wave").fill("2025");
  await page.getByLabel("Name of this wave").fill("2026");
  await page.getByLabel(`The earlier question for “${REWORDED}”`).selectOption(CHANGE);
  await expectAccessible(page);
  await button(page, "Count this wave").click();
  await question(REWORDED).getByText("These figures are of 2025 and 2026 together.").waitFor();
  expect(await question(REWORDED).locator(".groups thead").first().textContent()).toMatch(/2025.*2026/);

  const [, topic] = JSON.parse(String(await download("JSON"))).topics;
  const { groups, matches } = topic.themes.find(({ label }) => label === "Evenings");
  expect(topic.groups.slice(0, 2).map(({ value, size }) => [value, size])).toEqual([
    ["2025", 13],
    ["2026", 9],
  ]);
  expect(groups[0].count).toBe(count);
  // The coded text is in both waves.
  expect(matches.filter(({ accepted }) => accepted)).toHaveLength(2);
  const summary = openWorkbook(await download("Workbook")).read(0);
  expect(summary.find(([label]) => label === "Evenings")[1]).toBe(String(groups[1].count));
  expect(faults).toEqual([]);
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { addShares } from "../../../src/assign/groups/shares.js";
import { formatHtml, type Result } from "../../../src/index.js";
import { groupedResult, resultWith, sampleResult, USERS_TEXTS } from "../../report/sample.js";
import { bar, bars, expectAccessible, NO_BROWSER, openPage } from "../../support/browser.js";
import { scratchFolder } from "../../support/server.js";

function open(result: Result, { publish = false, ...browser } = {}) {
  const path = join(scratchFolder(), "report.html");
  writeFileSync(path, formatHtml(result, { publish }));
  return openPage(pathToFileURL(path).href, browser);
}

describe.skipIf(NO_BROWSER)("the report", () => {
  test("opens a key point by keyboard, marks the span, searches, and lists what was left", async () => {
    const { page, faults } = await open(sampleResult());
    expect(await bars(page)).toEqual([
      ["Fix the traffic", 2],
      ["Time the lights", 1],
      ["Lower the rent", 1],
      ["No key point matched", 1],
    ]);
    await bar(page, "Lower the rent").press("Enter");
    expect(await page.locator(".panel mark").textContent()).toBe("Lower the rent.");
    await bar(page, "No key point").click();
    await page.getByText("nearest to “Lower the rent”").waitFor();
    await page.getByText("1 row skipped", { exact: true }).click();
    await page.getByText("Row 3 · id b · non-answer").waitFor();
    await page.getByLabel("Search the responses").fill("TRAFFIC.");
    await page.getByText("1 response with “TRAFFIC.”").waitFor();
    expect(faults).toEqual([]);
  });

  test("lists the responses that a reviewer rejected", async () => {
    const result = sampleResult();
    result.topics[0]!.keyPoints[1]!.rejected = ["c", "d"];
    const { page, faults } = await open(result);
    await bar(page, "Lower the rent").click();
    await page.getByText("2 rejected, and not counted").click();
    expect(await page.getByText("rejected in review").count()).toBe(2);
    expect(faults).toEqual([]);
  });

  test.each([false, true])("a filter recomputes the shares (published: %s)", async (publish) => {
    const { page, faults } = await open(groupedResult({ North: [30, 24], South: [50, 6] }), { publish });
    expect(await bar(page, "More buses").locator(".share").textContent()).toBe("37.5%");
    await page.getByLabel("district", { exact: true }).selectOption({ label: "North" });
    await page.getByText("Showing the 30 responses where district is North").waitFor();
    expect(await bar(page, "More buses").locator(".share").textContent()).toBe("80.0%");
    await page.locator("figure svg").getByText("80.0% ▲").waitFor();
    expect(faults).toEqual([]);
  });

  test.each(["light", "dark"])("fits a phone and is accessible in the %s theme", async (colorScheme) => {
    const { page } = await open(groupedResult({ North: [10, 8], South: [30, 3] }), {
      colorScheme,
      viewport: { width: 360, height: 700 },
    });
    await bar(page, "More buses").click();
    await page.locator("figure svg").waitFor();
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect((await background()) === "rgb(255, 255, 255)").toBe(colorScheme === "light");
    await page.getByRole("button", { name: /theme/ }).click();
    expect((await background()) === "rgb(255, 255, 255)").toBe(colorScheme === "dark");
  });

  test.each(USERS_TEXTS)("%j stays text", async (text) => {
    const result = resultWith(text);
    result.topics[0] = addShares(result.topics[0]!, [text]);
    const { page, faults } = await open(result);
    await page.locator("button.row").first().click();
    await page.locator("figure svg").waitFor();
    expect((await bars(page))[0]![0]).toBe(text);
    expect(await page.locator("blockquote").first().textContent()).toBe(text.replace("\x1B", "␛"));
    expect(await page.locator("script, img").count()).toBe(2);
    expect(faults).toEqual([]);
  });
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { addShares } from "../../../src/assign/groups/shares.js";
import type { Result } from "../../../src/core/result.js";
import { formatHtml } from "../../../src/report/html.js";
import { withFilter } from "../../../src/report/summary.js";
import {
  groupedResult,
  resultWith,
  sampleResult,
  several,
  themedResult,
  USERS_TEXTS,
  wavesResult,
} from "../../report/sample.js";
import { bar, bars, expectAccessible, IS_FIREFOX, NO_BROWSER, openPage, savedBy } from "../../support/browser.js";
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

  // Firefox can't be told which theme the system prefers.
  test.each(IS_FIREFOX ? ["light"] : ["light", "dark"])(
    "fits a phone and is accessible in the %s theme",
    async (colorScheme) => {
      const { page } = await open(groupedResult({ North: [10, 8], South: [30, 3] }), {
        colorScheme,
        viewport: { width: 360, height: 700 },
      });
      await bar(page, "More buses").click();
      await page.locator("figure svg").waitFor();
      await expectAccessible(page);
      expect(
        await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
      ).toBe(0);
      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      expect((await background()) === "rgb(255, 255, 255)").toBe(colorScheme === "light");
      await page.getByRole("button", { name: /theme/ }).click();
      expect((await background()) === "rgb(255, 255, 255)").toBe(colorScheme === "dark");
    },
  );

  test("opens with the themes and what differs, and says which shares are weighted and which rows count", async () => {
    const { page, faults } = await open(withFilter(wavesResult(true), ["site=North"]));
    expect(await page.locator(".topic").innerText()).toMatch(
      /Only the rows where site is North.*Weighted share \(unweighted count\).*Praise.*What differs most.*Transport: up from 16\.7% in 2016 to 86\.2% in 2017\. p <0\.001, unadjusted <0\.001.*Shares are weighted.*Themes and key points/s,
    );
    expect(await bar(page, "Rent").innerText()).toMatch(/complaints 19.*unweighted share 31\.7%.*19\s+21\.6%/s);
    const rows = await page.locator(".shares tr").allInnerTexts();
    expect(rows.slice(0, 5).map((row) => row.replace(/\s+/g, " ").trim())).toEqual([
      "Weighted share Total 2016 2017 Change, 2016 to 2017 (points)",
      "Unweighted base 60 30 30",
      "Weighted base 88 30 58",
      "Effective base 45 30 24",
      "Transport 62.5% 27 16.7% ▼ 5 86.2% ▲ 22 +69.5 ▲",
    ]);
    await expectAccessible(page);
    expect(faults).toEqual([]);
  });

  test("saves a chart as SVG and as PNG", async () => {
    const { page, faults } = await open(wavesResult());
    const save = (name: string) => savedBy(page.getByRole("button", { name }).first());
    const svg = String(await save("SVG"));
    expect(svg).toMatch(/^<svg [^>]*xmlns=.*What should change\?.*Transport.*45\.0% \(27\)/s);
    expect(svg).not.toMatch(/(?:fill|stroke)="var\(/);
    const png = await save("PNG");
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1800]);
    expect(faults).toEqual([]);
  });

  test("finds words however their marks, case, width and apostrophes are written", async () => {
    const searches = { مدرسة: "مَدْرَسَة", strasse: "Straße", bus: "ＢＵＳ", "don't": "don’t" };
    const { page } = await open(
      themedResult(Object.values(searches).map((word) => ({ text: `1 ${word} 2`, codes: [] }))),
    );
    for (const [typed, written] of Object.entries(searches)) {
      await page.getByLabel("Search the responses").fill(typed);
      await page.getByText(`1 response with “${typed}”`).waitFor();
      expect(await page.locator(".found mark").textContent()).toBe(written);
    }
  });

  test("draws long Chinese labels whole, and an interval that reaches the end of the axis", async () => {
    const name = "臺北市及新北市的各個行政區還有鄰近的基隆市與桃園市";
    const { page } = await open(groupedResult({ [name]: [12, 12], 高雄市: [30, 3] }), {
      viewport: { width: 360, height: 700 },
    });
    const chart = page.locator("figure svg");
    expect((await chart.textContent()).replace(/\s/g, "")).toContain(name);
    const { outside, overlap } = await chart.evaluate((svg) => {
      const frame = svg.getBoundingClientRect();
      const boxes = (selector) => [...svg.querySelectorAll(selector)].map((own) => own.getBoundingClientRect());
      const marks = boxes("[aria-label=rule] line, circle");
      const texts = boxes("[aria-label=text] text");
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return {
        outside: [...marks, ...texts].map(
          (box) => box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom,
        ),
        overlap: marks.some((mark) => texts.some((text) => meet(mark, text))),
      };
    });
    expect([outside, overlap]).toEqual([Array(9).fill(false), false]);
  });

  test("prints every column of a wide comparison, and says how many responses it leaves out", async () => {
    const wards = Array.from({ length: 20 }, (_, at) => `Ward ${at + 1}`);
    // The width of A4 within its margins.
    const { page } = await open(groupedResult(Object.fromEntries(wards.map((ward) => [ward, [6, 3]]))), {
      viewport: { width: 718, height: 1000 },
    });
    await bar(page, "More buses").click();
    // Firefox can't be told to emulate print, so the rules for it are switched on here.
    await page.evaluate(() => {
      for (const rule of document.styleSheets[0].cssRules)
        if (rule.media?.mediaText === "print") rule.media.mediaText = "all";
    });
    const headings = await page
      .locator("thead th:visible")
      .evaluateAll((all) =>
        all.filter((own) => own.getBoundingClientRect().right <= 718).map((own) => own.textContent),
      );
    expect(headings.filter((text) => text.startsWith("Ward"))).toEqual(wards);
    expect(await page.getByText("And 50 more, not printed.").isVisible()).toBe(true);
  });

  test.each([false, true])("names each side of a debate (published: %s)", async (publish) => {
    const result = themedResult([
      ...several(12, { stance: "pro", fields: { age: "Young" }, codes: ["kp1"] }),
      ...several(8, { stance: "con", fields: { age: "Old" }, codes: ["kp3"] }),
    ]);
    const [topic] = result.topics;
    topic.themes = undefined;
    for (const point of topic.keyPoints) point.stance = point.id === "kp3" ? "con" : "pro";
    const { page } = await open(result, { publish });
    expect(await page.locator(".chart").innerText()).toMatch(
      /For 12 responses.*More buses.*Against 8 responses.*trees/s,
    );
    expect(await page.locator(".shares").innerText()).toMatch(/For.*More buses.*Against.*trees/s);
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

import { readFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { openWorkbook } from "../../../src/input/workbook/index.js";
import { bar, bars, button, expectAccessible, NO_BROWSER, openPage, upload, WAIT } from "../../support/browser.js";
import { scratchFolder, startServer } from "../../support/server.js";

// Model-written answers: 6 on rent, 5 on buses, 4 on trees and 3 on dogs.
const ANSWERS = [
  [
    "The rent is too high",
    "Rent is far too high here",
    "Rents in this town are too high",
    "My rent is too high",
    "Rent is too expensive",
    "The rent is much too high",
  ],
  [
    "We need more buses",
    "The town needs more buses",
    "There should be more buses",
    "More buses please",
    "Run more buses",
  ],
  ["Plant more trees", "We need more trees", "Please plant more trees", "The council should plant more trees"],
  ["Dogs should be kept on a lead", "Keep dogs on a lead", "Dogs must be on a lead"],
].flat();
const FILE = stringify([
  ["id", "district", "What should change?"],
  ...[...ANSWERS, "N/A"].map((text, at) => [`00${at}`, at % 2 ? "North" : "South", text]),
]);

test.skipIf(NO_BROWSER)("from an upload, through a review and an audit, to the workbook", async () => {
  const server = await startServer(scratchFolder(), ["--token", "a-token-for-this-test"]);
  const { page, faults } = await openPage(server.link);
  const counts = () => expect.poll(async () => (await bars(page)).map(([, count]) => count), WAIT);
  await expectAccessible(page);

  await upload(page, FILE, "town.csv");
  await page.getByText("18 responses, 1 skipped (non-answer)").waitFor();
  await page.getByLabel("Compare groups by").selectOption({ label: "district" });
  await page.getByLabel("Themes (0 for none)").fill("0");
  await page.getByLabel("Key points").fill("4");
  await expectAccessible(page);
  await button(page, "Analyse").click();
  await button(page, "Cancel").click();
  await button(page, "Cancel the run").click();
  await button(page, "Analyse").click();
  await counts().toEqual([6, 5, 4, 3, 0]);
  await bar(page, /dogs/i).click();
  await button(page, "Delete").click();
  await counts().toEqual([6, 5, 4, 3]);

  await bar(page, /trees/).click();
  await button(page, "Merge into…").click();
  await page.getByLabel("Into").selectOption({ index: 1 });
  await expectAccessible(page);
  await button(page, "Merge").click();
  await counts().toEqual([9, 6, 3]);
  await page.locator("button.row:focus").waitFor();

  await bar(page, /rent/i).click();
  await page
    .locator(".responses li", { hasText: "My rent is too high" })
    .getByRole("button", { name: "Reject" })
    .dblclick({ delay: 150 });
  await counts().toEqual([9, 5, 4]);
  await button(page, "Delete").click();
  await counts().toEqual([9, 9]);
  await button(page, "Undo deletion").click();
  await counts().toEqual([9, 5, 4]);

  await button(page, "Add a key point").click();
  await page.keyboard.type("Dogs should stay on a lead");
  await page.keyboard.press("Enter");
  await page.getByText("New wordings are not counted yet").waitFor();
  await button(page, "Count again").click();
  await counts().toEqual([9, 5, 3, 1]);

  await button(page, "Audit the key points").click();
  const judged = await page.locator("dialog blockquote").textContent();
  await page
    .getByRole("checkbox", { name: /rent/i.test(judged) ? /rent/i : /dogs/i.test(judged) ? /dogs/i : /buses/ })
    .check();
  await expectAccessible(page);
  await button(page, "Save, and next").dblclick({ delay: 150 });
  await page.getByText("1 judged").waitFor();
  await page.keyboard.press("Escape");

  await page.reload();
  await counts().toEqual([9, 5, 3, 1]);
  await page.getByText("A reviewer judged a random sample of 1 response.").waitFor();
  await bar(page, /rent/i).click();
  await expectAccessible(page);
  await button(page, "Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Workbook").click()]);
  expect(download.suggestedFilename()).toBe("town-result.xlsx");

  const book = openWorkbook(readFileSync(await download.path()));
  expect(book.sheets.map(({ name }) => name).slice(0, 4)).toEqual(["Summary", "Responses", "Matches", "Groups"]);
  const summary = book.read(0).filter((row) => row[2]?.endsWith("%"));
  expect(summary.map((row) => [row[1], row[6] ?? ""])).toEqual([
    ["9", expect.stringMatching(/^merged with .*trees/)],
    ["5", "1 rejected"],
    ["3", "added"],
    ["1", ""],
  ]);
  const [, ...rows] = book.read(1);
  expect([4, 5, 6].map((column) => rows.filter((row) => row[column] === "1").length)).toEqual([9, 5, 3]);
  expect(rows[3]).toEqual(["003", "North", "My rent is too high", "unmatched; rejected from kp1", "0", "0", "0"]);
  expect(faults).toEqual([]);
});

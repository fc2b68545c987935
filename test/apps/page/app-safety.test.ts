// The app keeps the analyst's work, and says what became of it.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { inPageTerms } from "../../../src/apps/page/app/page-terms.js";
import { describeAudit } from "../../../src/report/summary.js";
import { sampleResult } from "../../report/sample.js";
import { bar, bars, button, expectAccessible, NO_BROWSER, openPage, upload, WAIT } from "../../support/browser.js";
import { saveProject } from "../../support/projects.js";
import { scratchFolder, startServer } from "../../support/server.js";

/** Loaded into the server, this fails to write any file that holds a rejection. */
const FULL_DISK = `data:text/javascript,${encodeURIComponent(`
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  const write = fs.writeFileSync;
  fs.writeFileSync = (path, content, options) => {
    if (content.includes('"type":"reject"')) throw Object.assign(new Error("full"), { code: "ENOSPC" });
    return write(path, content, options);
  };
  syncBuiltinESMExports();`)}`;

test.each([
  [
    'No column holds free text. Name one with --text-column: "a --by b".',
    'No column holds free text. Name one with “Columns to analyse”: "a --by b".',
  ],
  ["Skipping 3 (--keep-moderated counts them).", "Skipping 3."],
  ["This is a result. To reuse it, give it to --key-points.", "This is a result."],
  ["Settle it with --header-rows 2 or 1.", "Settle it with “Rows in the header” 2 or 1."],
])("%j is put in the page's terms", (message, shown) => expect(inPageTerms(message)).toBe(shown));

describe.skipIf(NO_BROWSER)("in a browser", () => {
  test("a failed save, renaming, undo and redo, and an audit with a slip", async () => {
    const dir = scratchFolder();
    const id = saveProject(dir, sampleResult());
    const server = await startServer(dir, [], ["--import", FULL_DISK]);
    const { page } = await openPage(`${server.link}#/${id}`);
    const shown = () => expect.poll(async () => (await bars(page)).slice(0, -1), WAIT);

    await bar(page, "Lower the rent").click();
    await button(page, "Reject").click();
    await page.getByRole("alert").getByText("the disk is full").waitFor();
    expect(await page.locator(".toolbar [role=status]").textContent()).toContain("The last change was not saved");

    await button(page, "Rename").click();
    await page.getByRole("dialog").getByRole("textbox").fill("Housing costs");
    await page.keyboard.press("Enter");
    await button(page, "Undo renaming").waitFor();
    expect(await page.locator(".toolbar [role=status]").textContent()).toBe("town.txt Saved");
    await button(page, "Delete").click();
    await shown().toHaveLength(2);
    await button(page, "Undo deletion").dblclick({ delay: 150 });
    await shown().toHaveLength(3);
    expect((await server.ask("GET", `/${id}`)).edits).toMatchObject([{ type: "label", label: "Housing costs" }]);
    await page.reload();
    await button(page, "Redo deletion").click();
    await shown().toHaveLength(2);

    await button(page, "Audit the key points").click();
    const first = await page.locator("dialog blockquote").textContent();
    await page.getByRole("checkbox").first().check();
    await button(page, "Save, and next").click();
    await page.getByText("1 judged").waitFor();
    await button(page, "Back").click();
    expect(await page.locator("dialog blockquote").textContent()).toBe(first);
    expect(await page.getByRole("checkbox").first().isChecked()).toBe(true);
    await page.getByRole("checkbox").first().uncheck();
    await button(page, "None of these, and next").click();
    await page.getByText("1 judged.").waitFor();
    await button(page, "Finish").click();
    await page
      .getByRole("dialog")
      .getByText(/random sample of 1 response.*Recall is not known yet/)
      .waitFor();
    await expectAccessible(page);
  });

  test("a file with no text, columns after a reload, each project's state, and deletion", async () => {
    const dir = scratchFolder();
    const warned = { ...sampleResult(), warnings: ["Many responses are not in English. Use --model multilingual."] };
    const ready = saveProject(dir, warned);
    const damaged = saveProject(dir, sampleResult(), {
      name: "b.txt",
      edits: [{ type: "delete", topic: 0, keyPointId: "kp1" }],
    });
    const server = await startServer(dir);
    const { page } = await openPage(server.link, { viewport: { width: 900, height: 400 } });

    await upload(page, "age,score\n31,4\n45,2\n52,5\n");
    const alert = page.getByRole("alert");
    await alert.getByText("No column holds free text").waitFor();
    expect(await alert.textContent()).not.toContain("--");
    await expect
      .poll(
        () =>
          alert.evaluate(
            (own) => own.getBoundingClientRect().top >= 0 && own.getBoundingClientRect().bottom <= innerHeight + 1,
          ),
        WAIT,
      )
      .toBe(true);
    await page.getByRole("checkbox", { name: /^score/ }).check();
    await page.getByLabel("Compare groups by").selectOption({ label: "age" });
    await expect.poll(async () => (await server.ask("GET", ""))[0].settings.by, WAIT).toEqual(["age"]);
    await page.reload();
    expect(await page.getByRole("checkbox", { name: /^score/ }).isChecked()).toBe(true);
    expect(await page.getByLabel("Compare groups by").locator("option:checked").textContent()).toBe("age");

    await page.getByRole("link", { name: "All files" }).click();
    await expect
      .poll(async () => (await page.locator(".projects strong").allTextContents()).sort(), WAIT)
      .toEqual(["In review, 1 edit", "Not analysed yet", "Ready to review"]);
    await button(page, "Delete b.txt").click();
    await page.keyboard.press("Escape");
    writeFileSync(join(dir, damaged, "draft.json"), "{}");
    await page.getByRole("link", { name: "b.txt" }).click();
    await alert.getByText("draft.json is damaged").waitFor();
    await page.goBack();
    await button(page, "Delete b.txt").click();
    await button(page, "Delete for good").click();
    await expect.poll(() => existsSync(join(dir, damaged)), WAIT).toBe(false);

    // The analysis itself is held back, to spare the download.
    await page.route("**/analysis", (route) => route.abort());
    await page.goto(`${server.link}#/${ready}`);
    await page.getByRole("status").getByText("Use the multilingual model.").waitFor();
    const [request] = await Promise.all([
      page.waitForRequest("**/analysis"),
      button(page, "Analyse again with the multilingual model").click(),
    ]);
    expect([request.url().includes(ready), request.postDataJSON()]).toEqual([false, { model: "multilingual" }]);
  });

  test("an upload in another language is offered the multilingual model", async () => {
    const server = await startServer(scratchFolder());
    const { page } = await openPage(server.link);
    const answers = ["Die Mieten sind viel zu hoch", "Wir brauchen mehr Busse am Abend", "Bitte pflanzt mehr Bäume"];
    await upload(page, ["id,text", ...answers.map((text, at) => `${at},${text}`)].join("\n"));
    await page.getByText(/not in English \(German/).waitFor();
    await expectAccessible(page);
    await button(page, "Use the multilingual model").click();
    expect(await page.getByLabel("Model").locator("option:checked").textContent()).toBe("Multilingual");
    await expect.poll(async () => (await server.ask("GET", ""))[0].settings, WAIT).toEqual({ model: "multilingual" });
    const [{ id, settings }] = await server.ask("GET", "");
    expect(await server.ask("POST", `/${id}/languages`, settings)).toEqual({ warning: null });
  });

  test("a project of the released version shows its edits and its audit, and they can be undone", async () => {
    const dir = scratchFolder();
    cpSync("test/fixtures/projects-v1", dir, { recursive: true });
    const [then] = JSON.parse(readFileSync("test/fixtures/released/reviewed.json", "utf8")).topics;
    const { page, faults } = await openPage((await startServer(dir)).link);
    await page.locator(".projects li", { hasText: "In review, 8 edits" }).getByRole("link").click();
    const audit = page.getByText(describeAudit(then.audit));
    await audit.waitFor();
    expect((await bars(page)).slice(0, -1).sort()).toEqual(
      then.keyPoints.map(({ text, count }) => [text, count]).sort(),
    );
    await button(page, "Undo judgement").click();
    await audit.waitFor({ state: "detached" });
    await button(page, "Redo judgement").click();
    await audit.waitFor();
    expect(faults).toEqual([]);
  });
});

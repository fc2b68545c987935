// Coding in the app, from a codebook to counts that follow. Nothing here depends on what the model suggests.
import { expect, test } from "vitest";
import { auditOrder } from "../../../src/review/audit.js";
import { bars, button, expectAccessible, idle, NO_BROWSER, openPage, upload } from "../../support/browser.js";
import { LIBRARY, RENT, ROADS, THREE_POINTS } from "../../support/responses.js";
import { scratchFolder, startServer } from "../../support/server.js";

// The labels say nothing, so the right counts can only come from the coding.
const CODES = { Amber: ROADS, Beryl: RENT, Coral: LIBRARY };
const CODEBOOK = `label\n${Object.keys(CODES).join("\n")}`;
const codeOf = (text: string) => Object.keys(CODES).find((label) => CODES[label].includes(text));

test.skipIf(NO_BROWSER)(
  "responses are coded by keyboard, the counts follow, and the audit's are kept apart",
  async () => {
    const server = await startServer(scratchFolder(), ["--model", "fast", "--threads", "1"]);
    const { page, faults } = await openPage(server.link);
    await upload(page, ["id,text", ...THREE_POINTS.map((text, at) => `${at + 1},${text}`)].join("\n"));
    await upload(page.getByRole("group", { name: "Codebook" }), CODEBOOK, "codes.csv");
    await page.getByText("codes.csv: 3 themes").waitFor();
    await page.getByLabel("Key points").fill("1");
    await button(page, "Analyse").click();
    await page
      .locator("button.row", { has: page.locator(".text"), hasNotText: /Amber|Beryl|Coral/ })
      .first()
      .waitFor();
    const [{ id }] = await server.ask("GET", "");
    // A key point would bring its own responses to a theme.
    for (const { id: keyPointId } of (await server.ask("GET", `/${id}/draft`)).topics[0].keyPoints)
      await server.send("POST", `/${id}/edits`, { type: "delete", topic: 0, keyPointId });
    await page.reload();
    await button(page, "Code responses").click();

    const dialog = page.getByRole("dialog");
    const ticked = () => dialog.locator(".ticked mark").allTextContents();
    const toggle = async (typed: string) => {
      await page.keyboard.type(typed);
      await page.keyboard.press("Enter");
    };
    const shown = async () => {
      await dialog.locator("input:focus").waitFor();
      return dialog.locator("blockquote").textContent();
    };
    const seen: string[] = [];
    while (seen.length < 18) {
      const text = await shown();
      for (const label of await ticked()) await toggle(label.slice(0, 3).toLowerCase());
      await toggle(String(Object.keys(CODES).indexOf(codeOf(text)) + 1));
      expect(await ticked()).toEqual([codeOf(text)]);
      await page.keyboard.press("Enter");
      await dialog.getByText(new RegExp(`^${seen.push(text)} responses? coded`)).waitFor();
      await dialog.locator("aside[aria-busy=false]").waitFor();
    }
    expect(new Set(seen).size).toBe(18);
    const table = await dialog.locator("tbody tr").evaluateAll((rows) => rows.map((row) => row.cells[1].textContent));
    expect(table).toEqual(["8", "8", "8"]);
    await dialog.getByText(/Estimated accuracy \(F1\) is \d+%/).waitFor();
    expect([codeOf(await shown())]).toEqual(await ticked());
    await expectAccessible(page);

    await button(page, "Back").click();
    expect([await shown(), await ticked()]).toEqual([seen.at(-1), [codeOf(seen.at(-1))]]);
    await button(page, "Skip").click();
    for (const number of [19, 20]) {
      seen.push(await shown());
      await page.keyboard.press("Enter");
      await dialog.getByText(`${number} responses coded`).waitFor();
    }
    await dialog.getByText("No response is left to code, apart from those kept for the audit.").waitFor();
    await dialog.getByText(/More coding (is still helping|now adds little)/).waitFor();

    await button(page, "Back").click();
    await shown();
    await page.keyboard.type("Urgent");
    await button(page, "Add “Urgent” as a theme").click();
    await dialog.locator(".ticked").getByText("Urgent").waitFor();
    await page.keyboard.press("Enter");
    await dialog.locator("blockquote").waitFor({ state: "detached" });
    await page.keyboard.press("Escape");
    await button(page, "Audit the themes").click();
    const audited = await dialog.locator("blockquote").textContent();
    expect(await dialog.getByRole("checkbox", { checked: true }).count()).toBe(0);
    await dialog.getByRole("checkbox", { name: codeOf(audited) }).check();
    await button(page, "Save, and next").click();
    await dialog.getByText("1 judged").waitFor();
    await idle(page);

    const [topic] = (await server.ask("GET", `/${id}/exports/result.json`)).topics;
    const drawn = auditOrder(topic).map((own) => THREE_POINTS[own - 1]);
    expect([audited, seen.filter((text) => drawn.slice(0, 4).includes(text))]).toEqual([drawn[0], []]);
    expect(topic.coded.map(({ text }) => text)).toEqual(seen);
    expect(topic.coded.at(-1).codes).toContain("t4");
    expect((await bars(page)).slice(0, 4)).toEqual(topic.themes.map(({ label, count }) => [label, count]));
    expect(faults).toEqual([]);
  },
);

// Each edit of themes, made in the page.
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { themedResult } from "../../review/themed.js";
import { bar, bars, button, expectAccessible, idle, NO_BROWSER, openPage, WAIT } from "../../support/browser.js";
import { saveProject } from "../../support/projects.js";
import { scratchFolder, startServer } from "../../support/server.js";

async function openThemed(options = {}) {
  const [dir, draft] = [scratchFolder(), themedResult()];
  draft.run.options.model = "fast";
  const id = saveProject(dir, draft);
  const server = await startServer(dir, ["--threads", "1"]);
  const exported = () => server.ask("GET", `/${id}/exports/result.json`);
  return { ...(await openPage(`${server.link}#/${id}`, options)), server, exported };
}

/** Opens a line, presses one of its buttons, fills the dialog in and submits it. */
async function edit(page: Page, line: string, action: string, fill: (dialog) => Promise<unknown>) {
  const [row, dialog] = [bar(page, new RegExp(`^${line}$`)), page.getByRole("dialog")];
  if ((await row.getAttribute("aria-expanded")) === "false") await row.click();
  await button(row.locator(".."), action).first().click();
  await fill(dialog);
  await dialog.locator("[type=submit]").click();
  await dialog.waitFor({ state: "detached" });
}

const counts = async (page: Page) => Object.fromEntries(await bars(page));

describe.skipIf(NO_BROWSER)("in a browser", () => {
  test("themes are renamed, merged and put in nets, key points are moved, and a search becomes a rule", async () => {
    const { page, faults, exported } = await openThemed();
    const shown = () => expect.poll(() => counts(page), WAIT);
    const dialog = page.getByRole("dialog");

    await edit(page, "Housing", "Rename", (own) => own.getByRole("textbox").fill("Homes"));
    await shown().toMatchObject({ Homes: 2, Transport: 3, Other: 3 });
    await page.getByText("Matched against “Housing”.").waitFor();
    await expectAccessible(page);
    await edit(page, "Roads", "Merge into…", (own) => own.getByLabel("Into").selectOption("Buses (2)"));
    await shown().toMatchObject({ Buses: 3, Transport: 3 });
    await edit(page, "Fix the potholes", "Move to a theme…", (own) => own.getByLabel("To").selectOption("Homes (2)"));
    await shown().toMatchObject({ Buses: 3, Homes: 4 });

    await button(page, "Build a net").click();
    await page.keyboard.type("Town");
    for (const name of [/^Transport/, /^Homes/]) await dialog.getByRole("checkbox", { name }).check();
    await expectAccessible(page);
    await button(page, "Save").click();
    await shown().toMatchObject({ Town: 5, Transport: 3, Homes: 4 });
    await edit(page, "Homes", "Move to a net…", (own) => own.getByLabel("To the net").selectOption("No net"));
    await shown().toMatchObject({ Town: 3 });

    for (const [query, theme, isRule] of [
      ["tram", "Buses (3)", false],
      ["owls", "Homes (4)", true],
    ]) {
      await page.getByRole("searchbox").fill(query);
      await page.getByRole("heading", { name: `with “${query}”` }).waitFor();
      await button(page, /^Assign all \d to a theme…/).click();
      await dialog.getByLabel("To the theme").selectOption(theme);
      await dialog.getByRole("checkbox").setChecked(isRule);
      await button(page, "Assign").click();
      await dialog.waitFor({ state: "detached" });
    }
    await shown().toMatchObject({ Buses: 4, Homes: 6, Other: 0 });
    const { topics, warnings } = await exported();
    expect([topics[0].themes.flatMap(({ searches = [] }) => searches), warnings]).toEqual([["owls"], []]);
    await page.reload();
    await bar(page, "Homes").click();
    await button(page, "Drop the rule").click();
    await shown().toMatchObject({ Homes: 4, Other: 2 });
    expect(faults).toEqual([]);
  });

  test("on a phone: more like these, a split, and another analysis that keeps the themes", async () => {
    const { page, faults, server, exported } = await openThemed({ viewport: { width: 360, height: 700 } });
    const expectNoOverflow = async () =>
      expect(
        await page
          .locator("html, dialog")
          .evaluateAll((all) => all.filter((own) => own.scrollWidth > own.clientWidth).length),
      ).toBe(0);

    await edit(page, "Buses", "Find more like these", async (own) => {
      await own.getByRole("checkbox", { name: "The tram is lovely" }).check();
      expect(await own.locator(".check").allTextContents()).toEqual(["The tram is lovely", "I like owls"]);
      await expectNoOverflow();
    });
    await edit(page, "Buses", "Find more like these", async (own) => {
      await own.getByLabel("The nearest responses").selectOption("With other themes");
      await own.getByRole("checkbox", { name: /^Rent is too high.*Housing/ }).check();
    });
    await edit(page, "Housing", "Split…", async (own) => {
      await own.getByRole("textbox").fill("Repairs\nRent");
      await own.getByLabel("Lower the rent").selectOption("Rent");
      await expectAccessible(page);
    });
    await idle(page);
    const { topics, warnings } = await exported();
    const [{ themes, keyPoints, coded }] = topics;
    expect([coded, warnings]).toEqual([[{ text: "The tram is lovely", codes: ["t2"] }], []]);
    const chosen = themes.find(({ id }) => id === "t2").matches.filter(({ accepted }) => accepted);
    expect(chosen.map(({ responseId }) => responseId).sort()).toEqual(["4", "6"]);
    expect(themes.find(({ id }) => id === keyPoints.find((point) => point.id === "kp3").theme).label).toBe("Rent");
    expect(await counts(page)).toMatchObject(Object.fromEntries(themes.map(({ label, count }) => [label, count])));
    await button(page, "Code responses").click();
    await page.locator("dialog blockquote").waitFor();
    await expectNoOverflow();
    await page.keyboard.press("Escape");

    await button(page, "Analyse with other settings…").click();
    await button(page, "Keep my themes and coding").click();
    await page.getByText("6 themes, and 1 coded response to learn from").waitFor();
    await page.getByLabel("Strictness").selectOption("Strict");
    await expectNoOverflow();
    await button(page, "Analyse").click();
    await bar(page, "Repairs").waitFor();
    const [{ id }] = await server.ask("GET", "");
    expect(await server.ask("GET", `/${id}/exports/result.json`)).toMatchObject({
      run: { options: { strictness: "strict", model: "fast" } },
      topics: [{ coded, themes: themes.map(({ id, label }) => ({ id, label })) }],
    });
    expect(faults).toEqual([]);
  });
});

// Presses the page's buttons at random, and checks after each that the page shows what the server would export.
// agreement.test.ts takes many more steps without a browser, and reads every export.
import { expect, test } from "vitest";
import { Store } from "../../../src/apps/server/store.js";
import { seededRandom } from "../../../src/core/random.js";
import { sections } from "../../../src/report/lines.js";
import { shownText } from "../../../src/report/shown-text.js";
import { reviewedResult } from "../../../src/review/review.js";
import { themedResult } from "../../review/themed.js";
import { bars, button, idle, NO_BROWSER, openPage, WAIT } from "../../support/browser.js";
import { saveProject } from "../../support/projects.js";
import { scratchFolder, startServer } from "../../support/server.js";

const WORDS = ["Trams", "Owls", "Repairs", "Late buses", "Wildlife", "Potholes", "Costs", "Landlords"];
const STEPS = 40;

test.skipIf(NO_BROWSER)("after random edits, undos and redos, the page shows what is saved", async () => {
  const [dir, draft] = [scratchFolder(), themedResult()];
  draft.run.options.model = "fast";
  const id = saveProject(dir, draft);
  const server = await startServer(dir, ["--threads", "1"]);
  const { page, faults } = await openPage(`${server.link}#/${id}`);
  const [random, dialog, store] = [seededRandom(16), page.getByRole("dialog"), new Store(dir)];
  const pick = (items) => items[Math.floor(random() * items.length)];
  const any = async (locator) => pick(await locator.all());
  const linesOf = ({ topics }) =>
    sections(topics[0]).flatMap(({ lines }) => lines.map(({ code }) => [shownText(code), code.count]));
  const onPage = async () => (await bars(page)).filter(([text]) => !/^No (theme|key point)/.test(text));

  async function submitDialog() {
    await dialog.locator("form").waitFor();
    await dialog.getByText("Looking…").waitFor({ state: "detached" });
    const isSimilar = (await dialog.locator(".one-column").count()) > 0;
    const isCoding = (await dialog.locator(".ticked").count()) > 0;
    for (const field of isCoding ? [] : await dialog.locator("input[required]").all()) await field.fill(pick(WORDS));
    for (const field of await dialog.locator("textarea").all()) await field.fill(`${pick(WORDS)}\n${pick(WORDS)}`);
    for (const field of isSimilar ? [] : await dialog.locator("select").all())
      await field.selectOption(await (await any(field.locator("option"))).getAttribute("value"));
    const box = await any(dialog.getByRole("checkbox"));
    await box?.click();
    if (box || !isSimilar)
      await Promise.all([page.waitForResponse(/\/edits/), dialog.locator("[type=submit]").click()]);
    await idle(page);
    await page.keyboard.press("Escape");
    await dialog.waitFor({ state: "detached" });
  }

  await idle(page);
  const pressed = new Set<string>();
  for (let step = 0; step < STEPS; step++) {
    const kind = pick(["line", "line", "line", "response", "topic", "Undo", "Undo", "Redo"]);
    const row = await any(page.locator("button.row"));
    if ((await row.getAttribute("aria-expanded")) === "false") await row.click();
    const places = {
      line: row.locator("..").locator(".panel > .actions button"),
      response: row.locator("..").locator(".responses .actions button"),
      topic: page.locator(".topic > .actions button", { hasNotText: "Code responses" }),
    };
    const chosen = await any((places[kind] ?? button(page, new RegExp(`^${kind}`))).and(page.locator(":enabled")));
    if (!chosen) continue;
    const name = await chosen.textContent();
    pressed.add(name.split(" ")[0]);
    if (/^(Undo|Redo|Delete|Accept|Reject)/.test(name))
      await Promise.all([page.waitForResponse(/\/edits/), chosen.click()]);
    else await chosen.click().then(submitDialog);
    await expect
      .poll(async () => {
        await idle(page);
        expect(await onPage(), `step ${step}: ${name}`).toEqual(linesOf(reviewedResult(store.review(id))));
        return true;
      }, WAIT)
      .toBe(true);
  }
  expect([...pressed]).toEqual(expect.arrayContaining(["Undo", "Redo"]));
  expect(new Set(store.project(id).edits.map(({ type }) => type)).size).toBeGreaterThan(4);

  await button(page, "Count again").click();
  await server.settled(id);
  await page.locator(".toolbar").getByText("Saved", { exact: true }).waitFor();
  const exported = linesOf(await server.ask("GET", `/${id}/exports/result.json`));
  await expect.poll(onPage, WAIT).toEqual(exported);
  await page.reload();
  await expect.poll(onPage, WAIT).toEqual(exported);
  // The browser reports an edit that is refused.
  expect(faults.filter((fault) => !fault.includes("status of 400"))).toEqual([]);
});

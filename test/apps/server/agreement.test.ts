// After any edits, undos and redos, the page, the saved project and every export agree. The server runs in this
// process, with models that know only words. app-random.test.ts drives the page itself, for fewer steps.
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { createApp } from "../../../src/apps/server/app.js";
import { DOWNLOADS } from "../../../src/apps/server/downloads.js";
import { Projects } from "../../../src/apps/server/projects.js";
import { Store } from "../../../src/apps/server/store.js";
import { parseCodebook, parseKeyPoints, parseResult } from "../../../src/index.js";
import { openWorkbook } from "../../../src/input/workbook/index.js";
import { match } from "../../../src/pipeline/match.js";
import { sections } from "../../../src/report/lines.js";
import { pageData } from "../../../src/report/page-data.js";
import { shownText } from "../../../src/report/shown-text.js";
import { editSchema } from "../../../src/review/edits.js";
import { isStale, reviewedResult, staleThemes } from "../../../src/review/review.js";
import { saveProject } from "../../support/projects.js";
import { scratchFolder } from "../../support/server.js";

vi.mock("../../../src/models/models.js", async (original) => ({
  ...(await original()),
  loadModels: async () => (await import("../../support/word-models.js")).wordModels(),
}));
vi.mock("../../../src/report/publish/publish.js", async (original) => {
  const { publishReport } = await original();
  return { publishReport: (result) => publishReport(result, { keepNames: true }) };
});
vi.mock("../../../src/apps/server/run-task.js", async () => {
  const { TASKS } = await import("../../../src/apps/server/tasks.js");
  const runTask = (name, input, monitor = {}) => TASKS[name](input, monitor);
  return {
    runTask,
    TaskProcess: class {
      isOpen = true;
      run = runTask;
      close() {}
    },
  };
});

// Model-written.
const TEXTS = [
  ...["More buses", "The buses are bad", "Late buses and rough roads", "More buses, and trams", "Buses are good"],
  ...["Rough roads", "The roads are bad", "Mend the roads", "Rough roads near the parks", "Trams are good"],
  ...["High rent", "The rent is bad", "High rent but good parks", "More parks", "I like owls", "I like owls"],
];
const CODEBOOK = [
  { id: "t1", label: "Transport" },
  { id: "t2", label: "Buses", parent: "t1" },
  { id: "t3", label: "Roads", parent: "t1" },
  { id: "t4", label: "Rent" },
  { id: "t5", label: "Parks", description: "Green space" },
  { id: "t6", label: "Other" },
];
const KEY_POINTS = ["More buses", "Late buses", "Rough roads", "High rent"];
const WORDS = ["Trams", "Owls", "Buses", "More parks", "Mend roads", "-Rent", "Other"];

/** An edit is drawn as numbers, which choose among whatever the result holds when its turn comes. */
function editFor(type: string, numbers: number[], { themes = [], keyPoints, responses }) {
  const draws = numbers.values();
  const pick = (items) => items[draws.next().value % items.length];
  const [theme, point, response] = [themes, keyPoints, responses].map((items) => () => pick(items)?.id ?? "none");
  const some = (one) => Array.from({ length: pick([1, 1, 2]) }, one);
  const isOfThemes = type.startsWith("theme-");
  const other = isOfThemes ? theme : point;
  return {
    ...{ type, topic: 0, themeId: theme(), keyPointId: point(), responseId: response() },
    ...{ into: other(), parent: pick([null, other(), other()]), keep: pick([true, true, false]) },
    ...{ label: pick(WORDS), text: pick(WORDS), search: pick(WORDS), wordings: some(() => pick(WORDS)) },
    ...{ themeIds: some(theme), keyPointIds: some(point), responseIds: some(response) },
    parts: [0, 1].map(() => ({ label: pick(WORDS), keyPointIds: [point()] })),
  };
}

async function openProject(draft, edits = []) {
  const dir = scratchFolder();
  const id = saveProject(dir, draft, { edits });
  const app = createApp(new Projects(new Store(dir), {}), undefined, 1);
  const send = (method: string, path: string, body?: object) =>
    app.request(`/api/projects/${id}${path}`, {
      ...{ method, body: JSON.stringify(body) },
      headers: { Host: "localhost", ...(body && { "Content-Type": "application/json" }) },
    });
  const ask = async (method: string, path: string) => {
    const answer = await send(method, path);
    expect(answer.ok, await answer.clone().text()).toBe(true);
    return answer.json();
  };
  /** As the page puts it together. */
  const review = async () => ({
    ...{ draft, edits: (await ask("GET", "")).edits },
    ...{ counts: await ask("GET", "/count"), themeCounts: await ask("GET", "/themes") },
  });
  const countAgain = async () => {
    await ask("POST", "/count");
    await vi.waitUntil(async () => (await ask("GET", "")).running === null, { interval: 1, timeout: 60_000 });
    expect((await ask("GET", "")).problem).toBeNull();
  };
  return { send, ask, review, countAgain, saved: () => new Store(dir).project(id) };
}

const members = ({ themes = [], keyPoints }) =>
  Object.fromEntries(
    [...themes, ...keyPoints].map(({ id, matches }) => [id, matches.map(({ responseId }) => responseId).sort()]),
  );
const embedded = (html: Buffer) => JSON.parse(/id="data">(.*?)<\/script>/s.exec(String(html))[1]);
const records = (csv: Buffer) => parse(csv, { bom: true, columns: true });

/** For each export, what must hold of it. `lines` are the page's themes and key points, from the top. */
const CHECKS = {
  "result.json": (file, { result }) => expect(parseResult(file)).toEqual(result),
  "report.html": (file, { result }) => expect(embedded(file)).toEqual(JSON.parse(JSON.stringify(pageData(result)))),
  "public-report.html"(file, { lines }) {
    const published = sections(embedded(file).topics[0]).flatMap((section) => section.lines.map(({ code }) => code));
    const shown = published.filter(({ withheld }) => !withheld?.includes("count"));
    const figures = (code) => `${shownText(code)} ${code.count}`;
    expect(published.map(shownText).sort()).toEqual(lines.map(shownText).sort());
    expect(lines.map(figures)).toEqual(expect.arrayContaining(shown.map(figures)));
  },
  "masked.csv": (file) => expect(records(file)).toEqual([]),
  "result.md"(file, { lines }) {
    const rows = [...String(file).matchAll(/^\| (.+?) \| (\d+) \|/gm)].filter(
      ([, text]) => !/No (theme|key)/.test(text),
    );
    expect(rows.map(([, text, count]) => [text.replaceAll("\\", ""), Number(count)])).toEqual(
      lines.map((line) => [expect.stringContaining(shownText(line)), line.count]),
    );
  },
  "result.csv"(file, { topic }) {
    const rows = records(file);
    for (const [id, ids] of Object.entries(members(topic))) {
      const own = rows.filter((row) => row.key_point_id === id || row.codes?.split("|").includes(id));
      expect([...new Set(own.map((row) => row.id))].sort(), id).toEqual(ids);
    }
  },
  "waves.xlsx": checkWorkbook,
  "result.xlsx": checkWorkbook,
  "key-points.csv"(file, { topic }) {
    const list = (points) => points.map(({ id, text, label, merged }) => [id, text, label ?? null, merged ?? []]);
    expect(records(file).length > 0 ? list(parseKeyPoints(file).keyPoints) : []).toEqual(list(topic.keyPoints));
  },
  "codebook.csv"(file, { topic }) {
    const list = (themes) =>
      themes.map(({ id, label, parent, wordings }) => [id, label, parent ?? null, wordings ?? []]);
    expect(list(parseCodebook(file).themes)).toEqual(list(topic.themes));
  },
  "decisions.csv"(file, { edits }) {
    const decided = edits.filter(({ type }) => type === "accept" || type === "reject");
    const isDecided = ({ text, label }) =>
      decided.some(
        ({ type, responseId }) => TEXTS[responseId - 1].includes(text) && (type === "accept") === (label === "match"),
      );
    expect(records(file).filter((row) => !isDecided(row))).toEqual([]);
  },
};

function checkWorkbook(file: Buffer, { lines }) {
  const book = openWorkbook(file);
  const [header, ...rows] = book.read(1);
  for (const { id, count } of lines) {
    expect(book.read(0).find((row) => row.includes(id))[1], id).toBe(String(count));
    const column = header.findIndex((name) => name.startsWith(`${id}:`));
    expect(column, `${id} among ${header}`).toBeGreaterThan(0);
    expect(rows.filter((row) => row[column] === "1").length, id).toBe(count);
  }
}

test("random edits, undos and redos leave the page, the saved project and every export in agreement", async () => {
  const draft = await match(TEXTS, KEY_POINTS, { codebook: CODEBOOK });
  const types = editSchema.options.map(({ shape }) => shape.type.value);
  const made = new Set<string>();
  const step = fc.tuple(
    fc.oneof({ weight: 2, arbitrary: fc.constantFrom(...types) }, fc.constantFrom("undo", "undo", "redo", "count")),
    fc.array(fc.nat(999), { minLength: 30, maxLength: 30 }),
  );

  const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 24, size: "max" }), async (steps) => {
    const { send, ask, review, countAgain, saved } = await openProject(draft);
    let [edits, undone] = [[], []];
    for (const [type, numbers] of steps) {
      if (type === "count") await countAgain();
      else if (type === "undo" || type === "redo") {
        const [from, to] = type === "undo" ? [edits, undone] : [undone, edits];
        const answer = await (type === "undo" ? send("DELETE", "/edits/last") : send("POST", "/edits/redo"));
        expect(answer.status).toBe(from.length > 0 ? 200 : 409);
        if (answer.ok) made.add(type);
        to.push(...from.splice(-1));
      } else {
        const edit = editFor(type, numbers, reviewedResult(await review()).topics[0]);
        if (type.endsWith("judge"))
          Object.assign(edit, await ask("GET", `/audit/0?of=${type === "judge" ? "keyPoints" : "themes"}`));
        const answer = await send("POST", "/edits", edit);
        expect([200, 400]).toContain(answer.status);
        if (answer.ok) [edits, undone] = [[...edits, editSchema.parse(edit)], []];
        if (answer.ok) made.add(type);
      }
      // The page asks once, and would wait for ever if that were not enough.
      if (staleThemes(await review()).length > 0) await ask("POST", "/themes/0/count");
      expect(staleThemes(await review())).toEqual([]);
      expect([saved().edits, saved().undone]).toEqual([edits, undone]);
    }

    const result = reviewedResult(await review());
    const [topic] = result.topics;
    const lines = sections(topic).flatMap((section) => section.lines.map(({ code }) => code));
    expect(lines).toHaveLength((topic.themes?.length ?? 0) + topic.keyPoints.length);
    for (const name of Object.keys(DOWNLOADS)) {
      if (name === "codebook.csv" && !topic.themes) continue;
      const file = Buffer.from(await (await send("GET", `/exports/${name}`)).arrayBuffer());
      CHECKS[name](file, { result, topic, lines, edits });
    }

    // Once it is all counted, what was undone has left no trace.
    const direct = await openProject(draft, edits);
    await Promise.all([countAgain(), direct.countAgain()]);
    const [own, other] = [reviewedResult(await review()), reviewedResult(await direct.review())];
    expect(isStale(own)).toBe(false);
    expect(members(own.topics[0])).toEqual(members(other.topics[0]));
  });
  await fc.assert(property, { seed: 16, numRuns: 30, endOnFailure: true });
  expect([...made].sort()).toEqual([...types, "undo", "redo"].sort());
});

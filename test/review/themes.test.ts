import { describe, expect, test } from "vitest";
import { parseCodebook, parseCodedRows } from "../../src/input/index.js";
import { loadModels } from "../../src/models/models.js";
import { match } from "../../src/pipeline/match.js";
import { formatJson } from "../../src/report/json.js";
import { auditOrder } from "../../src/review/audit.js";
import { editSchema } from "../../src/review/edits.js";
import { reviewedResult, staleThemes, THEMES_STALE_WARNING } from "../../src/review/review.js";
import { createTeaching } from "../../src/review/teaching.js";
import { addWave, onlyLatestWave } from "../../src/review/waves.js";
import { LIBRARY, RENT, ROADS, THREE_POINTS } from "../support/responses.js";
import { themedResult } from "./themed.js";

const reviewOf = (edits, draft = themedResult(), themeCounts = []) => ({
  ...{ draft, counts: [], themeCounts },
  edits: edits.map((edit) => editSchema.parse({ topic: 0, ...edit })),
});
const after = (...edits) => reviewedResult(reviewOf(edits));
const ids = ({ matches }) =>
  matches
    .map(({ responseId }) => responseId)
    .sort()
    .join(" ");
const members = ({ topics }) => Object.fromEntries(topics[0].themes.map((theme) => [theme.label, ids(theme)]));
const code = (responseId, ...themeIds) => ({ type: "theme-code", responseIds: [responseId], themeIds });
const DRAFT = { Transport: "1 2 3", Buses: "1 2", Roads: "2 3", Housing: "4 5", Other: "6 7 8" };

test("with no edits, the result is the draft", () => {
  expect(after()).toEqual(themedResult());
  expect(members(after())).toEqual(DRAFT);
});

test("renaming changes no count, and keeps what is matched", () => {
  const result = after({ type: "theme-label", themeId: "t4", label: "Homes" });
  expect(result.warnings).toEqual([]);
  expect(result.topics[0].themes[3]).toEqual({
    ...themedResult().topics[0].themes[3],
    label: "Homes",
    wordings: ["Housing"],
  });
});

test("a merge counts each response once, takes the key points along, and needs no new count", () => {
  const result = after({ type: "theme-merge", themeId: "t3", into: "t2" });
  expect(members(result)).toEqual({ Transport: "1 2 3", Buses: "1 2 3", Housing: "4 5", Other: "6 7 8" });
  expect(result.topics[0].themes[1].wordings).toEqual(["Buses", "Roads"]);
  expect(result.topics[0].keyPoints.map(({ theme }) => theme)).toEqual(["t2", "t2", "t4"]);
  expect(result.warnings).toEqual([]);
});

test("a net is the union of its themes, and goes when it is emptied", () => {
  const net = { type: "theme-net", label: "Places", themeIds: ["t3", "t4"] };
  expect(members(after(net))).toEqual({ ...DRAFT, Transport: "1 2", Places: "2 3 4 5" });
  expect(after(net).warnings).toEqual([]);
  expect(members(after(net, { type: "theme-nest", themeId: "t2", parent: "t6" }))).not.toHaveProperty("Transport");
});

test("a key point takes its responses to its new theme, and a deleted theme's go to the catch-all", () => {
  expect(members(after({ type: "place", keyPointId: "kp2", themeId: "t4" }))).toEqual({
    ...DRAFT,
    Roads: "3",
    Housing: "2 3 4 5",
  });
  const result = after({ type: "theme-delete", themeId: "t4" });
  expect(members(result).Other).toBe("4 5 6 7 8");
  expect(result.topics[0].keyPoints.find(({ id }) => id === "kp3").theme).toBeNull();
});

test("a split shares out the key points, and opens its coded responses again", () => {
  const parts = [
    { label: "Repairs", keyPointIds: [] },
    { label: "Rent", keyPointIds: ["kp3"] },
  ];
  const result = after(code("6", "t2", "t4"), { type: "theme-split", themeId: "t4", parts });
  expect(members(result)).toMatchObject({ Repairs: "", Rent: "4", Buses: "1 2 6" });
  expect(result.topics[0].coded).toBeUndefined();
  expect(result.warnings).toEqual([THEMES_STALE_WARNING]);
});

test("a reworded theme keeps its figures, flagged, until it is counted", () => {
  const result = after({ type: "theme-reword", themeId: "t4", wordings: ["Rent"] });
  expect(result.topics[0].themes[3]).toMatchObject({ label: "Housing", wordings: ["Rent"], count: 2, stale: true });
});

test("a coded response, and any with its text, has that person's themes and only their key points", () => {
  const result = after(code("2", "t2"), code("7", "t4"));
  expect(members(result)).toEqual({ ...DRAFT, Roads: "3", Housing: "4 5 7 8", Other: "6" });
  expect(ids(result.topics[0].keyPoints.find(({ id }) => id === "kp2"))).toBe("3");
});

test("only whole codings are learned from, and never those of an audit", () => {
  const result = after(
    code("1", "t2"),
    code("5"),
    code("6", "t2"),
    { type: "theme-assign", themeId: "t4", responseIds: ["7"] },
    { type: "theme-judge", responseId: "6", themeIds: ["t2"] },
  );
  expect(members(result)).toMatchObject({ Buses: "1 2 6", Housing: "4 7" });
  expect(parseCodedRows(Buffer.from(formatJson(result))).rows.map(({ text, codes }) => [text, codes])).toEqual([
    ["More buses please", ["t2"]],
    ["My landlord ignores repairs", []],
  ]);
});

test("a rule takes what its search finds, except a coded response, until it is dropped", () => {
  const rule = { type: "theme-search", themeId: "t4", search: "THE  t" };
  expect(members(after(rule))).toMatchObject({ Housing: "4 5 6", Other: "7 8" });
  expect(members(after(rule, code("6", "t2"))).Housing).toBe("4 5");
  expect(members(after(rule, { ...rule, search: "owls" })).Housing).toBe("4 5 6 7 8");
  expect(after(rule, { ...rule, keep: false })).toEqual(themedResult());
});

test("the audit of themes leaves out nets, and themes that were made later", () => {
  const judge = (responseId, ...themeIds) => ({ type: "theme-judge", responseId, themeIds });
  const judged = [judge("2", "t2"), judge("4", "t4"), judge("6", "t2")];
  const later = [
    { type: "theme-add", label: "Trams" },
    { type: "theme-assign", themeId: "t6", responseIds: ["6"] },
  ];
  expect(after(...judged, ...later).topics[0].themeAudit).toMatchObject({
    responses: 3,
    precision: { hits: 2, total: 3 },
    recall: { hits: 2, total: 3 },
  });
});

test.each([
  [{ type: "theme-merge", themeId: "t4", into: "t1" }, "only with another net"],
  [{ type: "theme-merge", themeId: "t4", into: "t5" }, "catch-all"],
  [{ type: "theme-nest", themeId: "t2", parent: "t4" }, "not a net"],
  [{ type: "theme-nest", themeId: "t1", parent: "t1" }, "into itself"],
  [{ type: "theme-label", themeId: "t3", label: "buses" }, "has this label"],
  [code("1", "t9"), "no theme"],
])("%j is refused", (edit, cause) => expect(() => after(edit)).toThrow(cause));

describe("with a model", () => {
  const codebook = ["Potholes", "Rent", "Library opening hours"];
  const [OWLS, BATS] = ["Owls keep me awake", "Bats live in my attic"];
  const FIRST = [...THREE_POINTS, OWLS, BATS, "Foxes raid the bins", "Owls hoot all night long"];
  const idOf = (text) => `${FIRST.indexOf(text) + 1}`;
  const edits = [
    { type: "theme-label", themeId: "t1", label: "Roads" },
    { type: "theme-add", label: "Wildlife" },
    { type: "theme-search", themeId: "t2", search: "attic" },
    ...[
      code(idOf(OWLS), "t4"),
      code(idOf(ROADS[0]), "t1"),
      code(idOf(RENT[0]), "t2"),
      code(idOf(LIBRARY[0]), "t3", "t1"),
    ],
  ];
  async function taught() {
    const draft = await match(FIRST, [{ text: "Rent is too high", theme: "t2" }], {
      codebook,
      model: "fast",
      topic: "Why?",
    });
    const teacher = await createTeaching()(reviewOf(edits, draft), 0, {});
    return { draft, teacher, review: reviewOf(edits, draft, [teacher.count()]) };
  }

  test("the review's counts are those of a run from its exported result, and an undo brings the draft's back", async () => {
    const { draft, teacher, review } = await taught();
    expect([staleThemes({ ...review, themeCounts: [] }), staleThemes(review)]).toEqual([[0], []]);
    const result = reviewedResult(review);
    expect(result.topics[0].reliability.coded).toBe(4);
    expect(members(result).Rent.split(" ")).toContain(idOf(BATS));
    const bytes = Buffer.from(formatJson(result));
    const { themes, settings } = parseCodebook(bytes);
    const again = await match(FIRST, [], {
      ...settings,
      topic: "Why?",
      codebook: themes,
      learnFrom: parseCodedRows(bytes).rows,
    });
    expect(members(again)).toEqual(members(result));
    expect(reviewedResult({ ...review, edits: [] })).toEqual(draft);

    const { responseIds } = teacher.next(100, ["2"]);
    const withheld = [
      ...auditOrder(draft.topics[0]).slice(0, 5),
      "2",
      ...[OWLS, ROADS[0], RENT[0], LIBRARY[0]].map(idOf),
    ];
    expect(responseIds.toSorted()).toEqual(
      FIRST.map(idOf)
        .filter((id) => !withheld.includes(id))
        .sort(),
    );
  });

  test("a later wave is counted with the labels, rules and coding, and the earlier wave keeps its counts", async () => {
    const earlier = reviewedResult((await taught()).review);
    const model = await loadModels("fast");
    const rows = (topic, ...texts) => texts.map((text) => ({ text, topic }));
    const next = rows("But why?", LIBRARY[0], "The attic", "", RENT[1]);
    const waves = await addWave(earlier, next, { model, names: ["2025", "2026"], pairs: [] });
    const inWave = ({ topics }, wave) =>
      topics[0].themes.map(({ groups }) => groups.find(({ value }) => value === wave).count);
    expect(inWave(waves, "2025")).toEqual(earlier.topics[0].themes.map(({ count }) => count));
    expect(members(onlyLatestWave(waves))).toMatchObject({ Roads: "1", Rent: "2 4", "Library opening hours": "1" });
    expect(waves.warnings).toEqual([]);

    const third = await addWave(waves, rows("Why?", ROADS[1]), { model, names: ["", "2027"], pairs: [] });
    expect(third.topics[0].groups.map(({ value, size }) => [value, size])).toEqual([
      ["2025", 28],
      ["2026", 3],
      ["2027", 1],
    ]);
    expect(inWave(third, "2026")).toEqual(inWave(waves, "2026"));
    const two = [...next, ...rows("What else?", "Owls")];
    await expect(addWave(earlier, two, { model, names: ["a", "b"], pairs: [] })).rejects.toThrow(
      /"But why\?".*"Why\?"/,
    );
    await model.close();
  });
});

import { describe, expect, test } from "vitest";
import { jobSchema } from "../../src/apps/workers/protocol.js";
import { createCounter } from "../../src/assign/count.js";
import { toCodebook } from "../../src/assign/themes/codebook.js";
import { tallyThemes } from "../../src/assign/themes/tally.js";
import { resultSchema } from "../../src/core/schema.js";
import { openCoding } from "../../src/pipeline/coding.js";
import { match } from "../../src/pipeline/match.js";
import { wordModels } from "../support/word-models.js";

const model = wordModels();
const TEXTS = [
  "The buses are good",
  "The buses are bad",
  "Good trains, so good but the buses are bad",
  "The trains are good",
  "Getting around is bad",
  "The parks are good",
  "The weather is bad",
];
const CODEBOOK = [
  { id: 100, label: "NET: Transport", description: "Getting around" },
  { id: 101, label: "Buses", parent: "NET: Transport" },
  { id: 102, label: "Trains", parent: 100 },
  { label: "Parks" },
  { label: "Schools" },
  { label: "Other / misc." },
];

const count = async (codebook, options = {}, texts = TEXTS, keyPoints = []) =>
  (await match(texts, keyPoints, { model, codebook, ...options })).topics[0];
const members = (topic) =>
  Object.fromEntries(
    topic.themes.map(({ label, matches }) => [label, matches.map(({ responseId }) => Number(responseId)).sort()]),
  );

describe("a codebook", () => {
  test("keeps its order, counts a response once in a net, and gives the catch-all the rest", async () => {
    const result = await match(TEXTS, [], { model, codebook: CODEBOOK });
    const [topic] = result.topics;
    expect(resultSchema.parse(result)).toEqual(result);
    expect(topic.themes.map(({ id, parent }) => [id, parent])).toEqual([
      ["100", null],
      ["101", "100"],
      ["102", "100"],
      ["t4", null],
      ["t5", null],
      ["t6", null],
    ]);
    expect(members(topic)).toEqual({
      "NET: Transport": [1, 2, 3, 4, 5],
      Buses: [1, 2, 3],
      Trains: [3, 4],
      Parks: [6],
      Schools: [],
      "Other / misc.": [7],
    });
    expect(topic.themes[0]).toMatchObject({ count: 5, share: 5 / 7 });
    expect(topic.uncoded).toEqual([]);
    expect(result.run.models).toContainEqual(expect.objectContaining({ role: "coder" }));
  });

  test("lists the responses with no theme", async () => {
    expect((await count(["Buses", "Trains"])).uncoded).toEqual(["5", "6", "7"]);
  });

  test("gives each theme of a response its own sentiment, and a net that holds both neither", async () => {
    const { themes } = await count([
      { label: "Travel" },
      { label: "Buses", net: "Travel" },
      { label: "Trains", net: "Travel" },
    ]);
    expect(themes.map(({ sentiment }) => sentiment)).toEqual([
      { positive: 2, negative: 1, neutral: 1 },
      { positive: 1, negative: 2, neutral: 0 },
      { positive: 2, negative: 0, neutral: 0 },
    ]);
  });

  test("has no sentiment without a coder", async () => {
    const { themes } = await count(["Buses", "Parks"], {
      model: { ...model, coder: undefined, themeCalibration: undefined },
    });
    expect(themes.map(({ count, sentiment }) => [count > 0, sentiment])).toEqual([
      [true, undefined],
      [true, undefined],
    ]);
  });

  test("gives a catch-all in a net only the net's own responses", async () => {
    const topic = await count([...CODEBOOK.slice(0, 3), { label: "Other", parent: 100 }]);
    expect(members(topic).Other).toEqual([5]);
    expect(topic.uncoded).toEqual(["6", "7"]);
  });

  test("matches a theme's wordings, and never its label", async () => {
    const topic = await count([{ label: "Parks", wordings: ["Buses", "Trains"] }]);
    expect(members(topic)).toEqual({ Parks: [1, 2, 3, 4] });
  });

  test("reads descriptions and examples", async () => {
    const topic = await count([
      { label: "Climate", description: "The weather" },
      { label: "Green space", examples: ["More parks"] },
    ]);
    expect(members(topic)).toEqual({ Climate: [7], "Green space": [6] });
  });

  test("keeps a debate's sides apart", async () => {
    const sided = TEXTS.slice(0, 2).map((text, index) => ({ text, stance: index ? "con" : "pro" }));
    const { themes } = await count(
      [
        { label: "Buses", stance: "pro" },
        { label: "Buses", stance: "con" },
      ],
      {},
      sided,
    );
    expect(themes.map(({ matches }) => matches.map(({ responseId }) => responseId))).toEqual([["1"], ["2"]]);
  });

  test("holds its key points' responses, and gives the same counts when it is read back", async () => {
    const codebook = [{ label: "Buses" }, { label: "Climate", keyPoints: ["The weather is bad"] }];
    const topic = await count(codebook, {}, TEXTS, ["The buses are good", "The parks are good"]);
    expect(topic.keyPoints.map(({ text, theme }) => [text, theme]).sort()).toEqual([
      ["The buses are good", "t1"],
      ["The parks are good", null],
      ["The weather is bad", "t2"],
    ]);
    expect(topic.themes[1].matches).toMatchObject([{ responseId: "7", inherited: true }]);
    expect((await count(toCodebook(topic))).themes).toEqual(topic.themes);
    expect(tallyThemes(topic.themes, topic)).toEqual({ themes: topic.themes, uncoded: topic.uncoded });
  });

  test("gives the same themes in any row order, and on workers", async () => {
    const rows = TEXTS.map((text, index) => ({ text, id: index + 1 }));
    const counter = createCounter(model);
    const send = (job) => counter.count(jobSchema.parse(JSON.parse(JSON.stringify(job))));
    const workers = { connect: async () => ({ jobSize: 2, capacity: 1, count: send, close: async () => {} }) };
    const { themes } = await count(CODEBOOK, {}, rows);
    expect((await count(CODEBOOK, { workers }, rows.toReversed())).themes).toEqual(themes);
  });

  test.each([
    [
      [
        { id: 1, label: "A" },
        { id: 1, label: "B", row: 9 },
      ],
      /Row 9 .* repeats the code "1" of row 1/,
    ],
    [["A", "B", "a"], /Row 3 .* repeats the label "a" of row 1/],
    [["A", { label: "B", parent: "C" }], /Row 2 .* has the net "C"/],
    [
      [
        { label: "A", parent: "B" },
        { label: "B", parent: "A" },
      ],
      /Row 1 .* leads back/,
    ],
    [[{ label: "A", parent: "A" }], /Row 1 .* leads back/],
    [[{ id: 1 }], /codebook\[0\]\.label must be a string/],
    [[], /codebook is empty/],
  ])("%j is refused", async (codebook, message) => {
    await expect(count(codebook)).rejects.toThrow(message);
  });
});

describe("coded rows", () => {
  const trams = ["north", "south", "east", "west", "city", "hill", "dock"].map((place) => `Slow tram ride ${place}`);
  const texts = [...TEXTS, ...trams];
  const learnFrom = [
    ...trams.slice(0, 5).map((text) => ({ text, codes: ["trains"] })),
    { text: "the buses are GOOD", codes: ["Transport > Buses", "t4"] },
    { text: "The weather is bad", codes: [] },
  ];

  test("keep their codes, teach the rest, and leave other themes to their labels", async () => {
    const topic = await count(CODEBOOK, { learnFrom }, texts);
    expect(topic.themes[2].count).toBe(2 + trams.length);
    expect(members(topic)).toMatchObject({ Buses: [1, 2, 3], Parks: [1, 6] });
    expect(topic.themes[3].matches.map(({ accepted }) => accepted)).toContain(true);
    expect(topic.themes[2].reliability).toEqual({ precision: 1, recall: 1, coded: 5 });
    // Nothing but its own row says that the first response is about parks.
    expect(topic.themes[3].reliability).toEqual({ precision: null, recall: 0, coded: 1 });
    expect(topic.reliability.coded).toBe(7);
    expect(topic.reliability.recall).toBeLessThan(topic.reliability.precision);
    expect(await count(CODEBOOK, { learnFrom: learnFrom.toReversed() }, texts)).toEqual(topic);
  });

  test("teach the same while coding as in a run", async () => {
    const coding = await openCoding(texts, CODEBOOK, { model });
    const topic = await count(CODEBOOK, { learnFrom }, texts);
    expect(tallyThemes(coding.count(learnFrom).themes, topic).themes).toEqual(topic.themes);
    const next = coding.next(learnFrom, 20, new Set(["2"]));
    expect(next.map(({ responseId }) => Number(responseId)).sort((a, b) => a - b)).toEqual([3, 4, 5, 6, 13, 14]);
    expect(next.find(({ responseId }) => responseId === "6").codes).toEqual(["t4"]);
    expect(coding.similar(["8"], ["1", "6", "14"], 1)).toEqual(["14"]);
  });

  test("are refused with an unknown code, or with no codebook", async () => {
    await expect(count(CODEBOOK, { learnFrom: [{ text: "A", codes: ["Boats"], row: 12 }] })).rejects.toThrow(
      /Row 12 .* "Boats"/,
    );
    await expect(match(TEXTS, ["A"], { model, learnFrom })).rejects.toThrow(/need the codebook/);
  });
});

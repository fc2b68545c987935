// What users' responses are like, and what the default method must make of them. The texts are model-written.
import { afterAll, describe, expect, test } from "vitest";
import {
  analyze,
  formatCsv,
  formatMarkdown,
  formatTable,
  loadModels,
  match,
  parseResponses,
  resultSchema,
  UsageError,
} from "../../src/index.js";
import { LIBRARY, RENT, ROADS, THREE_POINTS, textsOf } from "../support/responses.js";

const model = await loadModels();
afterAll(() => model.close());

const analyse = async (responses, options) => (await analyze(responses, { model, themes: 0, ...options })).topics[0];
const count = async (responses, keyPoints, options) =>
  (await match(responses, keyPoints, { model, ...options })).topics[0];
const find = (topic, pattern) => topic.keyPoints.find(({ text }) => pattern.test(text));

test("five responses give a result", async () => {
  const topic = await analyse([...RENT.slice(0, 3), ROADS[0], LIBRARY[0]]);
  expect(topic.keyPoints.map(({ count }) => count)).toEqual([3, 1, 1]);
});

test("non-answers are skipped and left out of the denominator, unless they are kept", async () => {
  const responses = ["", "-", "N/A", "no comment", "Did not answer", "null", "42", RENT[0]];
  const result = await analyze(responses, { model });
  expect(formatTable(result)).toContain(
    "1 response, 100.0% matched. 7 rows skipped and not counted: 6 non-answer, 1 blank.",
  );
  expect((await analyse(responses, { keepNonAnswers: true })).denominator).toBe(8);
});

test('"Nothing" and "None" are answers', async () => {
  const topic = await analyse(["Nothing", "None", "Nothing.", "nothing", "Nothing at all", ...RENT], {
    topic: "What could we improve?",
  });
  expect(topic.denominator).toBe(13);
  expect(find(topic, /^No/).count).toBeGreaterThanOrEqual(4);
});

test("every copy of a text is counted, with one score", async () => {
  const topic = await analyse([...Array(40).fill(RENT[1]), ...ROADS]);
  expect(topic.keyPoints[0].matches.map(({ score }) => score)).toEqual(Array(40).fill(1));
  expect(topic.campaigns).toBeUndefined();
});

test.each([". ", " "])("a point at the end of 1,500 words is matched, with %j between sentences", async (stop) => {
  const filler = Array.from({ length: 125 }, (_, i) => `on day ${i} we walked along the river and watched the ducks`);
  const text = [...filler, "the rent here is far too high"].join(stop);
  const [{ matches }] = (await count([text], ["Rent is too high"])).keyPoints;
  expect(matches).toMatchObject([{ end: text.length }]);
});

test("lists, capitals, emoji, links and abbreviations are read as a reader would, and fillers are never key points", async () => {
  const messy = [
    "- fix the potholes\n- rent is too high\n- etc.",
    "RENT IS TOO HIGH!!! 😡 Thanks!",
    "Dr. visits, e.g. check-ups, are fine. Rent &amp; bills are too high, see https://example.com/a.b. Etc.",
    "FIX THE POTHOLES. Thanks!",
    "Thanks!",
  ];
  const topic = await analyse(messy, { k: 6 });
  expect(topic.keyPoints.map(({ text }) => text).join("\n")).not.toMatch(/^(etc|thanks|dr|e\.g)\W*$|[A-Z]{3}|http/m);
  expect(find(topic, /^Fix the potholes$/).count).toBe(2);
  expect(find(topic, /^Rent is too high$/).count).toBeGreaterThanOrEqual(2);
});

test("a key point is cut from a longer sentence where that states it best", async () => {
  const reasons = [
    "my wages have not gone up since the factory closed",
    "all the landlords on our street put it up twice last year",
  ];
  const topic = await analyse(reasons.map((reason) => `I really think that rent is too high because ${reason}.`));
  expect(topic.keyPoints).toMatchObject([{ text: "Rent is too high", count: 2, source: { start: 20, end: 36 } }]);
});

test("the town's name attracts no matches", async () => {
  const named = THREE_POINTS.map((text) => `${text} in Stony Ford`);
  const topic = await count([...named, "I love Stony Ford"], ["I love living in Stony Ford"]);
  expect(textsOf(topic, topic.keyPoints[0])).toEqual(["I love Stony Ford"]);
});

test("a campaign is flagged with total and distinct counts, and smaller points survive", async () => {
  const letter = (i) =>
    `I have lived here for ${i % 20} years. The quarry must not be extended. Blasting would shake our homes and lorries would fill our lanes with dust every ${i % 3 ? "day" : "week"}. Please refuse this application.`;
  const result = await analyze([...Array.from({ length: 300 }, (_, i) => letter(i)), ...THREE_POINTS], { model, k: 6 });
  const [topic] = resultSchema.parse(result).topics;
  expect(topic.campaigns).toMatchObject([{ id: "c1", count: 300, distinct: 40 }]);
  expect(find(topic, /quarry/)).toMatchObject({ count: 300, distinctCount: 1 });
  for (const point of [/potholes/i, /rent/i, /library/i])
    expect(find(topic, point).distinctCount).toBeGreaterThanOrEqual(6);
  expect(formatTable(result)).toContain("Campaign: 300 responses in 40 wordings");
});

test.each([
  [
    "German",
    ["Die Mieten sind viel zu hoch", "Wir brauchen mehr Busse und Bahnen", "Die Mieten sind zu teuer für uns"],
  ],
  ["Chinese", ["房租實在太貴了", "我們需要更多的公車", "政府應該降低房租"]],
])("%s given to an English model gets a warning, and no response is dropped", async (_, responses) => {
  const { warnings, topics } = await analyze(responses, { model });
  expect(warnings.join()).toContain("--model multilingual");
  expect(topics[0].denominator).toBe(3);
  expect(topics[0].keyPoints.length).toBeGreaterThan(0);
});

test("a supplied key point that matches everything leaves an empty remainder", async () => {
  expect(await count(RENT, ["Rent is too high"])).toMatchObject({ keyPoints: [{ count: 8 }], unmatched: [] });
});

test("users' text stays text, as a response and as a column's name", async () => {
  const hostile = [
    "<script>rent is too high</script>",
    "=SUM(A1) rent | tax is too high",
    "\x1B[2Jrent is too high",
    "__proto__",
  ];
  const file = `text,__proto__\n${hostile.map((text) => `"${text}","${text}"\n`).join("")}`;
  const { responses } = parseResponses(Buffer.from(file), {
    fileName: "a.csv",
    textColumns: ["text"],
    keepColumns: ["__proto__"],
  });
  const result = await match(responses, hostile, { model, keepNonAnswers: true, by: ["__proto__"] });
  expect(result.topics[0].groups.map(({ value }) => value).sort()).toEqual(hostile.toSorted());
  expect(formatTable(result)).not.toContain("\x1B");
  expect(formatMarkdown(result)).not.toMatch(/<\/?script|rent \| tax/);
  expect(formatCsv(result)).not.toMatch(/(^|,)"?=/m);
});

describe("key points", () => {
  test("a specific one is nested under a general one, and a response counts once in the subtree", async () => {
    const general = [
      "The food is bad",
      "The food was terrible",
      "Awful food",
      "The food is poor",
      "Really bad food",
      "The food tastes bad",
    ];
    const specific = ["The fries were cold and soggy", "Cold, soggy fries", "The fries were soggy"];
    const topic = await analyse([...general, ...specific], {
      keyPoints: [
        { id: "food", text: "The food is bad" },
        { id: "fries", text: "The fries are soggy", parent: "food" },
      ],
    });
    expect(topic.keyPoints).toMatchObject([
      { id: "food", subtreeCount: 9 },
      { id: "fries", count: 3, parent: "food" },
    ]);
  });

  test("given ones are kept with their ids, and what they miss is added", async () => {
    const topic = await analyse(THREE_POINTS, { keyPoints: ["Rent costs too much", "Plant more trees"] });
    expect(topic.keyPoints.filter(({ source }) => source === null)).toMatchObject([
      { id: "kp1", count: 8 },
      { id: "kp2", count: 0 },
    ]);
    const added = topic.keyPoints.filter(({ source }) => source !== null);
    expect(added.map(({ id }) => id)).toEqual(["kp3", "kp4"]);
    expect(added.map(({ text }) => /potholes|library/i.exec(text)[0].toLowerCase()).sort()).toEqual([
      "library",
      "potholes",
    ]);
  });

  test("opposite views are linked", async () => {
    const more = ["Build more bike lanes", "We need more bike lanes", "More bike lanes please"];
    const fewer = ["Stop building bike lanes", "No more bike lanes", "Get rid of the bike lanes"];
    const topic = await analyse([...more, ...fewer, ...RENT]);
    expect(topic.keyPoints.map(({ count, opposes }) => [count, opposes])).toEqual([
      [8, undefined],
      [3, ["kp3"]],
      [3, ["kp2"]],
    ]);
  });
});

describe("stance auto", () => {
  const pro = [
    "Zoos are cruel to animals",
    "Animals suffer in cages",
    "Zoo animals get bored and depressed",
    "Wild animals belong in the wild",
    "Zoos exploit animals for profit",
    "Zoos spread disease among animals",
    "Zoos waste public money",
    "Zoo enclosures are too small",
  ];
  const con = ["Zoos save endangered species"];

  test("splits a debate by side, and the smaller side keeps a key point", async () => {
    const topic = await analyse([...pro, ...con], { topic: "We should abolish zoos", stance: "auto", k: 2 });
    expect(topic.responses.map(({ stance }) => stance)).toEqual([...pro.map(() => "pro"), "con"]);
    expect(topic.keyPoints.map(({ stance }) => stance)).toEqual(["pro", "con"]);
  });

  test("needs a motion", async () => {
    await expect(analyse(pro, { stance: "auto" })).rejects.toThrow(UsageError);
  });
});

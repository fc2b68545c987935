import { describe, expect, it, vi } from "vitest";
import { seededRandom, shuffled } from "../../../src/core/random.js";
import { pageRank } from "../../../src/research/papers/pagerank.js";
import { type SelectOptions, selectKeyPoints } from "../../../src/research/papers/select.js";
import { PAPER_METHODS, type PaperMethod } from "../../../src/research/papers/settings.js";
import { splitPhrases } from "../../../src/text/phrases.js";
import { asArguments, fakeModels } from "./fakes.js";

async function pick(method: PaperMethod, texts: string[], options: SelectOptions = {}): Promise<string[]> {
  return (await selectKeyPoints(method, asArguments(texts), fakeModels, options)).map(({ text }) => text);
}

describe("the thesis's scoring functions", () => {
  const BOTH = "Uniforms lower the cost of clothes, and they also put an end to bullying at school.";
  const CLUSTER = [
    `Think again. ${BOTH}`,
    "Maybe cost.",
    "The cost is lower.",
    "Parents clearly find that the cost falls.",
    "Bullying ends.",
  ];
  const one = { clusters: 1 };

  it.each<[PaperMethod, SelectOptions, string]>([
    ["sf1", {}, CLUSTER[0]!],
    ["sf1", { candidateAs: "key-point" }, "Maybe cost."],
    ["sf2", {}, CLUSTER[0]!],
    ["sf2", { candidateAs: "key-point" }, CLUSTER[3]!],
    ["sf3", {}, CLUSTER[3]!],
    // No pair reaches 0.9, so all tie.
    ["sf4", {}, "Maybe cost."],
    ["sf5", {}, "Bullying ends."],
    ["sf5", { minQuality: 1 }, CLUSTER[3]!],
    ["smm", {}, BOTH],
    ["sf8", {}, "The cost is lower."],
    ["sf9", { candidateAs: "key-point", minWords: 5 }, "Uniforms lower the cost of clothes"],
    ["sf10", {}, CLUSTER[3]!],
    ["ssf", {}, BOTH],
    ["ssf", { exponent: 1 }, "Maybe cost."],
  ])("%s with %j picks %s", async (method, options, expected) => {
    expect(await pick(method, CLUSTER, { ...one, ...options })).toEqual([expected]);
  });

  it("compares a candidate with no more members than it may", async () => {
    const score = vi.fn(fakeModels.crossEncoder.score);
    await selectKeyPoints(
      "sf1",
      asArguments(CLUSTER),
      { ...fakeModels, crossEncoder: { score } },
      { ...one, maxCompared: 2 },
    );
    expect(score.mock.calls.flatMap(([pairs]) => pairs.map(({ text }) => text)).sort()).toEqual(
      [...CLUSTER, ...CLUSTER].sort(),
    );
  });

  it("ranks clusters by size, and keeps the first k", async () => {
    const texts = ["Pride one.", "Cost one.", "Cost two.", "Cost three.", "Comfort one.", "Comfort two."];
    expect(await pick("sf1", texts, { distance: 0.5 })).toEqual(["Cost one.", "Comfort one.", "Pride one."]);
    expect(await pick("sf1", texts, { distance: 0.5, k: 1 })).toEqual(["Cost one."]);
  });

  it("lets an argument's sentences join different clusters only in SF7", async () => {
    const texts = ["The cost falls. The pride grows.", "The cost drops. The pride rises."];
    expect(await pick("sf6", texts, { distance: 0.5 })).toHaveLength(1);
    expect(await pick("sf7", texts, { distance: 0.5 })).toEqual(["The cost drops.", "The pride rises."]);
  });

  it("skips in SF10 what a larger cluster already said", async () => {
    const texts = ["The cost is low.", "The cost is small.", "The cost clearly falls. The pride grows too."];
    expect(await pick("sf10", texts, { clusters: 2 })).toEqual(["The cost is low.", "The pride grows too."]);
  });
});

const DEBATE = [
  "The cost of clothes falls.",
  "Uniforms clearly cut the cost for parents.",
  "Families feel a lower cost.",
  "Uniforms put an end to bullying.",
  "Schools see far less bullying now.",
  "They clearly give pupils more pride.",
  "Maybe pupils lose some freedom.",
  "No comfort.",
];

describe("the graph summary", () => {
  it("solves PageRank's equation, also with a node that has no edge", () => {
    // p0 = 0.8 p1 + j/4, p1 = 0.8 p0 + j/4 and p2 = j/2, where j = 0.2 + 0.8 p2, so j = 1/3.
    const ranks = pageRank([0, 1, 0, 1, 0, 0, 0, 0, 0], [1, 1, 2], 0.2);
    expect(ranks).toEqual([5 / 12, 5 / 12, 1 / 6].map((rank) => expect.closeTo(rank, 8)));
  });

  it("leaves out short, poor and leaning sentences, and repeats", async () => {
    const chosen = await pick("pagerank", DEBATE);
    expect(chosen).toEqual([DEBATE[1], expect.stringContaining("bullying")]);
    expect(await pick("pagerank", DEBATE, { pronouns: "keep", minQuality: 0, minWords: 1 })).toHaveLength(5);
  });

  it("gives each side its own key points unless they are pooled", async () => {
    const args = [...asArguments(DEBATE, "pro"), ...asArguments(["The cost is a burden to parents."], "con")];
    const sides = async (options: SelectOptions) =>
      (await selectKeyPoints("pagerank", args, fakeModels, options)).map(({ stance }) => stance);
    expect(await sides({})).toEqual(["pro", "con", "pro"]);
    expect(await sides({ stances: "together" })).toEqual(["pro", "pro"]);
  });
});

it("covers aspect clusters greedily", async () => {
  const wide = "Uniforms bring pride, comfort and lower cost.";
  expect(await pick("aspects", [...DEBATE, wide], { clusters: 5 })).toEqual([
    wide,
    expect.stringContaining("bullying"),
  ]);
});

it("ranks Bar-Haim's candidates by their arguments, without repeats", async () => {
  expect(await pick("bar-haim", DEBATE)).toEqual([DEBATE[1], expect.stringContaining("bullying"), "No comfort."]);
});

it("hands the arguments of a dropped candidate on", async () => {
  const texts = ["A.", "B.", "C.", "They a1.", "They a2.", "They a3.", "They a4.", "They b1.", "They b2.", "They b3."];
  texts.push("They c1.", "They c2.");
  // B repeats A, and its arguments' second choice is C.
  const score = ({ text, keyPoint }: { text: string; keyPoint: string }): number => {
    if (text.length === 2) return /^(AB|BA)$/.test(text[0]! + keyPoint[0]) ? 0.51 : 0;
    return text[5] === keyPoint[0]!.toLowerCase() ? 0.9 : text[5] === "b" && keyPoint === "C." ? 0.7 : 0;
  };
  const models = {
    ...fakeModels,
    crossEncoder: { score: async (pairs: readonly Parameters<typeof score>[0][]) => pairs.map(score) },
  };
  const chosen = await selectKeyPoints("bar-haim", asArguments([...texts, "They a5.", "They c3.", "They b4."]), models);
  expect(chosen.map(({ text }) => text)).toEqual(["C.", "A."]);
});

it("draws other arguments with another seed", async () => {
  expect(await pick("random", DEBATE, { k: 3 })).not.toEqual(await pick("random", DEBATE, { k: 3, seed: 2 }));
});

describe.each(PAPER_METHODS)("%s", (method) => {
  it("quotes its arguments, whatever their order", async () => {
    const args = asArguments([
      ...DEBATE,
      ...DEBATE,
      "  The cost falls. Pupils gain in pride, but lose their freedom. ",
      "",
    ]);
    const chosen = await selectKeyPoints(method, args, fakeModels, { k: 3 });
    expect(chosen.length).toBeGreaterThan(1);
    for (const { responseId, start, end, text } of chosen) {
      expect(args.find(({ id }) => id === responseId)!.text.slice(start, end)).toBe(text);
    }
    expect(await selectKeyPoints(method, shuffled(args, seededRandom(1)), fakeModels, { k: 3 })).toEqual(chosen);
  });

  it("copes with no argument and with one", async () => {
    expect(await pick(method, [])).toEqual([]);
    expect(await pick(method, [DEBATE[0]!])).toEqual([DEBATE[0]]);
  });
});

it.each([
  [
    "Uniforms cost less, and they stop bullying because all look alike.",
    ["Uniforms cost less", "they stop bullying", "all look alike."],
  ],
  ["Bread and butter cost 1,500 a year.", ["Bread and butter cost 1,500 a year."]],
])("cuts %s into phrases", (text, expected) => {
  expect(splitPhrases(text, { start: 0, end: text.length }).map(({ start, end }) => text.slice(start, end))).toEqual(
    expected,
  );
});

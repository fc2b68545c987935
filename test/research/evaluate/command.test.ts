import { describe, expect, test } from "vitest";
import { expected, fixture } from "../metrics/sample.js";
import { evaluated, kpa, read, TOPIC, write } from "./workspace.js";

const DATA = ["--data", "data"];
const list = write(
  "list.txt",
  "my bus is very late",
  "Buses never come on time",
  "A very nice park",
  "I was born here",
  "Flats cost too much",
);

describe("a list", () => {
  test("gets both conventions, and a random system beside it", () => {
    const { systems, metrics } = evaluated(list, ...DATA);
    expect(systems[0]!.scores).toMatchObject({
      "coverage.plain": 2 / 4,
      "redundancy.plain": 1 / 6,
      "coverage.with-other": 4 / 5,
      "redundancy.with-other": 1 / 10,
      "key-points": 5,
    });
    // Four of nine texts miss a reference's two with probability C(7, 4) / C(9, 4).
    expect(Math.abs(systems[1]!.scores["coverage.plain"]! - (1 - 35 / 126))).toBeLessThan(0.015);
    expect(metrics["coverage.with-other"]).toBe("Coverage, from labels, with other");
    expect(kpa("evaluate", list, ...DATA, "--top", "all").stdout).toMatch(/^Coverage, from labels, plain +0\.7500$/m);
  });

  test("of one side after the other is ranked by turns", () => {
    const con = ["Buses never come on time", "My bus is very late", "The rent is very high", "Flats cost too much"];
    const file = write(
      "sides.csv",
      "key_point,stance",
      ...con.map((text) => `${text},-1`),
      "A very nice park,1",
      "Streets are smooth,1",
    );
    expect(evaluated(file, ...DATA).systems[0]!.scores["coverage.plain"]).toBe(3 / 4);
    expect(evaluated(file, ...DATA, "--keep-order").systems[0]!.scores["coverage.plain"]).toBe(2 / 4);
  });

  test("in its own words has no coverage from labels, and says how to get one", () => {
    const { systems, warnings } = evaluated(write("own.txt", "Transit is unreliable", "Housing is dear"), ...DATA);
    expect(systems).toHaveLength(1);
    expect(systems[0]!.scores).not.toHaveProperty(["coverage.plain"]);
    expect(warnings).toEqual([expect.stringContaining("--scorer")]);
  });

  test("is scored by BLEURT with the reference first, and by BARTScore with the key point as the source", () => {
    // Each is a list of one, so that a soft precision is the score of one pair in the PyTorch fixture.
    const { text, keyPoint } = expected.pairs[0];
    const [first, second] = [write("first.txt", text), write("second.txt", keyPoint)];
    const precision = (own: string, references: string, scorer: string) =>
      evaluated(own, "--references", references, "--scorer", scorer, "--precision", "fp32").systems[0]!.scores[
        `${scorer}.soft-precision`
      ];
    expect(precision(second, first, `bleurt:${fixture("metrics/regression")}`)).toBeCloseTo(expected.regression[0], 5);
    expect(precision(first, second, `bartscore:${fixture("metrics/bart")}`)).toBeCloseTo(
      Math.tanh(Math.exp(expected.bart[0] / 2 + 1.3)),
      5,
    );
  });

  test("is scored by each kind of model, with its settings in the label", () => {
    const scorers = [
      ...["cosine", "cls", "siamese"].map((kind) => `${kind}:${fixture("tiny/bert")}`),
      `cross-encoder:${fixture("metrics/two-class")}`,
    ];
    const { systems, metrics } = evaluated(
      list,
      ...DATA,
      "--limit",
      "2",
      ...scorers.flatMap((name) => ["--scorer", name]),
    );
    expect(new Set(scorers.map((name) => systems[0]!.scores[`${name}.soft-f1`])).size).toBe(4);
    expect(metrics[`${scorers[0]}.redundancy`]).toMatch(/\(above 0\.7\)$/);
    expect(metrics[`${scorers[3]}.coverage`]).toMatch(/\(best 2, above 0\.9\)$/);
    const loose = evaluated(list, ...DATA, "--scorer", scorers[3]!, "--limit", "none", "--threshold", "none");
    expect(loose.systems[0]!.scores[`${scorers[3]}.coverage`]).toBe(1);
  });
});

describe("results and the shared task's files", () => {
  const source = (responseId: string) => ({ responseId, start: 0, end: 5 });
  const result = {
    format: "kpa-result",
    version: 1,
    topics: [
      {
        topic: null,
        // Row numbers for ids, so that texts must be found by their wording.
        responses: ["Buses never come on time", "My bus is very late. I walk instead.", "A very nice park"].map(
          (text, i) => ({ id: `${i}`, text }),
        ),
        keyPoints: [
          {
            id: "kp1",
            text: "Edited wording",
            stance: null,
            source: source("0"),
            matches: ["0", "1"].map((id) => ({ ...source(id), score: 0.9 })),
          },
          { id: "kp2", text: "A very nice park", stance: null, source: source("2"), matches: [] },
        ],
        unmatched: [{ responseId: "2", nearest: { keyPointId: "kp2", score: 0.2 } }],
      },
    ],
  };
  write("result.json", JSON.stringify(result));

  test("a result is credited by its sources, and goes out as track 2", () => {
    // One of the four pairs that belong together is found, and no other: (1 - 4/28) / (5/2 - 4/28).
    expect(evaluated("result.json", ...DATA).systems[0]!.scores).toMatchObject({
      "coverage.plain": 0.5,
      "adjusted-rand": expect.closeTo(4 / 11),
    });
    expect(kpa("evaluate", "export", "result.json", ...DATA, "-o", "two").status).toBe(0);
    expect(read("two/key_points.csv")).toBe(
      `key_point_id,key_point,topic,stance\nkp_0,Edited wording,${TOPIC},-1\nkp_1,A very nice park,${TOPIC},1\n`,
    );
    expect(JSON.parse(read("two/predictions.p"))).toEqual({ a0: { kp_0: 0.9 }, a1: { kp_0: 0.9 }, a4: { kp_1: 0.2 } });
    expect(evaluated("two", ...DATA).systems[0]!.scores["adjusted-rand"]).toBeCloseTo(4 / 11);
  });

  test("kpa match against the references gets mAP, the same from JSON and JSON Lines", () => {
    write("arguments.csv", kpa("evaluate", "arguments", ...DATA).stdout);
    const files = ["matched.json", "matched.jsonl"];
    for (const file of files) {
      const run = kpa(
        "match",
        "arguments.csv",
        "--key-points",
        "data/argkp/key_points_test.csv",
        "--model",
        "fast",
        "-o",
        file,
      );
      expect(run.status, run.stderr).toBe(0);
    }
    const { systems } = evaluated(...files, ...DATA);
    expect(systems[0]!.scores).toMatchObject({ "map.first.strict": 1, "map.final.strict": 1 });
    expect(systems[1]!.scores).toEqual(systems[0]!.scores);
  });

  test("track 1 goes out and comes back", () => {
    expect(kpa("evaluate", "export", ...DATA, "--scorer", "cosine:standard", "-o", "one").status).toBe(0);
    expect(Object.keys(JSON.parse(read("one/predictions.p")).a0)).toEqual(["bus", "rent"]);
    expect(kpa("evaluate", "one/predictions.p", "--data", "data/argkp").stdout).toMatch(
      /mAP, final scorer, strict +1\.0000/,
    );
  });

  test("a clustering gets the adjusted Rand index", () => {
    const file = write("clusters.csv", "arg_id,cluster", ...[..."001122334"].map((cluster, i) => `a${i},${cluster}`));
    expect(evaluated("--clusters", file, ...DATA).systems[0]!.scores).toEqual({ "adjusted-rand": 1 });
  });
});

test("the Debate set serves as references, and a key point there needs its topic", () => {
  for (const topic of ["zoos", "parks"]) {
    write(`debate/labels/${topic}.txt`, "p-fun", "They are fun", "c-cost", "They cost too much");
    write(
      `debate/${topic}/A.rsn`,
      "A post.",
      "Label##p-fun",
      "Line##Children love them",
      "Label##c-cost",
      "Line##Dear to run",
    );
  }
  const file = write("debate.txt", "Children love them");
  expect(kpa("evaluate", file, "--debate", "debate").stderr).toMatch(/key points without a topic/);
  expect(evaluated(file, "--debate", "debate", "--topic", "zoos").systems[0]!.scores["coverage.plain"]).toBe(0.5);
});

describe("tests of a metric", () => {
  test("coverage sets are written and put in order", () => {
    const { systems } = evaluated(
      "coverage-sets",
      ...DATA,
      "--size",
      "4",
      "--draws",
      "2",
      "--scorer",
      "cosine:standard",
      "--sets",
      "sets.csv",
    );
    const column = (id: string) => systems.map(({ scores }) => scores[id]!);
    expect(column("coverage.plain")).toEqual([1, 0.75, 0.5]);
    expect(column("cosine:standard.coverage")[0]).toBeGreaterThan(column("cosine:standard.coverage")[2]!);
    expect(read("sets.csv").trim().split("\n")).toHaveLength(1 + 3 * 2 * 4);
    expect(read("sets.csv")).toContain("'=Green");
  });

  test("assignments stand beside always saying no", () => {
    const scores = (...flags: string[]) =>
      evaluated("assignments", ...DATA, "--scorer", `cosine:${fixture("tiny/bert")}`, ...flags).systems[0]!.scores;
    expect(scores("--limit", "none")).toMatchObject({
      pairs: 18,
      accuracy: 8 / 18,
      "accuracy.always-no": 10 / 18,
      recall: 1,
    });
    expect(scores("--threshold", "2")).toMatchObject({ accuracy: 10 / 18, f1: 0 });
  });

  test("duplicates come from labels or from a file", () => {
    expect(
      evaluated("duplicates", ...DATA, "--scorer", "cosine:standard", "--normalize").systems[0]!.scores,
    ).toMatchObject({ pairs: 8, "accuracy.1.0": 0.5 });
    const pairs = write(
      "pairs.csv",
      "text,key_point,label",
      "The bus is late,The bus is late,1",
      "The bus is late,Nice park,0",
    );
    expect(evaluated("duplicates", "--pairs", pairs, "--scorer", "cosine:standard").systems[0]!.scores.accuracy).toBe(
      1,
    );
  });
});

test("sheets are blind, and their ratings come back as scores", () => {
  const other = write("other.txt", "a very nice park.", "Streets are smooth");
  expect(kpa("evaluate", "sheets", list, other, ...DATA, "--judges", "2", "-o", "sheets").status).toBe(0);
  const sheets = [1, 2].map((judge) => read(`sheets/judge-${judge}.csv`).trim().split("\n"));
  expect(sheets[0]).toHaveLength(1 + 4);
  expect(sheets.join()).not.toMatch(/list|other/);
  // Made-up ratings: the judges part ways only on the streets.
  const filled = sheets.map(([header, ...rows], judge) =>
    write(
      `filled-${judge}.csv`,
      header!,
      ...rows.map((row) => row + (/bus/i.test(row) ? "-1" : /Streets/.test(row) && judge ? "0" : "+1")),
    ),
  );
  const { systems } = evaluated("ratings", "sheets/key.csv", ...filled);
  expect(systems.map(({ name, scores }) => [name, scores.quality])).toEqual([
    ["list.txt", -1 / 3],
    ["other.txt", 0.75],
    ["all", -0.125],
  ]);
  expect(systems[2]!.scores["alpha.nominal"]).toBeCloseTo(1 - (7 * 2) / 38);

  const failure = (...args: string[]) => kpa("evaluate", ...args).stderr;
  expect(failure("ratings", "sheets/key.csv", "sheets/judge-1.csv")).toMatch(/hold no ratings/);
  expect(failure("ratings", "sheets/key.csv", write("bad.csv", sheets[0]![0]!, `${sheets[0]![1]}5`))).toMatch(
    /Row 2 has the rating "5"/,
  );
  expect(
    failure("ratings", "sheets/key.csv", write("alien.csv", "item,sentence,rating", "1,Something else,1")),
  ).toMatch(/is not in/);
  expect(failure("sheets", list, ...DATA, "-o", "sheets")).toMatch(/Give -o a new folder/);
});

test.each([
  [[list], 2, /Give the references/],
  [DATA, 2, /Give a result/],
  [[list, ...DATA, "--scorer", "magic"], 2, /no scorer "magic"/],
  [[list, ...DATA, "--scorer", "bleurt"], 2, /no default model/],
  [[list, ...DATA, "-o", list], 2, /would be overwritten/],
  [[list, ...DATA, "--split", "dev"], 1, /arguments_dev\.csv is missing\. Get it from/],
  [[write("zoos.csv", "key_point,topic", "Cages are cruel,Zoos"), ...DATA], 1, /is about "Zoos"/],
  [[write("text.p", '{"a0": {"bus": "high"}}'), ...DATA], 1, /damaged at "a0", "bus"/],
  [[write("nan.json", '{"a0": {"bus": NaN}}'), ...DATA], 1, /not valid JSON/],
  [[write("alien.p", '{"b0": {"bus": 1}}'), ...DATA], 1, /none of the labelled texts' ids/],
  [[write("cut.json", '{"format": "kpa-result", "topics": [{}]}'), ...DATA], 1, /result is damaged/],
])("%j fails with one line", (args, status, message) => {
  const run = kpa("evaluate", ...args);
  expect(run).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
  expect(run.stderr.trim().split("\n")).toHaveLength(1);
});

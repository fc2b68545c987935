import { describe, expect, test } from "vitest";
import type { Result } from "../../../src/core/result.js";
import { evaluateThemes } from "../../../src/research/evaluate/coded.js";
import { formatEvaluation } from "../../../src/research/evaluate/evaluation.js";
import { codebookF1, countError, themeF1 } from "../../../src/research/metrics/themes.js";

/** Each letter is a response. */
const sets = (...codes: string[]): Set<string>[] => codes.map((code) => new Set(code));

test("codebook F1 pools the codes, and count error lets no code's error cancel another's", () => {
  const [ours, theirs] = [sets("abc", "d", "ef"), sets("ab", "cde", "")];
  expect(codebookF1(ours, theirs)).toBe((2 * 3) / (6 + 5));
  expect(countError(ours, theirs)).toBe((1 + 2 + 2) / 5);
  expect(() => codebookF1(ours, theirs.slice(1))).toThrow("a set for each code");
});

test.each([
  ["another order", ["ef", "abcd"], 1],
  ["a duplicate", ["abcd", "abc", "ef"], 12 / 15],
  ["a missing theme", ["abcd"], 8 / 10],
  ["a catch-all", ["abcdef"], 8 / 12],
  ["the largest overlap first, though another pairing shares more", ["ab", "abcef"], 6 / 13],
  ["no theme", [], 0],
])("theme F1 with %s", (_, ours, expected) => expect(themeF1(sets(...ours), sets("abcd", "ef"))).toBe(expected));

describe("a result against coded rows", () => {
  const topic = (name: string, texts: string, themes: [string, string, string, string?][]) => ({
    topic: name,
    responses: [...texts].map((id) => ({ id, text: `Text ${id}` })),
    skipped: [
      { id: "n", text: "N/A", reason: "non-answer" },
      { id: "s", text: "Text s", reason: "not in the sample" },
    ],
    keyPoints: [],
    themes: themes.map(([id, label, held, parent = null]) => {
      return { id, label, parent, matches: [...held].map((responseId) => ({ responseId })) };
    }),
  });
  const town = topic("Town", "abcdez", [
    ["1", "Travel", "abcz"],
    ["11", "Buses", "abz", "1"],
    ["12", "Trains", "c", "1"],
    ["2", "Rent", "d"],
  ]);
  const score = (codes: Record<string, string>, topics = [town]) =>
    evaluateThemes(
      [{ name: "ours", result: { topics } as unknown as Result }],
      Object.entries(codes).map(([id, own]) => ({
        text: id === "n" ? "N/A" : ` text  ${id}`,
        codes: own.split("|").filter(Boolean),
      })),
    );

  test("counts only the coded rows, by id or label, and a skipped non-answer as a miss", () => {
    const evaluation = score({ a: "11", b: "", c: "Travel > Buses|rent", d: "2", e: "Parks", n: "2", s: "2" });
    expect(evaluation.systems[0]!.scores).toMatchObject({
      "codebook-f1": 4 / 10,
      "count-error": 4 / 6,
      "coded-rows": 6,
    });
    expect(evaluation.warnings).toEqual([expect.stringContaining("1 of 7"), expect.stringContaining('"Parks"')]);
    expect(formatEvaluation(evaluation)).toMatch(/^ +3 +1 +1 {2}Rent$/m);
  });

  test("gives a net that is used as a code the rows of the codes under it", () => {
    expect(score({ a: "Buses", c: "Travel", d: "Travel" }).codes![0]).toMatchObject({ theirs: 3, ours: 2, both: 2 });
  });

  test("pairs themes with codes of other names, in the topic that the rows are from", () => {
    const other = topic("Other", "axy", [["t1", "Parks", "a"]]);
    const { systems, codes } = score({ a: "Transit", b: "Transit", c: "Transit", e: "Noise" }, [other, town]);
    expect(systems[0]!.scores).toEqual({ "theme-f1": 4 / 7, "coded-rows": 4 });
    expect(codes!.slice(0, 2)).toMatchObject([
      { code: "Transit", theme: "Buses", both: 2 },
      { code: "Noise", theme: null },
    ]);
  });

  test("refuses rows of another survey", () => expect(() => score({ q: "11" })).toThrow("same survey"));
});

import { expect, test } from "vitest";
import { krippendorffAlpha } from "../../../src/research/metrics/agreement.js";
import { bleu, meanBleu } from "../../../src/research/metrics/bleu.js";
import { porterStem } from "../../../src/research/metrics/porter.js";
import { meanRouge, rouge } from "../../../src/research/metrics/rouge.js";
import { expected } from "./sample.js";

const texts: string[] = expected.texts;

test("stems equal NLTK's", () => {
  expect(Object.fromEntries(Object.keys(expected.stems).map((word) => [word, porterStem(word)]))).toEqual(
    expected.stems,
  );
});

test.each([...texts.entries()])("ROUGE equals rouge_score's and BLEU sacreBLEU's: %i, %s", (i, text) => {
  texts.forEach((other, j) => {
    for (const [name, value] of Object.entries(rouge(text, other))) {
      expect(value).toBeCloseTo(expected.rouge[i][j][name], 10);
    }
    expect(bleu(text, [other])).toBeCloseTo(expected.bleu[i][j], 10);
  });
  expect(bleu(text, texts.toSpliced(i, 1))).toBeCloseTo(expected.bleuAgainstOthers[i], 10);
});

test("groups weigh the same whatever their size, and an empty one scores 0", () => {
  const groups = [
    { keyPoints: ["bus"], references: ["bus", "rent", "park", "road"] },
    { keyPoints: ["bus"], references: ["bus"] },
    { keyPoints: [], references: ["bus"] },
  ];
  expect(meanRouge(groups).rouge1).toBeCloseTo((1 / 4 + 1 + 0) / 3);
  expect(meanBleu(groups)).toBeCloseTo(2 / 3);
});

test.each(["nominal", "ordinal", "interval"] as const)("%s alpha equals the krippendorff package's", (level) => {
  const items = expected.agreement.items.map((ratings: unknown[]) => ratings.filter((rating) => rating !== null));
  expect(krippendorffAlpha(items, level)).toBeCloseTo(expected.agreement[level], 10);
});

test("alpha is undefined with one judge, or one value", () => {
  expect(krippendorffAlpha([[1], [0]], "nominal")).toBeNull();
  expect(
    krippendorffAlpha(
      [
        [1, 1],
        [1, 1],
      ],
      "interval",
    ),
  ).toBeNull();
});

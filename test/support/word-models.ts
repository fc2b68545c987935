// Models that know only words, for tests of themes: a text is about a label if they share a word.

import { createHash } from "node:crypto";
import type { Models } from "../../src/models/models.js";
import { normalize } from "../../src/nn/vectors.js";
import { standInModels } from "./stand-in-models.js";

const wordsOf = (text: string) => text.toLowerCase().match(/\p{L}{4,}/gu) ?? [];

function vectorOf(text: string) {
  const vector = new Float32Array(128);
  for (const word of wordsOf(text)) vector[createHash("sha1").update(word).digest()[0] % 128]++;
  return normalize(vector);
}

/** The sentence that shares a word with the label is praise if it says "good", and a complaint if it says "bad". */
function logitsOf(text: string, label: string) {
  const about = text.split(/\.|but/).find((part) => wordsOf(part).some((word) => wordsOf(label).includes(word)));
  const tone = about ?? text;
  const sentiment = /good/.test(tone) ? [0, -9, -9] : /bad/.test(tone) ? [-9, 0, -9] : [-9, -9, 0];
  return [about ? -6 : 6, ...sentiment];
}

export function wordModels(): Models {
  const base = standInModels({ "": [1] }, (text, keyPoint) =>
    wordsOf(keyPoint).every((word) => wordsOf(text).includes(word)) ? "match" : "different",
  );
  return {
    ...base,
    encoder: { embed: async (texts) => texts.map(vectorOf) },
    coder: async () => ({
      record: { role: "coder", id: "words", revision: null },
      runtime: base.runtime,
      close: async () => {},
      code: async (tasks) =>
        tasks.map(({ text, labels }) => Float32Array.from(labels.flatMap((label) => logitsOf(text, label)))),
    }),
    themeCalibration: {
      evidence: [0, 0, 0, 1, -6],
      survey: [0, 1, 0, 0],
      penalty: 0.05,
      thresholds: { any: 0.5, best: 0.3 },
    },
  };
}

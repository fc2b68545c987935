import { normalize } from "../../../src/nn/vectors.js";
import type { Argument } from "../../../src/research/papers/quotations.js";
import type { PaperModels } from "../../../src/research/papers/task.js";
import { wordKeys } from "../../../src/text/words.js";

export const SUBJECTS = ["cost", "bullying", "pride", "comfort", "freedom"];

const subjectsOf = (text: string): string[] => SUBJECTS.filter((subject) => wordKeys(text).includes(subject));

/** Models that know only which of a few subjects a text names. Quality is 0.9, more if "clearly" and less if "maybe". */
export const fakeModels: PaperModels = {
  encoder: {
    embed: async (texts) =>
      texts.map((text) =>
        normalize(Float32Array.from([...SUBJECTS.map((word) => Number(subjectsOf(text).includes(word))), 0.1])),
      ),
  },
  // A text makes a key point if it names all of its subjects.
  crossEncoder: {
    score: async (pairs) =>
      pairs.map(({ text, keyPoint }) => {
        const wanted = subjectsOf(keyPoint);
        return wanted.length > 0 && wanted.every((subject) => subjectsOf(text).includes(subject)) ? 0.8 : 0.1;
      }),
  },
  qualityModel: {
    score: async (texts) => texts.map((text) => (/clearly/.test(text) ? 0.99 : /maybe/i.test(text) ? 0.5 : 0.9)),
  },
  aspectModel: {
    tag: async (texts) =>
      texts.map((text) =>
        Array.from(text.matchAll(new RegExp(SUBJECTS.join("|"), "gi")), ({ 0: word, index }) => ({
          start: index,
          end: index + word.length,
        })),
      ),
  },
};

export const asArguments = (texts: readonly string[], stance: Argument["stance"] = null): Argument[] =>
  texts.map((text, i) => ({ id: `${stance}-${i}`, text, stance }));

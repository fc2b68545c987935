// A student of the verifier. For each key point it has a linear model on the encoder's vector of a sentence or clause.

import { groupBy } from "../../core/collections.js";
import type { Monitor } from "../../core/progress.js";
import type { Judgement } from "../../models/score-pairs.js";
import { dot, type Vector } from "../../nn/vectors.js";
import { type Compared, type Reader, wording } from "../reader.js";
import { findTrust, fitMargins, guess, type MarginModel, marginOf, scoreOf, type Trust } from "./margins.js";

/** With fewer examples a key point has no model, and all its pairs are verified. */
const FEWEST_EXAMPLES = 20;
/** Features this large are hardly penalised, so the model starts from a line in the cosine. */
const SCALE = { cosine: 5, constant: 3 };

export interface KeyPointStudent {
  models: (MarginModel & { keyPoint: string })[];
  trust: Trust;
}

function featuresOf([part, keyPoint]: Compared): Vector {
  const features = new Float32Array(part.vector.length + 2);
  features.set(part.vector);
  features.set([SCALE.cosine * dot(part.vector, keyPoint.vector), SCALE.constant], part.vector.length);
  return features;
}

/** A key point's own words are no test of it, and have a rule of their own. */
const isQuote = ([part, keyPoint]: Compared): boolean => wording(part) === wording(keyPoint);

/** `pairs` are in a random order, and the verifier reads the first `examples` of each key point's. */
export async function teachKeyPoints(
  pairs: readonly Compared[],
  examples: number,
  { reader, threshold, monitor }: { reader: Reader; threshold: number; monitor: Monitor },
): Promise<KeyPointStudent | null> {
  const open = pairs.filter((pair) => !isQuote(pair));
  const groups = [...groupBy(open, ([, { text }]) => text)].map(([keyPoint, all]) => {
    const distinct = [...groupBy(all, ([part]) => part.text).values()].map(([first]) => first!);
    const read = distinct.slice(0, examples);
    return { keyPoint, read, weight: distinct.length / read.length };
  });
  const asked = groups.flatMap(({ read }) => read);
  const judged = (await reader.judge(asked, monitor)).values();
  const taught = groups.map(({ keyPoint, read, weight }) => {
    const margins = read.map(() => marginOf(judged.next().value!.score, threshold));
    const [fitted] = read.length < FEWEST_EXAMPLES ? [] : fitMargins(read.map(featuresOf), [margins]);
    const trials = margins.map((margin, row) => {
      const { margin: guessed, sureness } = fitted?.leftOut[row] ?? { margin, sureness: 0 };
      return { sureness, weight, matches: Number(margin >= 0), errors: Number(guessed >= 0 !== margin >= 0) };
    });
    return { models: fitted ? [{ keyPoint, ...fitted.model }] : [], trials };
  });
  const trust = findTrust(taught.flatMap(({ trials }) => trials));
  return trust && { models: taught.flatMap(({ models }) => models), trust };
}

/** A reader whose verifier gets only the pairs that the student is in doubt about. */
export function withStudent(reader: Reader, student: KeyPointStudent | null | undefined, threshold: number): Reader {
  if (!student) return reader;
  const models = new Map(student.models.map((model) => [model.keyPoint, model]));
  const settle = (pair: Compared): Judgement | null => {
    const model = models.get(pair[1].text);
    if (!model || isQuote(pair)) return null;
    const { margin, sureness } = guess(model, featuresOf(pair));
    return sureness >= student.trust.from ? { score: scoreOf(margin, threshold), opposite: 0 } : null;
  };
  return {
    ...reader,
    async judge(pairs, monitor) {
      const settled = pairs.map(settle);
      const doubtful = pairs.filter((_, index) => !settled[index]);
      const judged = (await reader.judge(doubtful, monitor)).values();
      return settled.map((own) => own ?? judged.next().value!);
    },
  };
}

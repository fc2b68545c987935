import { topIndices } from "../core/collections.js";
import type { Encoder } from "../models/encoder.js";
import { dot } from "../nn/vectors.js";
import type { LabelledTopic } from "../research/datasets/argkp.js";
import { modelText } from "../text/tidy.js";
import type { LabelledPair } from "./calibrate.js";

/** Each argument with the nearest key point of the other side: the pairs most likely to count an opponent as a supporter. */
export async function otherSidePairs(topics: readonly LabelledTopic[], encoder: Encoder): Promise<LabelledPair[]> {
  const pairs: LabelledPair[] = [];
  for (const { texts, references } of topics) {
    const vectors = await encoder.embed([...references, ...texts].map(({ text }) => modelText(text)));
    texts.forEach(({ text, stance }, i) => {
      const cosines = references.map((reference, j) =>
        reference.stance === stance ? -2 : dot(vectors[references.length + i]!, vectors[j]!),
      );
      pairs.push({ text: modelText(text), keyPoint: references[topIndices(cosines, 1)[0]!]!.text, label: "opposite" });
    });
  }
  return pairs;
}

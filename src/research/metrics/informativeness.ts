// How much a summary says that its topic doesn't. It needs no model. Words are weighted by how often the sources use
// them, as in SumBasic (Nenkova and Vanderwende 2005).

import { isFunctionWord } from "../../text/lexicon.js";
import { wordKeys } from "../../text/words.js";
import { porterStem } from "./porter.js";

const contentStems = (text: string): Set<string> =>
  new Set(wordKeys(text).flatMap((word) => (isFunctionWord(word) ? [] : [porterStem(word)])));

/**
 * The share of the sources' content words, less the topic's own, that the key points use. A word counts once for each
 * source that has it, so repeating a point, restating the topic and saying what no source does all earn nothing.
 */
export function informativeness(keyPoints: readonly string[], sources: readonly string[], topic = ""): number {
  const [given, said] = [contentStems(topic), contentStems(keyPoints.join("\n"))];
  const uses = sources.flatMap((source) => [...contentStems(source)]).filter((stem) => !given.has(stem));
  return uses.filter((stem) => said.has(stem)).length / (uses.length || 1);
}

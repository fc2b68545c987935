// The thesis's eleven ways to pick a cluster's representative (section 3.5.2).

import { mean } from "../../core/collections.js";
import { seededRandom, shuffled } from "../../core/random.js";
import { dot } from "../../nn/vectors.js";
import { countWords } from "../../text/words.js";
import { indexOfBest, phrases, type Quotation, sentences, whole } from "./quotations.js";
import type { Parameters, Settings } from "./settings.js";
import { embed, rateQuality, scoreMatches, type Task } from "./task.js";
import { clusterThenPick, type PickOne } from "./thesis.js";

type Members = readonly Quotation[];

const best = (candidates: Members, scores: number[]): Quotation => candidates[indexOfBest(candidates, scores)]!;

/** Those that pass the test, or all if none does, so that every cluster has a representative. */
function preferably(members: Members, test: (member: Quotation, index: number) => boolean): Members {
  const passed = members.filter(test);
  return passed.length > 0 ? passed : members;
}

const short = (members: Members, { minWords, maxCharacters }: Pick<Parameters, "minWords" | "maxCharacters">) =>
  preferably(members, ({ text }) => text.length <= maxCharacters && countWords(text) >= minWords);

/** For each candidate, the number of other members that it matches. */
async function countMatches(
  candidates: Members,
  members: Members,
  context: Task & { settings: Settings<"sf1"> },
): Promise<number[]> {
  const { candidateAs, matchThreshold, maxCompared, seed } = context.settings;
  const others = shuffled(members, seededRandom(seed));
  const pairs = candidates.flatMap((candidate, index) =>
    others
      .filter((other) => other !== candidate)
      .slice(0, maxCompared ?? undefined)
      .map((other) => (candidateAs === "argument" ? [candidate, other] : [other, candidate]))
      .map(([first, second]) => ({ index, text: first!.text, keyPoint: second!.text })),
  );
  const scores = await scoreMatches(context, pairs);
  const counts = candidates.map(() => 0);
  for (const [i, { index }] of pairs.entries()) if (scores[i]! > matchThreshold) counts[index]!++;
  return counts;
}

const mostMatches: PickOne<Settings<"sf1">> = async (members, context) =>
  best(members, await countMatches(members, members, context));

const bestQuality: PickOne<unknown> = async (members, context) => best(members, await rateQuality(context, members));

const bestQualityOfWellMatched: PickOne<Settings<"sf2">> = async (members, context) => {
  const matches = await countMatches(members, members, context);
  const average = mean(matches);
  const wellMatched = preferably(members, (_, i) => matches[i]! > average);
  return bestQuality(wellMatched, context);
};

const shortestOfGoodQuality: PickOne<Settings<"sf5">> = async (members, context) => {
  const quality = await rateQuality(context, members);
  const good = members.filter((_, i) => quality[i]! > context.settings.minQuality);
  return good.toSorted((a, b) => a.text.length - b.text.length)[0] ?? best(members, quality);
};

const shortWithMostMatches: PickOne<Settings<"sf8">> = async (members, context) => {
  const candidates = short(members, context.settings);
  return best(candidates, await countMatches(candidates, members, context));
};

const shortAndNewOfBestQuality: PickOne<Settings<"sf10">> = async (members, context) => {
  const candidates = short(members, context.settings);
  const [vectors, chosen] = [await embed(context, candidates), await embed(context, context.chosen)];
  const fresh = preferably(candidates, (_, i) =>
    chosen.every((other) => dot(vectors[i]!, other) < context.settings.maxSimilarity),
  );
  return bestQuality(fresh, context);
};

const mostMatchesPerWord: PickOne<Settings<"sf11">> = async (members, context) => {
  const matches = await countMatches(members, members, context);
  const scores = members.map(({ text }, i) => matches[i]! ** context.settings.exponent / (countWords(text) || 1));
  return best(members, scores);
};

export const SCORING_FUNCTIONS = {
  sf1: clusterThenPick({ split: whole, pick: mostMatches }),
  sf2: clusterThenPick({ split: whole, pick: bestQualityOfWellMatched }),
  sf3: clusterThenPick<Settings<"sf3">>({ split: whole, pick: bestQuality }),
  sf4: clusterThenPick({ split: whole, pick: mostMatches }),
  sf5: clusterThenPick({ split: whole, pick: shortestOfGoodQuality }),
  sf6: clusterThenPick({ split: sentences, pick: mostMatches }),
  sf7: clusterThenPick({ split: sentences, splitFirst: true, pick: mostMatches }),
  sf8: clusterThenPick({ split: sentences, pick: shortWithMostMatches }),
  sf9: clusterThenPick({ split: phrases, pick: shortWithMostMatches }),
  sf10: clusterThenPick({ split: sentences, pick: shortAndNewOfBestQuality }),
  sf11: clusterThenPick({ split: sentences, pick: mostMatchesPerWord }),
};

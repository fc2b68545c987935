// What Bar-Haim's and Alshomary's methods share: their filter of candidates, and summarising each side on its own.

import { compare, groupBy } from "../../core/collections.js";
import { wordKeys, wordSet } from "../../text/words.js";
import { distinct, type Quotation, sentences } from "./quotations.js";
import type { Parameters } from "./settings.js";
import { rateQuality, type Task } from "./task.js";

/** The papers summarise with "five to ten" key points a side. */
const MOST_A_SIDE = 10;

const PRONOUNS = wordSet("i we you he she it they me us him her them my our your his its their this that these those");

export interface Candidate {
  quotation: Quotation;
  quality: number;
}

/** The distinct sentences that are short, good, and don't lean on an earlier one by starting with a pronoun. */
export async function findCandidates(
  task: Task,
  { minWords, maxWords, minQuality, pronouns }: Pick<Parameters, "minWords" | "maxWords" | "minQuality" | "pronouns">,
): Promise<Candidate[]> {
  const fitting = distinct(task.args.flatMap(sentences)).filter(({ text }) => {
    const words = wordKeys(text);
    const leans = pronouns === "skip" && PRONOUNS.has(words[0]?.split("'")[0] ?? "");
    return words.length >= minWords && words.length <= maxWords && !leans;
  });
  const quality = await rateQuality(task, fitting);
  return fitting
    .map((quotation, i) => ({ quotation, quality: quality[i]! }))
    .filter((candidate) => minQuality === 0 || candidate.quality > minQuality);
}

/** Runs a method on each side, and lets the sides take turns in the ranking, the larger first. */
export function bySide<Own extends Pick<Parameters, "stances">>(
  method: (task: Task & { k: number }, settings: Own) => Promise<Quotation[]>,
) {
  return async (task: Task, settings: Own): Promise<Quotation[]> => {
    const sides = [...groupBy(task.args, ({ stance }) => (settings.stances === "apart" ? String(stance) : ""))];
    sides.sort(([a, first], [b, second]) => second.length - first.length || compare(a, b));
    const ranked: [rank: number, Quotation][] = [];
    for (const [, args] of sides) {
      ranked.push(...(await method({ ...task, args, k: task.k ?? MOST_A_SIDE }, settings)).entries());
    }
    return ranked.sort(([a], [b]) => a - b).map(([, quotation]) => quotation);
  };
}

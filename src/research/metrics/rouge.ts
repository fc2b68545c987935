// ROUGE (Lin 2004) as Google's rouge_score computes it with stemming. It reads only a to z and digits.

import { mean } from "../../core/collections.js";
import type { Group } from "./groups.js";
import { countNgrams, sharedNgrams } from "./ngrams.js";
import { porterStem } from "./porter.js";

/** F-measures. */
export interface RougeScores {
  rouge1: number;
  rouge2: number;
  rougeL: number;
}

export function rougeTokens(text: string): string[] {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).map((word) => (word.length > 3 ? porterStem(word) : word));
}

export const rouge = (candidate: string, reference: string): RougeScores =>
  compareTokens(rougeTokens(candidate), rougeTokens(reference));

/** The shared task's: the mean over all pairs in a group, then over groups. A group without key points scores 0. */
export function meanRouge(groups: readonly Group[]): RougeScores {
  return average(
    groups.map(({ keyPoints, references }) => {
      const wanted = references.map(rougeTokens);
      return average(keyPoints.map(rougeTokens).flatMap((own) => wanted.map((other) => compareTokens(own, other))));
    }),
  );
}

function average(scores: readonly RougeScores[]): RougeScores {
  const of = (name: keyof RougeScores): number => mean(scores.map((own) => own[name])) || 0;
  return { rouge1: of("rouge1"), rouge2: of("rouge2"), rougeL: of("rougeL") };
}

function compareTokens(a: readonly string[], b: readonly string[]): RougeScores {
  const f = (shared: number, n: number): number => shared && (2 * shared) / (a.length + b.length - 2 * (n - 1));
  const ofNgrams = (n: number): number => f(sharedNgrams(countNgrams(a, n), [countNgrams(b, n)]), n);
  return { rouge1: ofNgrams(1), rouge2: ofNgrams(2), rougeL: f(longestCommonSubsequence(a, b), 1) };
}

function longestCommonSubsequence(a: readonly string[], b: readonly string[]): number {
  let above = new Uint32Array(b.length + 1);
  for (const token of a) {
    const row = new Uint32Array(b.length + 1);
    for (let i = 0; i < b.length; i++) row[i + 1] = token === b[i] ? above[i]! + 1 : Math.max(row[i]!, above[i + 1]!);
    above = row;
  }
  return above[b.length]!;
}

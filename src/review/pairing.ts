// Which of an earlier survey's questions each of a later one's is counted against.

import type { Result } from "../core/result.js";
import { comparable } from "../text/visible.js";

/** The field that names each response's wave. */
export const WAVE = "Wave";

/** Oldest first. Empty for the result of one survey. */
export const wavesOf = ({ run }: Result): string[] => run.options.waves ?? [];

/** What the last earlier wave and the new one are called, unless a person names them. */
export const usualNames = (waves: readonly string[]): [string, string] => [
  waves.at(-1) ?? "Wave 1",
  `Wave ${Math.max(1, waves.length) + 1}`,
];

type Topic = string | null;

/** A person's choice for one question. */
export interface Pairing {
  topic: Topic;
  /** The earlier question's place, or null to leave this one out. */
  earlier: number | null;
}

/** The place of the earlier question: the one chosen, or of the same wording, or the only one. Undefined if there is none. */
export function earlierTopic(
  topic: Topic,
  topics: readonly Topic[],
  earlier: readonly Topic[],
  pairs: readonly Pairing[],
): number | null | undefined {
  const isSame = (other: Topic): boolean => comparable(other ?? "") === comparable(topic ?? "");
  const chosen = pairs.find((pair) => isSame(pair.topic) && (pair.earlier ?? -1) < earlier.length);
  if (chosen) return chosen.earlier;
  if (earlier.some(isSame)) return earlier.findIndex(isSame);
  return topics.length === 1 && earlier.length === 1 ? 0 : undefined;
}

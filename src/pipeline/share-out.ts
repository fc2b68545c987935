// A supplied list may hold lines for several topics. This gives each topic its own.

import { KpaError } from "../core/errors.js";
import { quoteSome } from "../core/validate.js";
import { comparable } from "../text/visible.js";

interface Sharing {
  /** What a line is, for messages. */
  noun: string;
  warn(message: string): void;
  /** Whether a topic may have no lines. */
  optional?: boolean;
}

/** One list for each of `topics`, in the order given. A line with no topic is in every list. */
export function shareOut<Line extends { topic?: string | null }>(
  lines: readonly Line[],
  topics: readonly (string | null)[],
  { noun, warn, optional = false }: Sharing,
): Line[][] {
  const keys = lines.map(({ topic }) => comparable(topic ?? ""));
  const named = new Map(keys.flatMap((key, i) => (key === "" ? [] : [[key, lines[i]!.topic!] as const])));
  // With one topic on each side, a difference is only in wording: last year's list against this year's question.
  if (topics.length === 1 && named.size === 1) return [[...lines]];

  const wanted = topics.map((topic) => comparable(topic ?? ""));
  const lists = wanted.map((topic) => lines.filter((_, i) => keys[i] === "" || keys[i] === topic));

  const bare = topics.filter((_, i) => lists[i]!.length === 0).map((topic) => topic ?? "(no topic)");
  for (const topic of wanted) named.delete(topic);
  if (bare.length > 0 && named.size > 0 && !optional) {
    // In full, since two wordings of one question may differ only at the end.
    const [listed, asked] = [[...named.values()][0], bare[0]].map((topic) => JSON.stringify(topic));
    throw new KpaError(
      `The list has ${noun}s for ${listed}, which the responses lack, and none for their ${asked}. If that is the same question, give it the new wording in the list. If not, leave one of them out.`,
    );
  }
  if (bare.length > 0 && !optional)
    warn(`No ${noun} belongs to ${quoteSome(bare)}, so the responses there are all unmatched.`);
  if (named.size > 0) {
    warn(
      `The ${noun}s for ${quoteSome([...named.values()])} are left out, as no response has that topic. Word the topics alike in both files, or set --topic.`,
    );
  }
  return lists;
}

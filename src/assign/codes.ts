import type { Span, Stance } from "../core/result.js";

/** What responses are counted against: a key point, a theme or an analyst's code. */
export interface Code {
  /** Null for one that was found, which is numbered by its rank once it is counted. */
  id: string | null;
  /** Words to show in place of the first wording. They are never matched against. */
  label: string | null;
  /** A language model wrote the words that are shown. */
  modelWritten?: true;
  /** A response that matches any of these counts. */
  wordings: [string, ...string[]];
  /** The id of a more general code. */
  parent: string | null;
  /** A response with a side counts only under codes of that side, or of none. */
  stance: Stance | null;
}

/** A key point before it is counted. */
export interface Draft extends Code {
  /** Where it is quoted from; null for a supplied one. */
  source: Span | null;
  /** The id of the theme that it sits under, if there are themes. */
  theme?: string | null;
  /** Its parent and its opposites by their places in the list, for drafts that have no ids yet. */
  under?: number;
  opposes?: readonly number[];
}

/** Where both have a stance, it must be the same. */
export function sameSide(a: { stance: Stance | null }, b: { stance: Stance | null }): boolean {
  return a.stance === null || b.stance === null || a.stance === b.stance;
}

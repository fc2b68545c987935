// Counting, cut into jobs. A job is plain data and a text's result depends on no other text, so jobs can be run in any
// order, twice, or on another machine.

import type { Monitor } from "../core/progress.js";
import type { Sentiment, Stance } from "../core/result.js";
import type { SharedName } from "../text/shared-name.js";
import type { KeyPointStudent } from "./student/key-points.js";
import type { ThemeStudent } from "./student/themes.js";
import type { ThemeList } from "./themes/read.js";
import type { ThemeModel } from "./themes/scores.js";

export interface SidedText {
  text: string;
  stance: Stance | null;
}

/** Quick models that settle the clear cases of one large survey. Null where none could be trusted. */
export interface Students {
  keyPoints: KeyPointStudent | null;
  themes: ThemeStudent | null;
}

export interface CountJob {
  /** Whole responses, as they were written. */
  texts: readonly SidedText[];
  keyPoints: readonly SidedText[];
  themes?: { list: ThemeList; model: ThemeModel };
  students?: Students;
  /** What the texts answer. */
  question?: string | null;
  /** A name that the whole survey shares, which the encoder must not see. */
  name: SharedName | null;
  /** The lowest score that counts as a match. */
  threshold: number;
}

/** A part of a text against the code at this place in the job: its key points come first, and then its themes. */
export type Hit = [place: number, score: number, start: number, end: number, sentiment?: Sentiment];

/**
 * For each text: a hit for each key point that it matches; or else one, below the threshold, for the nearest; or none.
 * Then the same for themes, where the nearest has a score of 0.
 */
export type CountResult = Hit[][];

export interface Counter {
  /** How many texts a job should hold. */
  jobSize: number;
  /** How many jobs at a time keep it busy. It is read again before each job. */
  readonly capacity: number;
  count(job: CountJob, monitor?: Monitor): Promise<CountResult>;
}

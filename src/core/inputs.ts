// What a caller gives to `analyze` and `match`.

import type { Stance } from "./result.js";

/** One row of input. A plain string stands for `{ text }`. */
export interface ResponseInput {
  text: string;
  /** Default: the row. */
  id?: string | number;
  /** Default: the position in the list, from 1. */
  row?: number;
  /** Default: the `topic` option. Each topic is analysed on its own. */
  topic?: string | null;
  stance?: Stance | null;
  /** Values to carry into the result. */
  fields?: Record<string, string>;
  /** A survey weight, zero or more. Counts stay as they are, and weighted shares are added. Give one to every row or to none. */
  weight?: number;
  /** A reason to list this row as skipped and leave it out of the counts. */
  skip?: string;
}

/** A key point to count against. A plain string stands for `{ text }`. */
export interface KeyPointInput {
  text: string;
  /** Default: "kp1", "kp2", … in the order given. */
  id?: string;
  /** The topic that it belongs to. Default: every topic. */
  topic?: string | null;
  stance?: Stance | null;
  /** The id, or the text, of a more general key point in the list. */
  parent?: string | null;
  /** Other wordings. A response that matches any of them counts under this key point. */
  merged?: readonly string[];
}

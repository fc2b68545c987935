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
  /** Words to show instead of `text`. They are never matched against. */
  label?: string | null;
  /** A language model wrote `label`, and reports mark it so. */
  modelWritten?: boolean;
  /** The id, or the label, of the codebook's theme that it sits under. Default: the one that holds most of its responses. */
  theme?: string | null;
}

/** A line of a codebook. A plain string stands for `{ label }`. */
export interface ThemeInput {
  label: string;
  /** The analyst's code. Default: "t1", "t2", … in the order given. */
  id?: string | number;
  /** The topic that it belongs to. Default: every topic. */
  topic?: string | null;
  stance?: Stance | null;
  /** The id, or the label, of the net that holds it. */
  parent?: string | number | null;
  description?: string | null;
  /** A language model wrote `label` and `description`, and reports mark them so. */
  modelWritten?: boolean;
  /** Responses that belong under it. */
  examples?: readonly string[];
  /** Labels to match against in place of `label`, so that renaming or merging themes changes no count. */
  wordings?: readonly string[];
  /** Every response that has one of these texts in it has the theme, unless a person coded it otherwise. */
  searches?: readonly string[];
  /** Whether it takes what no other theme does. Default: true for a label such as "Other". */
  catchAll?: boolean;
  /** Key points to count under it. Their responses are the theme's too. */
  keyPoints?: readonly (string | KeyPointInput)[];
  /** The row that messages name. Default: the position in the list, from 1. */
  row?: number;
}

/** A response that a person has coded. */
export interface CodedRow {
  text: string;
  /** The ids or labels of all its themes. Empty if none applies. */
  codes: readonly string[];
  /** A language model coded it instead. A person's row with the same text overrules it. */
  byModel?: boolean;
  /** Default: every topic. */
  topic?: string | null;
  /** The row that messages name. Default: the position in the list, from 1. */
  row?: number;
}

/** Groups can be compared by "language" even if no column or field has that name: it is then detected. */
export const isLanguageField = (name: unknown): boolean => String(name).trim().toLowerCase() === "language";

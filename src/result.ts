// The result format, version 1. Later versions add fields and never change these.

export type Stance = "pro" | "con";
export type Strictness = "loose" | "normal" | "strict";

/** The reason of the responses that the `sample` option left out. */
export const NOT_SAMPLED = "not in the sample";
/** The reason of the responses that lack a weight where others have one. */
export const NO_WEIGHT = "no valid weight";

export interface Result {
  format: "kpa-result";
  version: 1;
  run: Run;
  topics: TopicResult[];
  /** What a reader of the counts should know, a sentence each. */
  warnings: string[];
}

/** What is needed to repeat a run. It holds no clock time and no thread count, so equal runs give equal bytes. */
export interface Run {
  /** The version of the package. */
  version: string;
  command: "analyze" | "match";
  method: string;
  /** For a paper's method, the value of each of its parameters. */
  parameters?: Record<string, string | number | null>;
  options: {
    k: number | null;
    strictness: Strictness;
    model: string;
    keepNonAnswers: boolean;
    by?: string[];
    stance?: "auto";
    sample?: number;
  };
  models: ModelRecord[];
  runtime: { backend: "native" | "wasm"; precision: "int8" | "fp32" };
  /** Whether a verifier gave the scores. If not, they come from cosine alone and the counts are rougher. */
  verified: boolean;
  /** The lowest score that counts as a match. */
  threshold: number;
}

export interface ModelRecord {
  role: string;
  /** A hub id, or a folder. */
  id: string;
  /** The hub commit; null for a folder. */
  revision: string | null;
  /** The adapter that was applied to it, with the SHA-256 of its weights. */
  adapter?: { name: string; hash: string };
}

export interface TopicResult {
  /** The question or motion; null when none was given. */
  topic: string | null;
  /** The number of responses, of both sides. Skipped rows are not in it. */
  denominator: number;
  responses: Response[];
  skipped: Skipped[];
  /** Sorted by count, then by text and id. */
  keyPoints: KeyPoint[];
  unmatched: Unmatched[];
  /** Letters that were sent many times, largest first. Present only if there are any. */
  campaigns?: Campaign[];
  /** With weights: how many responses of equal weight would tell as much. */
  effectiveSize?: number;
  /** With `by`: each value of each field. */
  groups?: ResponseGroup[];
  /** The wordings of key points that a person deleted. */
  deleted?: string[];
  /** How the matches compare with a person's judgement of a random sample. */
  audit?: Audit;
}

export interface Audit {
  /** How many were judged. */
  responses: number;
  /** Of their matches, those that the person also made. */
  precision: AuditShare;
  /** Of the person's matches, those that were counted. */
  recall: AuditShare;
}

export interface AuditShare extends Share {
  hits: number;
  total: number;
}

export interface Campaign {
  id: string;
  /** Responses. */
  count: number;
  /** Different wordings among them. */
  distinct: number;
  /** Those with the commonest wording come first. */
  responseIds: string[];
}

export interface ResponseGroup {
  field: string;
  /** Empty for the responses that have none. */
  value: string;
  /** Responses. */
  size: number;
  effectiveSize: number;
}

/** A share, weighted if the responses are, with its 95% interval. */
export interface Share {
  share: number;
  low: number;
  high: number;
}

/** A key point in one group. The share is of the group's own size. */
export interface GroupShare extends Share, Pick<ResponseGroup, "field" | "value"> {
  count: number;
  /** For a difference from all other responses, corrected for every test of the topic. */
  p: number;
  /** Null unless `p` is below 0.05. */
  differs: "higher" | "lower" | null;
}

export interface Response {
  /** Unique in its topic: the user's own id, or the row. A repeated id gets a suffix. */
  id: string;
  /** The id as the user wrote it, present only when `id` has a suffix. */
  originalId?: string;
  /** The number that a spreadsheet shows. */
  row: number;
  text: string;
  stance: Stance | null;
  /** Only the columns that the user asked to keep. */
  fields: Record<string, string>;
  /** Its survey weight, if weights were given. */
  weight?: number;
}

export interface Skipped {
  id: string;
  originalId?: string;
  row: number;
  text: string;
  /** "blank", "non-answer", "not in the sample", or the reason that the caller gave. */
  reason: string;
}

/** A part of a response. Offsets index its text as JavaScript does, in UTF-16 code units. */
export interface Span {
  responseId: string;
  start: number;
  end: number;
}

export interface Match extends Span {
  /** From 0 to 1. */
  score: number;
  /** A person confirmed or made this match. One that the models missed spans the whole response, with a score of 1. */
  accepted?: true;
}

export interface KeyPoint {
  id: string;
  /** The source span, changed at most in case, spacing and end punctuation, unless it is `edited`. */
  text: string;
  stance: Stance | null;
  /** The id of a more general key point. */
  parent: string | null;
  /** Where the text is quoted from; null for a supplied key point. */
  source: Span | null;
  /** Responses, not sentences, that match this key point itself. */
  count: number;
  /** `count` over the topic's denominator. */
  share: number;
  /** The 95% interval of `share`. Present only if a sample of the topic's responses was counted. */
  interval?: { low: number; high: number };
  /** Responses that match this key point or one below it, each counted once. */
  subtreeCount: number;
  /** `count` with each campaign counted once. Present only if the topic has campaigns. */
  distinctCount?: number;
  /** The ids of key points that say the opposite. Present only if there are any. */
  opposes?: string[];
  /** Present only if the responses have weights. */
  weighted?: Share;
  /** With `by`: in the order of the topic's groups. */
  groups?: GroupShare[];
  /** A person wrote or reworded the text. */
  edited?: true;
  /** Its figures are from before it was reworded or added. */
  stale?: true;
  /** A person set its parent. */
  moved?: true;
  /** The wordings of key points that were merged into it. A response that matches any of them counts here. */
  merged?: string[];
  /** The ids of responses that a person took out of it. */
  rejected?: string[];
  /** One for each response, best first. */
  matches: Match[];
}

export interface Unmatched {
  responseId: string;
  /** The key point that came closest; null when none could match. */
  nearest: { keyPointId: string; score: number } | null;
}

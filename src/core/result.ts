// Names for the parts of a result. `schema.ts` defines them, and says what each field means.

import type { z } from "zod";
import type { resultSchema } from "./schema.js";

/** The reason of the responses that the `sample` option left out. */
export const NOT_SAMPLED = "not in the sample";
/** The reason of the rows that the `where` option left out. */
export const FILTERED_OUT = "filtered out";
/** The reason of the responses that lack a weight where others have one. */
export const NO_WEIGHT = "no valid weight";

type ItemOf<List extends readonly unknown[] | undefined> = NonNullable<List>[number];

export type Result = z.output<typeof resultSchema>;
export type Run = Result["run"];
export type Strictness = Run["options"]["strictness"];
export type ModelRecord = ItemOf<Run["models"]>;

export type TopicResult = ItemOf<Result["topics"]>;
export type Response = ItemOf<TopicResult["responses"]>;
export type Stance = NonNullable<Response["stance"]>;
export type Skipped = ItemOf<TopicResult["skipped"]>;
export type Unmatched = ItemOf<TopicResult["unmatched"]>;
export type Campaign = ItemOf<TopicResult["campaigns"]>;
export type ResponseGroup = ItemOf<TopicResult["groups"]>;
export type Audit = NonNullable<TopicResult["audit"]>;
export type AuditShare = Audit["precision"];

export type KeyPoint = ItemOf<TopicResult["keyPoints"]>;
export type Match = ItemOf<KeyPoint["matches"]>;
/** A part of a response. Offsets index its text as JavaScript does, in UTF-16 code units. */
export type Span = NonNullable<KeyPoint["source"]>;
/** A share, weighted if the responses are, with its 95% interval. */
export type Share = NonNullable<KeyPoint["weighted"]>;
/** A key point in one group. The share is of the group's own size. */
export type GroupShare = ItemOf<KeyPoint["groups"]>;

export type Theme = ItemOf<TopicResult["themes"]>;
export type ThemeMatch = ItemOf<Theme["matches"]>;
export type Sentiment = NonNullable<ThemeMatch["sentiment"]>;

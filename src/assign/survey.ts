// One topic's responses, with what every later stage needs to know about them.

import { isDeepStrictEqual } from "node:util";
import type { Monitor } from "../core/progress.js";
import type { Campaign, Response, Strictness, TopicResult } from "../core/result.js";
import { drawResponses } from "../core/sample.js";
import type { Models } from "../models/models.js";
import { type Casing, learnCasing } from "../text/casing.js";
import { findSharedName, type SharedName } from "../text/shared-name.js";
import { campaignAuthors, findCampaigns } from "./campaigns.js";
import { createReader, type Reader } from "./reader.js";

export interface Matching {
  models: Models;
  /** The lowest score that counts as a match. */
  threshold: number;
  strictness?: Strictness;
  /** Whether the verifier and the coder read every response of a large survey too. */
  verifyAll?: boolean;
  monitor: Monitor;
}

export type Rows = Pick<TopicResult, "topic" | "responses" | "skipped">;

export interface Survey extends Rows, Matching {
  campaigns: Campaign[];
  /** A response's own id, or one id for all the copies of a campaign. */
  authorOf(responseId: string): string;
  /** In a random order, so that any first part of it is a sample too. */
  sample: Response[];
  casing: Casing;
  /** A name that the whole survey shares, which the encoder must not see. */
  name: SharedName | null;
  reader: Reader;
}

/** `earlier` is the same survey with more rows. Its reader is kept, with what that has read. */
export function readSurvey(
  { topic, responses, skipped }: Rows,
  { models, threshold, strictness, verifyAll, monitor }: Matching,
  earlier?: Survey,
): Survey {
  const campaigns = findCampaigns(responses);
  const authorOf = campaignAuthors(campaigns);
  const sample = drawResponses(responses, authorOf);
  const texts = [...new Map(sample.map(({ id, text }) => [authorOf(id), text])).values()];
  const casing = learnCasing(texts);
  // The plain words that stand in for it are English.
  const name = models.englishOnly ? findSharedName(texts, casing) : null;
  const reader = earlier && isDeepStrictEqual(earlier.name, name) ? earlier.reader : createReader(models, name, topic);
  return {
    topic,
    responses,
    skipped,
    models,
    threshold,
    strictness,
    verifyAll,
    monitor,
    campaigns,
    authorOf,
    sample,
    casing,
    name,
    reader,
  };
}

// One topic's responses, read and ready for key points to be chosen and counted.

import { findCampaigns, voices } from "./methods/campaigns.js";
import { createMatcher, type Matcher } from "./methods/matcher.js";
import { type Embedded, embedAll, readStatements, type Statement } from "./methods/statements.js";
import { type Draft, tally } from "./methods/tally.js";
import type { Encoder } from "./models/encoder.js";
import type { Models } from "./models/models.js";
import type { Monitor } from "./progress.js";
import type { TopicResult } from "./result.js";
import { type Casing, learnCasing } from "./text/casing.js";
import { findSharedName, nameRemover } from "./text/shared-name.js";
import { modelText } from "./text/tidy.js";
import type { PreparedTopic } from "./topics.js";

export interface TopicContext {
  topic: PreparedTopic;
  statements: readonly Statement[];
  casing: Casing;
  voiceOf(responseId: string): string;
  models: Models;
  matcher: Matcher;
  embed(drafts: readonly Draft[]): Promise<Embedded[]>;
  count(drafts: readonly Draft[]): Promise<TopicResult>;
}

export async function readTopic(
  topic: PreparedTopic,
  models: Models,
  threshold: number,
  monitor: Monitor,
): Promise<TopicContext> {
  const { responses, skipped } = topic;
  const campaigns = findCampaigns(responses);
  const voiceOf = voices(campaigns);
  const texts = responses.filter(({ id }) => voiceOf(id) === id).map(({ text }) => text);
  const casing = learnCasing(texts);
  const name = findSharedName(texts, casing);
  // The plain words that stand in for it are English.
  const withoutName = name && models.englishOnly ? nameRemover(name, texts) : String;
  const encoder: Encoder = {
    embed: (asked, watch) =>
      models.encoder.embed(
        asked.map((text) => withoutName(text)),
        watch,
      ),
  };

  const statements = await readStatements(responses, encoder, campaigns, monitor);
  const matcher = createMatcher(models, threshold, monitor);
  const embed: TopicContext["embed"] = (drafts) =>
    embedAll(
      drafts.map(({ text, stance }) => ({ text: modelText(text), stance })),
      encoder,
      { signal: monitor.signal },
    );
  const count: TopicContext["count"] = async (drafts) => {
    const links = await matcher.link(statements, await embed(drafts));
    return {
      ...{ topic: topic.topic, denominator: responses.length, responses, skipped },
      ...tally(responses, drafts, links, threshold, campaigns.length > 0 ? voiceOf : undefined),
      ...(campaigns.length > 0 && { campaigns }),
    };
  };
  return { topic, statements, casing, voiceOf, models, matcher, embed, count };
}

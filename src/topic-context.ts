// One topic's responses, ready for key points to be chosen on a sample of them and counted in all.

import { setImmediate } from "node:timers/promises";
import { chunks } from "./collections.js";
import { findCampaigns, voices } from "./methods/campaigns.js";
import { counterFor } from "./methods/count.js";
import { countAll } from "./methods/count-all.js";
import type { Counter, CountResult, Hit } from "./methods/count-job.js";
import { createMatcher } from "./methods/matcher.js";
import { createReader } from "./methods/reader.js";
import type { Discovery } from "./methods/retrieve-verify.js";
import { drawResponses } from "./methods/sample.js";
import { embedAll, readStatements } from "./methods/statements.js";
import { type Draft, tally } from "./methods/tally.js";
import type { Models } from "./models/models.js";
import type { Monitor } from "./progress.js";
import type { Response, TopicResult } from "./result.js";
import { learnCasing } from "./text/casing.js";
import { findSharedName } from "./text/shared-name.js";
import { modelText } from "./text/tidy.js";
import type { PreparedTopic } from "./topics.js";

/** Responses that are read ahead at a time. */
const AHEAD = 400;

export interface TopicContext extends Omit<Discovery, "given" | "k" | "loadQuality"> {
  topic: PreparedTopic;
  models: Models;
  count(drafts: readonly Draft[]): Promise<TopicResult>;
}

/** `remote` does the final count in place of this machine. */
export function readTopic(
  topic: PreparedTopic,
  models: Models,
  threshold: number,
  monitor: Monitor,
  remote?: Counter,
): TopicContext {
  const { responses, skipped } = topic;
  const quietly = { signal: monitor.signal };
  const campaigns = findCampaigns(responses);
  const voiceOf = voices(campaigns);
  const sample = drawResponses(responses, voiceOf);
  const texts = [...new Map(sample.map(({ id, text }) => [voiceOf(id), text])).values()];
  const casing = learnCasing(texts);
  // The plain words that stand in for it are English.
  const name = models.englishOnly ? findSharedName(texts, casing) : null;
  const reader = createReader(models, name);
  const local = counterFor(() => reader);
  const hitsOf = async (
    counted: readonly Response[],
    drafts: readonly Draft[],
    counter: Counter,
  ): Promise<CountResult> => {
    const keyPoints = drafts.flatMap(({ text, stance, merged = [] }) =>
      [text, ...merged].map((text) => ({ text, stance })),
    );
    const hits = await countAll(counted, { keyPoints, name, threshold }, counter, monitor);
    return keyPoints.length === drafts.length ? hits : joinWordings(hits, drafts);
  };

  return {
    ...{ topic, models, sample, casing, voiceOf },
    matcher: createMatcher(reader, threshold, monitor),
    read: (some) => readStatements(some, reader, voiceOf, monitor),
    async readAhead(some) {
      const embed = async (): Promise<void> => {
        for (const chunk of chunks(some, AHEAD)) {
          await reader.embed(
            chunk.flatMap(({ text }) => reader.split(text).map((part) => part.text)),
            quietly,
          );
        }
      };
      // Whatever fails here fails again where the vectors are needed.
      embed().catch(() => {});
      await setImmediate();
    },
    embed: (drafts) =>
      embedAll(
        drafts.map(({ text, stance }) => ({ text: modelText(text), stance })),
        reader,
        quietly,
      ),
    async leftOver(some, drafts) {
      const hits = await hitsOf(some, drafts, local);
      return some.filter((_, index) => hits[index]!.every(([, score]) => score < threshold));
    },
    count: async (drafts) => ({
      ...{ topic: topic.topic, denominator: responses.length, responses, skipped },
      ...tally(
        responses,
        drafts,
        await hitsOf(responses, drafts, remote ?? local),
        threshold,
        campaigns.length > 0 ? voiceOf : undefined,
      ),
      ...(campaigns.length > 0 && { campaigns }),
    }),
  };
}

/** From hits on each wording to hits on each key point. Hits come best first, and the best is kept. */
function joinWordings(hits: CountResult, drafts: readonly Draft[]): CountResult {
  const owners = drafts.flatMap(({ text, merged = [] }, place) => [text, ...merged].map(() => place));
  return hits.map((own) =>
    own
      .map(([wording, ...rest]): Hit => [owners[wording]!, ...rest])
      .filter(([place], rank, all) => all.findIndex(([other]) => other === place) === rank),
  );
}

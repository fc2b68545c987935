import { setImmediate } from "node:timers/promises";
import type { Draft } from "../assign/codes.js";
import { findHits } from "../assign/find-hits.js";
import { embedAll } from "../assign/reader.js";
import type { Survey } from "../assign/survey.js";
import { chunks } from "../core/collections.js";
import type { ScorerName } from "../models/models.js";
import type { Scorer } from "../models/scorers.js";
import { modelText } from "../text/tidy.js";
import { createMatcher } from "./matcher.js";
import { type Discovery, retrieveAndVerify } from "./retrieve-verify.js";
import { readStatements } from "./statements.js";

/** Responses that are embedded ahead of need at a time. */
const AHEAD = 400;

export interface KeyPointRequest {
  /** Key points that are kept whatever they match. */
  given: readonly Draft[];
  /** Null for an automatic number. */
  k: number | null;
  /** Loads a scorer, and names it in the result. */
  scorer(name: ScorerName): Promise<Scorer>;
  warn(message: string): void;
}

/** The default method. */
export function findKeyPoints(survey: Survey, { given, k, scorer }: KeyPointRequest): Promise<Draft[]> {
  const { reader, threshold, monitor, authorOf } = survey;
  const quietly = { signal: monitor.signal };
  const discovery: Discovery = {
    ...{ ...survey, given, k },
    matcher: createMatcher(reader, threshold, monitor),
    loadQuality: async () => (survey.models.judgesWording ? scorer("key-point-quality") : null),
    read: (some) => readStatements(some, reader, authorOf, monitor),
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
    embed: (wordings) =>
      embedAll(
        wordings.map(({ text, stance }) => ({ text: modelText(text), stance })),
        reader,
        quietly,
      ),
    async leftOver(some, drafts) {
      const hits = await findHits(survey, some, drafts);
      return some.filter((_, index) => hits[index]!.every(([, score]) => score < threshold));
    },
  };
  return retrieveAndVerify(discovery, monitor);
}

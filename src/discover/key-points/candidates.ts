// The texts that could be key points: statements, and the part of a longer one that states its point.

import type { Draft } from "../../assign/codes.js";
import { type Embedded, embedAll, wording } from "../../assign/reader.js";
import type { Survey } from "../../assign/survey.js";
import { groupBy } from "../../core/collections.js";
import { sample } from "../../core/sample.js";
import { findCuts } from "../../text/cuts.js";
import { modelText, tidyKeyPoint } from "../../text/tidy.js";
import type { Parameters } from "./parameters.js";
import type { Statements } from "./statements.js";
import { canQuote, estimateWording, isFiller } from "./wording.js";

/** The most candidates, whatever the size of the survey. */
const POOL = 1200;

/** One wording, found or supplied. `text` is what the count will read, so the verifier's answers serve it too. */
export interface Candidate extends Embedded {
  draft: Draft;
  /** The index of the statement that it is quoted from; null for a supplied one. */
  origin: number | null;
  /** With each statement. */
  cosines: Float32Array;
  /** From 0 to 1: how well it reads as a key point, by `estimateWording`. */
  estimate: number;
  /** How many responses consist of these words and no others. */
  copies: number;
}

/** `least` raises the limit on their number. */
export async function findCandidates(
  survey: Survey,
  statements: Statements,
  { form }: Parameters,
  least = 0,
): Promise<Candidate[]> {
  const { reader, models, casing, monitor } = survey;
  const quotes = statements.all.flatMap((statement, origin) => {
    const { id, text: response } = statement.responses[0]!;
    return [statement, ...findCuts(response, statement)]
      .filter((span) => canQuote(response, span))
      .map((span) => {
        const source = { responseId: id, start: span.start, end: span.end };
        const quote = response.slice(span.start, span.end);
        const estimate = estimateWording(quote, statement.vector, form, models.encoder);
        return { quote, source, statement, origin, estimate, cut: span !== statement };
      });
  });
  const distinct = [
    ...groupBy(quotes, ({ quote, statement }) => `${wording({ text: quote })}\n${statement.stance}`),
  ].map(([key, same]) => {
    const uncut = same.filter(({ cut }) => !cut);
    const saying = uncut.flatMap(({ statement }) => statement.responses);
    const copies = saying.filter(({ text }) => reader.split(text).length === 1).length;
    return { ...(uncut[0] ?? same[0]!), key, copies, weight: Math.max(1, saying.length) };
  });
  const crowds = statements.crowds(statements.all.map(({ weight }) => weight));
  // A large subject has wordings to spare, and a statement with no neighbour makes a point that nobody shares.
  const pool = sample(distinct, Math.max(POOL, least), ({ key, weight, estimate, origin, statement }) => {
    const crowd = crowds[origin]!;
    return [key, (weight ** 2 * estimate ** 4 * (crowd > statement.weight || weight > 1 ? 1 : 0.05)) / crowd ** 0.5];
  });

  const embedded = await embedAll(
    pool.map((item) => ({ ...item, text: modelText(item.quote), stance: item.statement.stance })),
    reader,
    monitor,
  );
  // The probes doubt some real answers, such as "None". A whole response is left for the coder to judge in its trial.
  const kept = embedded.filter(
    ({ vector, copies }) => (copies > 0 && models.coder) || !isFiller(vector, models.encoder),
  );
  const cosines = await statements.cosines(kept);
  return kept.map(({ quote, source, stance, vector, origin, copies }, index) => {
    const shown = tidyKeyPoint(quote, casing);
    return {
      ...{ text: modelText(shown), stance, vector, origin, copies, cosines: cosines[index]! },
      estimate: estimateWording(quote, vector, form, models.encoder),
      draft: { id: null, label: null, wordings: [shown], stance, parent: null, source },
    };
  });
}

/** A candidate for each wording of each supplied key point. */
export async function suppliedCandidates(
  { reader, monitor }: Survey,
  statements: Statements,
  given: readonly Draft[],
): Promise<Candidate[]> {
  const wordings = given.flatMap((draft) =>
    draft.wordings.map((text) => ({ text: modelText(text), stance: draft.stance, draft })),
  );
  const embedded = await embedAll(wordings, reader, monitor);
  const cosines = await statements.cosines(embedded);
  return embedded.map((item, index) => ({ ...item, origin: null, cosines: cosines[index]!, estimate: 1, copies: 0 }));
}

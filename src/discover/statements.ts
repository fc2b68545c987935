// Step 1 of the default method: responses become their distinct sentences and clauses, each embedded once.

import { type Embedded, embedAll, type Part, type Reader } from "../assign/reader.js";
import { compare, groupBy, memoize, sum } from "../core/collections.js";
import type { Monitor } from "../core/progress.js";
import type { Response, Span, Stance } from "../core/result.js";
import { candidateFitness } from "../text/candidates.js";
import { findCuts } from "../text/cuts.js";
import type { TextSpan } from "../text/spans.js";
import { modelText } from "../text/tidy.js";

export interface Occurrence extends Span {
  /** The span as it was written. */
  quote: string;
}

/** A sentence or clause, with every place where it is said. */
export interface Statement extends Embedded {
  /** Ordered by text and then id. */
  occurrences: Occurrence[];
  /** How much of the responses' voice it carries. A long response counts for more than a short one, but not in proportion. */
  weight: number;
  /** Whether someone wrote it as a whole sentence. */
  whole: boolean;
  /** If it is only ever cut from longer statements, the first of those. It can be a key point, and matches no other. */
  cut?: Statement;
}

/** A cut is worth embedding only if it reads this well. */
const LEAST_CUT_FITNESS = 0.6;
/** All the copies of a campaign together weigh as much as this many responses. */
const CAMPAIGN_WEIGHT = 3;

/** In the order of their texts, so that nothing later depends on the order of the rows. */
export async function readStatements(
  responses: readonly Response[],
  reader: Pick<Reader, "split" | "embed">,
  authorOf: (responseId: string) => string,
  monitor: Monitor = {},
): Promise<Statement[]> {
  const voices = groupBy(responses, ({ id }) => authorOf(id));
  const split = memoize((text: string) => withCuts(text, reader.split(text)));
  const found = responses
    .toSorted((a, b) => compare(a.text, b.text) || compare(a.id, b.id))
    .flatMap(({ id, text, stance }) =>
      split(text).map(({ start, end, quote, weight, ...part }) => ({
        ...{ ...part, stance, weight: weight * Math.min(1, CAMPAIGN_WEIGHT / voices.get(authorOf(id))!.length) },
        occurrence: { responseId: id, start, end, quote },
      })),
    );
  const keyOf = (text: string, stance: Stance | null): string => `${text}\n${stance}`;
  const groups = [...groupBy(found, ({ text, stance }) => keyOf(text, stance))].sort(([a], [b]) => compare(a, b));
  const distinct = groups.map(([, copies]) => ({
    text: copies[0]!.text,
    stance: copies[0]!.stance,
    // A whole sentence makes a better quotation than the same words cut from a longer one.
    occurrences: copies.toSorted((a, b) => Number(!a.whole) - Number(!b.whole)).map(({ occurrence }) => occurrence),
    whole: copies.some(({ whole }) => whole),
    weight: sum(copies.map(({ weight }) => weight)),
  }));
  const statements: Statement[] = await embedAll(distinct, reader, monitor);
  const byKey = new Map(groups.map(([key], index) => [key, statements[index]!]));
  for (const [key, copies] of groups) {
    const { cutFrom, stance } = copies[0]!;
    if (copies.every((copy) => copy.cutFrom !== null)) byKey.get(key)!.cut = byKey.get(keyOf(cutFrom!, stance));
  }
  return statements;
}

/** A response's parts and their cuts. For a cut, `cutFrom` is the text that it was cut from. */
function withCuts(
  text: string,
  parts: readonly Part[],
): (Part & { quote: string; weight: number; cutFrom: string | null })[] {
  const weight = 1 / Math.sqrt(parts.length);
  const quoted = ({ start, end }: TextSpan) => ({ start, end, weight, quote: text.slice(start, end) });
  return parts.flatMap((part) => [
    { ...part, ...quoted(part), cutFrom: null },
    ...findCuts(text, part)
      .map(quoted)
      .filter(({ quote }) => candidateFitness(quote) >= LEAST_CUT_FITNESS)
      .map((cut) => ({ ...part, ...cut, text: modelText(cut.quote), whole: false, cutFrom: part.text })),
  ]);
}

/** Who says these statements: their responses' ids, or what `authorOf` makes of those. */
export function voicesOf(
  statements: readonly Statement[],
  authorOf: (responseId: string) => string = String,
): Set<string> {
  return new Set(statements.flatMap(({ occurrences }) => occurrences.map(({ responseId }) => authorOf(responseId))));
}

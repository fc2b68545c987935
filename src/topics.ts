import { z } from "zod";
import { compare, groupBy } from "./collections.js";
import { UsageError } from "./errors.js";
import type { ResponseInput } from "./options.js";
import type { Response, Skipped } from "./result.js";
import { skipReason } from "./text/non-answers.js";
import { optionalId, optionalStance, optionalText, parseList, quoteSome } from "./validate.js";

/** The rows of one topic, each a response or skipped, in the order given. */
export interface PreparedTopic {
  topic: string | null;
  responses: Response[];
  skipped: Skipped[];
}

const NO_WEIGHT = "no valid weight";

interface Row extends Response {
  /** Whether the id is the user's own, and not the row number. */
  named: boolean;
  topic: string;
  reason: string | null;
}

// z.record would drop a column named "__proto__".
const fields = z.custom<Record<string, string>>(
  (value) =>
    typeof value === "object" &&
    !Array.isArray(value) &&
    Object.values(value ?? {}).every((field) => typeof field === "string"),
  "an object whose values are strings",
);

const responseInput = z.object(
  {
    text: z.string("a string").nullable(),
    id: optionalId,
    row: z.int("a whole number").min(0, "zero or more").nullish(),
    topic: optionalText,
    stance: optionalStance,
    fields: fields.nullish(),
    weight: z.number("a number").min(0, "zero or more").nullish(),
    skip: optionalText,
  },
  "a string or an object with a text",
);

/** The form in which topics and key points are compared: case and spacing make no difference. */
export function comparable(text: string): string {
  return text.normalize().replace(/\s+/g, " ").trim().toLowerCase();
}

/** Which of the rows with one id keeps it: the user's own id first, then by content, so that row order doesn't matter. */
function byClaimToId(a: Row, b: Row): number {
  const rank = (row: Row) => (row.named ? 0 : 2) + (row.reason === null ? 0 : 1);
  return rank(a) - rank(b) || compare(a.text, b.text) || compare(a.stance ?? "", b.stance ?? "") || a.row - b.row;
}

/** Gives all but one of the rows that share an id a suffix, and returns the ids that were shared. */
function makeIdsUnique(rows: readonly Row[]): string[] {
  const byId = groupBy(rows, (row) => row.id);
  const repeated = [...byId].filter(([, copies]) => copies.length > 1);
  for (const [id, copies] of repeated) {
    let suffix = 2;
    for (const row of copies.sort(byClaimToId).slice(1)) {
      while (byId.has(`${id}#${suffix}`)) suffix++;
      row.id = `${id}#${suffix++}`;
      row.originalId = id;
    }
  }
  return repeated.map(([id]) => id);
}

function toTopic(rows: readonly Row[]): PreparedTopic {
  const spellings = [...groupBy(rows, (row) => row.topic)];
  const [commonest] = spellings.sort(([a, m], [b, n]) => n.length - m.length || compare(a, b))[0]!;
  const prepared: PreparedTopic = { topic: commonest || null, responses: [], skipped: [] };
  for (const { id, originalId, row, text, stance, fields, weight, reason } of rows) {
    const common = { id, ...(originalId === undefined ? {} : { originalId }), row, text };
    if (reason === null)
      prepared.responses.push({ ...common, stance, fields, ...(weight !== undefined && { weight }) });
    else prepared.skipped.push({ ...common, reason });
  }
  return prepared;
}

/**
 * Checks the rows and sorts each into its topic, as a response or as skipped. Topics come in the order of their names,
 * and there is always at least one, though it may have no responses.
 */
export function prepareTopics(
  responses: readonly (string | ResponseInput)[],
  options: { topic?: string; keepNonAnswers?: boolean },
  warn: (message: string) => void,
): PreparedTopic[] {
  if (!optionalText.safeParse(options.topic).success) throw new UsageError("The topic option must be a string.");
  const defaultTopic = options.topic?.trim() ?? "";
  const inputs = parseList("responses", responses, responseInput);
  const weighted = inputs.some(({ weight }) => typeof weight === "number");
  const rows = inputs.map((input, index): Row => {
    const [text, id, row] = [input.text ?? "", String(input.id ?? ""), input.row ?? index + 1];
    const named = id.trim() !== "";
    return {
      id: named ? id : String(row),
      named,
      row,
      text,
      stance: input.stance ?? null,
      fields: { ...input.fields },
      topic: input.topic?.trim() || defaultTopic,
      weight: input.weight ?? undefined,
      reason:
        input.skip ||
        (options.keepNonAnswers ? null : skipReason(text)) ||
        (weighted && input.weight == null ? NO_WEIGHT : null),
    };
  });
  if (rows.length === 0) return [{ topic: defaultTopic || null, responses: [], skipped: [] }];

  const unweighted = rows.filter(({ reason }) => reason === NO_WEIGHT);
  if (unweighted.length > 0) {
    warn(
      `Responses with no valid weight are skipped: ${unweighted.length}, such as row ${unweighted[0]!.row}. A weight is a number, zero or more.`,
    );
  }
  const topics = [...groupBy(rows, (row) => comparable(row.topic))].sort(([a], [b]) => compare(a, b));
  const repeated = [...new Set(topics.flatMap(([, members]) => makeIdsUnique(members)))].sort();
  if (repeated.length > 0) {
    warn(
      `Some ids are on more than one row (${quoteSome(repeated)}). Every row is kept, and repeats get a suffix such as "#2".`,
    );
  }
  return topics.map(([, members]) => toTopic(members));
}

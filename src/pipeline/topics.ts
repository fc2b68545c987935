import { z } from "zod";
import { isObject } from "../core/arguments.js";
import { compare, groupBy, memoize } from "../core/collections.js";
import type { ResponseInput } from "../core/inputs.js";
import { NO_WEIGHT, NOT_SAMPLED, type Response, type Skipped } from "../core/result.js";
import { sample } from "../core/sample.js";
import { optionalId, optionalStance, optionalText, parseEach, quoteSome } from "../core/validate.js";
import { rowSkipReason } from "../text/non-answers.js";
import { comparable } from "../text/visible.js";

/** The rows of one topic, each a response or skipped, in the order given. */
export interface PreparedTopic {
  topic: string | null;
  responses: Response[];
  skipped: Skipped[];
}

interface Row extends Response {
  /** Whether the id is the user's own, and not the row number. */
  named: boolean;
  topic: string;
  reason: string | null;
}

// z.record would drop a column named "__proto__".
const fields = z.custom<Record<string, string>>(isObject, "an object").superRefine((given, context) => {
  for (const name in given) {
    const input: unknown = given[name];
    if (typeof input === "string") continue;
    context.addIssue({ code: "custom", path: [name], input, message: "a string (convert it with String)" });
  }
});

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

/** Which of the rows with one id keeps it: the user's own id first, then by content, so that row order doesn't matter. */
function byClaimToId(a: Row, b: Row): number {
  const rank = (row: Row) => (row.named ? 0 : 2) + (row.reason === null ? 0 : 1);
  return rank(a) - rank(b) || compare(a.text, b.text) || compare(a.stance ?? "", b.stance ?? "") || a.row - b.row;
}

/** Gives all but one of the rows that share an id a suffix, and returns the ids that were shared. */
function makeIdsUnique(rows: readonly Row[]): string[] {
  const [ids, shared] = [new Set<string>(), new Set<string>()];
  for (const { id } of rows) (ids.has(id) ? shared : ids).add(id);
  const repeated = groupBy(
    rows.filter(({ id }) => shared.has(id)),
    (row) => row.id,
  );
  for (const [id, copies] of repeated) {
    let suffix = 2;
    for (const row of copies.sort(byClaimToId).slice(1)) {
      while (ids.has(`${id}#${suffix}`)) suffix++;
      row.id = `${id}#${suffix++}`;
      row.originalId = id;
    }
  }
  return [...shared];
}

/** An order for the copies of a text that doesn't depend on the order of the rows. */
function byDetails(a: Row, b: Row): number {
  return (
    compare(a.named ? (a.originalId ?? a.id) : "", b.named ? (b.originalId ?? b.id) : "") ||
    compare(a.stance ?? "", b.stance ?? "") ||
    (a.weight ?? 0) - (b.weight ?? 0) ||
    compare(JSON.stringify(a.fields), JSON.stringify(b.fields))
  );
}

/** Skips all but a simple random sample of the responses. Copies of a text are numbered, so each is drawn on its own. */
function keepSample(rows: readonly Row[], size: number): void {
  const responses = rows.filter(({ reason }) => reason === null);
  if (responses.length <= size) return;
  responses.sort((a, b) => compare(a.text, b.text) || byDetails(a, b));
  const copy = new Uint32Array(responses.length);
  for (const [index, row] of responses.entries()) {
    if (row.text === responses[index - 1]?.text) copy[index] = copy[index - 1]! + 1;
    row.reason = NOT_SAMPLED;
  }
  const drawn = sample([...responses.keys()], size, (index) => [`${copy[index]} ${responses[index]!.text}`, 1]);
  for (const index of drawn) responses[index]!.reason = null;
}

function toTopic(rows: readonly Row[]): PreparedTopic {
  const spellings = [...groupBy(rows, (row) => row.topic)];
  const [commonest] = spellings.sort(([a, m], [b, n]) => n.length - m.length || compare(a, b))[0]!;
  const prepared: PreparedTopic = { topic: commonest || null, responses: [], skipped: [] };
  for (const { id, originalId, row, text, stance, fields, weight, reason } of rows) {
    // Literals, since an object that is built by spreading takes twice the memory.
    if (reason !== null) {
      prepared.skipped.push(
        originalId === undefined ? { id, row, text, reason } : { id, originalId, row, text, reason },
      );
      continue;
    }
    const response: Response =
      originalId === undefined ? { id, row, text, stance, fields } : { id, originalId, row, text, stance, fields };
    if (weight !== undefined) response.weight = weight;
    prepared.responses.push(response);
  }
  return prepared;
}

/**
 * Checks the rows and sorts each into its topic, as a response or as skipped. Topics come in the order of their names,
 * and there is always at least one, though it may have no responses.
 */
export function prepareTopics(
  responses: readonly (string | ResponseInput)[],
  options: { topic?: string; keepNonAnswers?: boolean; sample?: number },
  warn: (message: string) => void,
): PreparedTopic[] {
  const defaultTopic = options.topic?.trim() ?? "";
  const rows = Array.from(parseEach("responses", responses, responseInput), (input, index): Row => {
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
      reason: rowSkipReason(text, input.skip, options.keepNonAnswers),
    };
  });
  if (rows.length === 0) return [{ topic: defaultTopic || null, responses: [], skipped: [] }];

  if (rows.some(({ weight }) => weight !== undefined)) {
    for (const row of rows) if (row.weight === undefined) row.reason ??= NO_WEIGHT;
  }
  const unweighted = rows.filter(({ reason }) => reason === NO_WEIGHT);
  if (unweighted.length > 0) {
    warn(
      `Responses with no valid weight are skipped: ${unweighted.length}, such as row ${unweighted[0]!.row}. A weight is a number, zero or more.`,
    );
  }
  const topicKey = memoize(comparable);
  const topics = [...groupBy(rows, (row) => topicKey(row.topic))].sort(([a], [b]) => compare(a, b));
  const repeated = [...new Set(topics.flatMap(([, members]) => makeIdsUnique(members)))].sort();
  if (repeated.length > 0) {
    warn(
      `Some ids are on more than one row (${quoteSome(repeated)}). Every row is kept, and repeats get a suffix such as "#2".`,
    );
  }
  if (options.sample !== undefined) for (const [, members] of topics) keepSample(members, options.sample);
  return topics.map(([, members]) => toTopic(members));
}

// Reads back a whole result, from JSON or JSON Lines.
import { KpaError } from "../core/errors.js";
import type { KeyPoint, Result, Theme, TopicResult } from "../core/result.js";
import { resultSchema } from "../core/schema.js";
import { readDocument } from "./document.js";
import { isObject, type JsonItem } from "./json.js";
import { readSource } from "./source.js";
import { quote } from "./wording.js";

type Fields = Record<string, unknown>;

const LISTS = new Map([
  ["response", "responses"],
  ["skipped", "skipped"],
  ["keyPoint", "keyPoints"],
  ["unmatched", "unmatched"],
]);

/** Reads a result from a file, or from standard input if the path is "-". */
export const readResult = (path: string): Promise<Result> => readSource(path, (bytes) => parseResult(bytes, path));

export function parseResult(bytes: Uint8Array, fileName?: string): Result {
  const document = readDocument(bytes, { fileName }, [], { notes: [], warnings: [] });
  if (!("result" in document))
    throw new KpaError("This is not a result. Make one with `kpa analyze FILE -o result.json`.");
  return resultFromItems(document.result);
}

export function resultFromItems(items: readonly JsonItem[]): Result {
  const records = items.map(({ value }) => value).filter(isObject);
  const whole = records[0]!.type === "run" ? assemble(records) : records[0]!;
  if (typeof whole.version === "number" && whole.version > 1)
    throw new KpaError("This result is from a later version of kpa. Upgrade to read it.");
  return checkResult(whole);
}

/** Throws unless this is a result in which every id names something. */
export function checkResult(whole: unknown): Result {
  const issue = resultSchema.safeParse(whole).error?.issues[0];
  if (issue) throw damaged(`at ${issue.path.join(".")}: ${issue.message}`);
  // Not zod's copy, which would lack a field named "__proto__".
  const result = whole as Result;
  for (const topic of result.topics) checkReferences(topic);
  return result;
}

const damaged = (where: string): KpaError => new KpaError(`This result is damaged ${where}. Write it again.`);

/** Each line belongs to the last topic line before it, and a match to the last key point or theme. */
function assemble([run, ...lines]: Fields[]): Fields {
  const { type: _, ...head } = run!;
  const topics: Fields[] = [];
  const last = <Item = Fields>(owner: Fields | undefined, list: string): Item[] => {
    if (!owner) throw damaged("by lines that are out of order");
    owner[list] ??= [];
    return owner[list] as Item[];
  };
  for (const { type, topic, ...line } of lines) {
    const list = LISTS.get(String(type));
    if (type === "topic") topics.push({ topic, ...line, responses: [], skipped: [], keyPoints: [], unmatched: [] });
    else if (list) last(topics.at(-1), list).push(type === "keyPoint" ? { ...line, matches: [] } : line);
    else if (type === "theme") last(topics.at(-1), "themes").push({ ...line, matches: [] });
    else if (type === "uncoded") last<unknown>(topics.at(-1), "uncoded").push(line.responseId);
    else if (type === "themeMatch") {
      const { themeId: _, ...match } = line;
      last(last(topics.at(-1), "themes").at(-1), "matches").push(match);
    } else if (type === "match") {
      const { keyPointId: _, ...match } = line;
      last(last(topics.at(-1), "keyPoints").at(-1), "matches").push(match);
    }
  }
  return { ...head, topics };
}

function checkReferences(topic: TopicResult): void {
  const { denominator, responses, themes = [], uncoded = [], keyPoints, unmatched, groups = [] } = topic;
  const ids = new Set(responses.map(({ id }) => id));
  const counted = new Set(
    [...keyPoints.flatMap(({ matches }) => matches), ...unmatched].map(({ responseId }) => responseId),
  );
  const named = [
    ...counted,
    ...uncoded,
    ...themes.flatMap(({ matches }) => matches.map(({ responseId }) => responseId)),
    ...keyPoints.flatMap(({ source, rejected = [] }) => [...rejected, ...(source ? [source.responseId] : [])]),
  ];
  const missing = named.find((id) => !ids.has(id));
  if (missing !== undefined) throw damaged(`where it names the response ${quote(missing)}, which it lacks`);
  if (ids.size !== denominator || counted.size !== denominator)
    throw damaged("or cut short: some responses are missing");
  checkCodes("key point", keyPoints, groups.length);
  checkCodes("theme", themes, groups.length);
}

function checkCodes(noun: string, codes: readonly (KeyPoint | Theme)[], groups: number): void {
  const parents = new Map(codes.map(({ id, parent }) => [id, parent]));
  for (const { id, count, matches, groups: shares = [] } of codes) {
    let [above, steps]: [string | null | undefined, number] = [id, 0];
    while (typeof above === "string" && steps++ <= parents.size) above = parents.get(above);
    if (above !== null || count !== matches.length || shares.length !== groups || parents.size < codes.length) {
      throw damaged(`at the ${noun} ${quote(id)}`);
    }
  }
}

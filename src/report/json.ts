import type { Result } from "../core/result.js";

/** The most values that are written as one piece. */
const PIECE = 256;

export const formatJson = (result: Result): string => `${toJson(result, 2)}\n`;

export const formatJsonLines = (result: Result): string => [...jsonLines(result)].join("");

/** What `formatJson` gives, in pieces, for results too large for one string. */
export function* jsonPieces(result: Result): Generator<string> {
  yield* containerPieces(result, "\n");
  yield "\n";
}

/** `margin` is a line end and the container's own indentation. */
function* containerPieces(container: object, margin: string): Generator<string> {
  const isList = Array.isArray(container);
  const inner = `${margin}  `;
  let separator = isList ? "[" : "{";
  for (const [key, value] of isList ? container.entries() : Object.entries(container)) {
    if (value === undefined) continue;
    const lead = `${separator}${inner}${isList ? "" : `${toJson(key)}: `}`;
    separator = ",";
    if (roomAfter(value, PIECE) >= 0) yield lead + toJson(value, 2).replaceAll("\n", inner);
    else {
      yield lead;
      yield* containerPieces(value, inner);
    }
  }
  yield margin + (isList ? "]" : "}");
}

/** `room` less the number of values inside this one. It stops counting below zero. */
function roomAfter(value: unknown, room: number): number {
  if (typeof value !== "object" || value === null) return room;
  let left = room;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    if (child !== undefined) left = roomAfter(child, left - 1);
    if (left < 0) break;
  }
  return left;
}

/** The result a record at a time, each with its line end, for results too large for one string. */
export function* jsonLines(result: Result): Generator<string> {
  const line = (record: object) => `${toJson(record)}\n`;
  const { topics, ...head } = result;
  yield line({ type: "run", ...head });
  for (const { responses, skipped, themes, keyPoints, unmatched, uncoded, ...rest } of topics) {
    const { topic } = rest;
    // An empty list has no lines to show that it is there.
    yield line({
      type: "topic",
      ...rest,
      ...(themes?.length === 0 && { themes }),
      ...(uncoded?.length === 0 && { uncoded }),
    });
    for (const response of responses) yield line({ type: "response", topic, ...response });
    for (const row of skipped) yield line({ type: "skipped", topic, ...row });
    for (const { matches, ...theme } of themes ?? []) {
      yield line({ type: "theme", topic, ...theme });
      for (const match of matches) yield line({ type: "themeMatch", topic, themeId: theme.id, ...match });
    }
    for (const responseId of uncoded ?? []) yield line({ type: "uncoded", topic, responseId });
    for (const { matches, ...keyPoint } of keyPoints) {
      yield line({ type: "keyPoint", topic, ...keyPoint });
      for (const match of matches) yield line({ type: "match", topic, keyPointId: keyPoint.id, ...match });
    }
    for (const response of unmatched) yield line({ type: "unmatched", topic, ...response });
  }
}

/** JSON.stringify leaves some characters raw that terminals obey, or that other tools take for line ends. */
function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007F-\u009F\u2028-\u202E\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

import type { Result } from "../result.js";

export const formatJson = (result: Result): string => `${toJson(result, 2)}\n`;

export const formatJsonLines = (result: Result): string => [...jsonLines(result)].join("");

/** The result a record at a time, each with its line end, for results too large for one string. */
export function* jsonLines(result: Result): Generator<string> {
  const line = (record: object) => `${toJson(record)}\n`;
  const { topics, ...head } = result;
  yield line({ type: "run", ...head });
  for (const { responses, skipped, keyPoints, unmatched, ...rest } of topics) {
    const { topic } = rest;
    yield line({ type: "topic", ...rest });
    for (const response of responses) yield line({ type: "response", topic, ...response });
    for (const row of skipped) yield line({ type: "skipped", topic, ...row });
    for (const { matches, ...keyPoint } of keyPoints) {
      yield line({ type: "keyPoint", topic, ...keyPoint });
      for (const match of matches) yield line({ type: "match", topic, keyPointId: keyPoint.id, ...match });
    }
    for (const response of unmatched) yield line({ type: "unmatched", topic, ...response });
  }
}

/** JSON.stringify leaves some characters raw that terminals obey, or that other tools take for line ends. */
function toJson(value: object, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007F-\u009F\u2028-\u202E\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

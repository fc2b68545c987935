import { type Options, stringify } from "csv-stringify/sync";
import type { Result, TopicResult } from "../result.js";
import { showControls } from "./printable.js";

const COLUMNS = [
  "topic",
  "id",
  "row",
  "text",
  "stance",
  "status",
  "reason",
  "key_point_id",
  "key_point",
  "key_point_stance",
  "key_point_parent",
  "score",
  "quote",
] as const;

type Line = Partial<Record<(typeof COLUMNS)[number] | "weight" | "campaign", string | number | null>> & {
  row: number;
  fields?: Record<string, string>;
};

/** Text that a spreadsheet would run gets an apostrophe. A plain negative number is no formula, and stays a number. */
const OPTIONS: Options = {
  cast: { string: (value) => ({ value: showControls(value), escape_formulas: !/^-\d+(?:\.\d+)?$/.test(value) }) },
};

export const formatCsv = (result: Result): string => [...csvLines(result)].join("");

/** A row for each response and key point that it matches, and one for each unmatched or skipped row. */
export function* csvLines(result: Result): Generator<string> {
  const kept = new Set<string>();
  for (const { responses } of result.topics) {
    for (const { fields } of responses) for (const name of Object.keys(fields)) kept.add(name);
  }
  const columns = [
    ...COLUMNS,
    ...(result.topics.some(({ effectiveSize }) => effectiveSize !== undefined) ? (["weight"] as const) : []),
    ...(result.topics.some(({ campaigns }) => campaigns) ? (["campaign"] as const) : []),
  ];
  const header: string[] = [...columns];
  for (let name of kept) {
    while (header.includes(name)) name = `field_${name}`;
    header.push(name);
  }
  yield stringify([header], OPTIONS);
  for (const topic of result.topics) {
    for (const line of topicLines(topic)) {
      const fields = new Map(Object.entries(line.fields ?? {}));
      yield stringify([[...columns.map((name) => line[name]), ...[...kept].map((name) => fields.get(name))]], OPTIONS);
    }
  }
}

/** In the order of the input, and a response's best match first. */
function topicLines({ topic, responses, skipped, keyPoints, unmatched, campaigns = [] }: TopicResult): Line[] {
  const campaignOf = new Map(
    campaigns.flatMap(({ id, responseIds }) => responseIds.map((member) => [member, id] as const)),
  );
  const byId = new Map(responses.map((response) => [response.id, response]));
  const about = (responseId: string) => {
    const { id, originalId, row, text, stance, fields, weight } = byId.get(responseId)!;
    return { topic, id: originalId ?? id, row, text, stance, fields, weight, campaign: campaignOf.get(id) };
  };
  const matched = keyPoints
    .flatMap((keyPoint) =>
      keyPoint.matches.map(({ responseId, start, end, score }) => {
        const response = about(responseId);
        return {
          ...response,
          status: "matched",
          key_point_id: keyPoint.id,
          key_point: keyPoint.text,
          key_point_stance: keyPoint.stance,
          key_point_parent: keyPoint.parent,
          score,
          quote: response.text.slice(start, end),
        };
      }),
    )
    .sort((a, b) => b.score - a.score);
  const lines: Line[] = [
    ...matched,
    ...unmatched.map(({ responseId }) => ({ ...about(responseId), status: "unmatched" })),
    ...skipped.map(({ id, originalId, row, text, reason }) => {
      return { topic, id: originalId ?? id, row, text, status: "skipped", reason };
    }),
  ];
  return lines.sort((a, b) => a.row - b.row);
}

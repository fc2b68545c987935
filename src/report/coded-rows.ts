// The sheet of the user's own rows, with a 1 or a 0 for each key point. A skipped row has neither, so a column's
// mean is the key point's share.
import { groupBy, indexBy } from "../core/collections.js";
import type { Response, Result, Skipped, TopicResult } from "../core/result.js";
import { headerWords } from "../input/headers.js";
import type { ResponsesWithTable } from "../input/responses.js";
import type { Cell, Sheet } from "./xlsx.js";

export type OwnRows = Pick<ResponsesWithTable, "table" | "roles">;

interface Coder {
  header: string[];
  cells(subject: Response | Skipped | undefined): Cell[];
}

export function codedSheet(result: Result, input: OwnRows | undefined): Sheet {
  const coders = result.topics.map((topic) => coderFor(topic, result.topics.length > 1));
  const { columns, widths, rows } = input ? fromTable(result, input, coders) : fromResult(result, coders);
  const added = coders.flatMap(({ header }) => header);
  return { name: "Responses", header: [...columns, ...added], widths: [...widths, ...added.map(() => 18)], rows };
}

interface Layout {
  columns: string[];
  widths: number[];
  rows: Iterable<Cell[]>;
}

function coderFor({ topic, keyPoints }: TopicResult, namesTopic: boolean): Coder {
  const matched = keyPoints.map(({ matches }) => new Set(matches.map(({ responseId }) => responseId)));
  const decisions = groupBy(
    keyPoints.flatMap(({ id, matches, rejected = [] }) => [
      ...matches
        .filter(({ accepted }) => accepted)
        .map(({ responseId }) => ({ responseId, note: `accepted under ${id}` })),
      ...rejected.map((responseId) => ({ responseId, note: `rejected from ${id}` })),
    ]),
    ({ responseId }) => responseId,
  );
  const labels = [
    "Status",
    ...keyPoints.map(({ id, text, stance }) => `${id}${stance ? ` (${stance})` : ""}: ${text}`),
  ];
  return {
    header: labels.map((label) => (namesTopic ? `${label}\n(${topic ?? "no topic"})` : label)),
    cells(subject) {
      if (!subject || "reason" in subject) return [subject && `skipped: ${subject.reason}`, ...matched.map(() => null)];
      const codes = matched.map((ids) => Number(ids.has(subject.id)));
      const notes = decisions.get(subject.id)?.map(({ note }) => note) ?? [];
      return [[codes.includes(1) ? "matched" : "unmatched", ...notes].join("; "), ...codes];
    },
  };
}

/** Only a number that would be written back the same, so "007" and long ids stay text. */
const typed = (value: string): Cell =>
  /^-?[\d.]{1,11}$/.test(value) && String(Number(value)) === value ? Number(value) : value;

function fromTable({ topics }: Result, { table, roles }: OwnRows, coders: Coder[]): Layout {
  const subjects = topics.map(({ responses, skipped }) => indexBy([...responses, ...skipped], ({ row }) => row));
  const isText = table.columns.map(
    (name, at) => at === roles.id || roles.text.includes(at) || /\bid$/.test(headerWords(name)),
  );
  function* rows(): Generator<Cell[]> {
    for (const { row, cells } of table.rows) {
      const own = isText.map((keep, at) => (keep ? cells[at] : typed(cells[at] ?? "")));
      yield [...own, ...coders.flatMap((coder, at) => coder.cells(subjects[at]!.get(row)))];
    }
  }
  return {
    columns: table.columns,
    widths: table.columns.map((_, at) => (roles.text.includes(at) ? 60 : 18)),
    rows: rows(),
  };
}

function fromResult({ topics }: Result, coders: Coder[]): Layout {
  const kept = new Set<string>();
  for (const { responses } of topics)
    for (const { fields } of responses) for (const name of Object.keys(fields)) kept.add(name);
  function* rows(): Generator<Cell[]> {
    for (const [index, { topic, responses, skipped }] of topics.entries()) {
      for (const subject of [...responses, ...skipped].sort((a, b) => a.row - b.row)) {
        const { id, originalId = id, row, text } = subject;
        const { stance = null, fields = {} } = "reason" in subject ? {} : subject;
        yield [
          ...[topic, originalId, row, text, stance],
          ...[...kept].map((name) => (Object.hasOwn(fields, name) ? typed(fields[name]!) : null)),
          ...coders.flatMap((coder, at) => coder.cells(at === index ? subject : undefined)),
        ];
      }
    }
  }
  return {
    columns: ["Topic", "Id", "Row", "Response", "Side", ...kept],
    widths: [20, 12, 8, 60, 8, ...[...kept].map(() => 14)],
    rows: rows(),
  };
}

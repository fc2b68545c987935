// The sheet of the user's own rows, with a 1 or a 0 for each key point and theme. A skipped row has neither, so a column's
// mean is its share.
import { groupBy, indexBy } from "../core/collections.js";
import {
  FILTERED_OUT,
  type KeyPoint,
  type Response,
  type Result,
  type Skipped,
  type Theme,
  type TopicResult,
} from "../core/result.js";
import { headerWords } from "../input/headers.js";
import type { ResponsesWithTable } from "../input/responses.js";
import { themesByResponse, themesInOrder } from "./lines.js";
import { shownText } from "./shown-text.js";
import type { Cell, Sheet } from "./xlsx.js";

export type OwnRows = Pick<ResponsesWithTable, "table" | "roles">;

interface Coder {
  /** The place of its topic. */
  topic: number;
  header: string[];
  cells(subject: Response | Skipped | undefined): Cell[];
}

export function codedSheet(result: Result, input: OwnRows | undefined): Sheet {
  const coders = [keyPointColumns, themeColumns, ...(input ? [] : [weightColumn])].flatMap((columnsOf) =>
    result.topics.map((own, topic): Coder => {
      const { header, cells } = columnsOf(own);
      const name = (label: string): string =>
        result.topics.length > 1 ? `${label}\n(${own.topic ?? "no topic"})` : label;
      return { topic, header: header.map(name), cells };
    }),
  );
  const { columns, widths, rows } = input ? fromTable(result, input, coders) : fromResult(result, coders);
  const added = coders.flatMap(({ header }) => header);
  return { name: "Responses", header: [...columns, ...added], widths: [...widths, ...added.map(() => 18)], rows };
}

interface Layout {
  columns: string[];
  widths: number[];
  rows: Iterable<Cell[]>;
}

type Columns = Omit<Coder, "topic">;

const headerOf = (code: KeyPoint | Theme): string =>
  `${code.id}${code.stance ? ` (${code.stance})` : ""}: ${shownText(code)}`;

const weightColumn = ({ effectiveSize }: TopicResult): Columns =>
  effectiveSize === undefined
    ? { header: [], cells: () => [] }
    : { header: ["Survey weight"], cells: (subject) => [subject && "weight" in subject ? subject.weight : null] };

/** After a 1 or a 0 for each theme come the ids of those that the response praises, and complains of. */
function themeColumns(topic: TopicResult): Columns {
  const themes = themesInOrder(topic).map(({ code }) => code);
  const themesOf = themesByResponse(topic);
  const tones = topic.themes?.some(({ sentiment }) => sentiment) ? ["positive", "negative"] : [];
  const header = [
    ...themes.map(headerOf),
    ...tones.map((tone) => (tone === "positive" ? "Praise of" : "Complaint about")),
  ];
  return {
    header,
    cells(subject) {
      if (!subject || "reason" in subject) return header.map(() => null);
      const own = themesOf.get(subject.id) ?? [];
      return [
        ...themes.map((code) => Number(own.some(({ theme }) => theme === code))),
        ...tones.map((tone) =>
          own.flatMap(({ theme, match }) => (match.sentiment === tone ? [theme.id] : [])).join("|"),
        ),
      ];
    },
  };
}

/** With a codebook and no key points, the status says whether a response has a theme. */
function keyPointColumns({ keyPoints, themes, uncoded }: TopicResult): Columns {
  const withoutTheme = keyPoints.length === 0 && themes?.length ? new Set(uncoded) : null;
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
  return {
    header: ["Status", ...keyPoints.map(headerOf)],
    cells(subject) {
      if (!subject || "reason" in subject) return [subject && `skipped: ${subject.reason}`, ...matched.map(() => null)];
      const codes = matched.map((ids) => Number(ids.has(subject.id)));
      const notes = decisions.get(subject.id)?.map(({ note }) => note) ?? [];
      const status = withoutTheme
        ? withoutTheme.has(subject.id)
          ? "uncoded"
          : "coded"
        : codes.includes(1)
          ? "matched"
          : "unmatched";
      return [[status, ...notes].join("; "), ...codes];
    },
  };
}

/** Only a number that would be written back the same, so "007" and long ids stay text. */
const typed = (value: string): Cell =>
  /^-?[\d.]{1,11}$/.test(value) && String(Number(value)) === value ? Number(value) : value;

/** Such a row keeps its place and its status, but its contents are not for this workbook's reader. */
const isFilteredOut = (subject: Response | Skipped | undefined): boolean =>
  subject !== undefined && "reason" in subject && subject.reason === FILTERED_OUT;

function fromTable({ topics }: Result, { table, roles }: OwnRows, coders: Coder[]): Layout {
  const subjects = topics.map(({ responses, skipped }) => indexBy([...responses, ...skipped], ({ row }) => row));
  const isText = table.columns.map(
    (name, at) => at === roles.id || roles.text.includes(at) || /\bid$/.test(headerWords(name)),
  );
  function* rows(): Generator<Cell[]> {
    for (const { row, cells, stored } of table.rows) {
      const isHidden = subjects.some((own) => isFilteredOut(own.get(row)));
      const own = isText.map((keep, at) =>
        isHidden ? null : (stored?.[at] ?? (keep || stored ? cells[at] : typed(cells[at] ?? ""))),
      );
      yield [...own, ...coders.flatMap((coder) => coder.cells(subjects[coder.topic]!.get(row)))];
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
          ...(isFilteredOut(subject) ? [topic, null, row, null, null] : [topic, originalId, row, text, stance]),
          ...[...kept].map((name) => (Object.hasOwn(fields, name) ? typed(fields[name]!) : null)),
          ...coders.flatMap((coder) => coder.cells(coder.topic === index ? subject : undefined)),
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

// What `kpa inspect` prints. Each guess stands beside the flag that overrides it.

import { formatCount, printable } from "../core/printable.js";
import type { InspectedColumn, InspectedQuestion, Inspection } from "../input/inspect.js";
import { listSome, quote } from "../input/wording.js";

const shown = (text: string, limit?: number): string => quote(printable(text.slice(0, 1000)), limit);

export function formatInspection(found: Inspection): string {
  const facts = factsOf(found);
  const width = Math.max(...facts.map(([, value]) => value.length));
  const sections = [
    facts.map(([label, value, flag]) => `${label.padEnd(11)}${value.padEnd(width)}  ${flag}`.trimEnd()),
    ["Columns (--text-column, --id-column, --topic-column, --stance-column)", ...found.columns.map(describeColumn)],
    ...found.questions.map(describeQuestion),
  ];
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function factsOf({
  format,
  encoding,
  separator,
  sheet,
  sheets,
  headerRows,
  rows,
}: Inspection): [string, string, string][] {
  const others = sheets.filter(({ name }) => name !== sheet).map(({ name }) => shown(name));
  const header = headerRows.length > 1 ? `rows ${headerRows[0]} to ${headerRows.at(-1)}` : `row ${headerRows[0]}`;
  const facts: [string, string | null, string][] = [
    ["Format", format, "--input-format"],
    ["Encoding", encoding, "--encoding"],
    ["Separator", separator, "--separator"],
    ["Sheet", sheet && shown(sheet) + (others.length > 0 ? `, not ${listSome(others)}` : ""), "--sheet"],
    [
      "Header",
      format.startsWith("json") ? null : headerRows.length > 0 ? header : "none",
      "--header-row, --header-rows",
    ],
    ["Rows", formatCount(rows), ""],
  ];
  return facts.flatMap(([label, value, flag]) => (value === null ? [] : [[label, printable(value), flag]]));
}

function describeColumn({ name, code, role, examples }: InspectedColumn): string {
  const example = examples[0] === undefined ? "empty" : `such as ${shown(examples[0], 40)}`;
  // The columns of one question differ only at the end.
  const label = name.length > 60 ? name.replace(/^(.{36}).+(.{23})$/su, "$1…$2") : name;
  return `  ${role.padEnd(8)}${shown(label)}${code === null || name.includes(code) ? "" : ` (${shown(code, 20)})`}, ${example}`;
}

function describeQuestion({ column, topics, responses, skipped }: InspectedQuestion): string[] {
  return [
    shown(column, 200),
    `  ${formatCount(responses)} to count${topics.length > 1 ? `, in ${formatCount(topics.length)} topics` : ""}`,
    ...skipped.map(
      ({ reason, rows, first }) =>
        `  ${formatCount(rows)} skipped, ${reason}: ${rows > 1 ? "rows" : "row"} ${first.join(", ")}${rows > first.length ? ", …" : ""}`,
    ),
  ];
}

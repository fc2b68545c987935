// Whether reading is linear: each shape of input is read at one size and at ten times that size.
// Usage: tsx bench/reading.ts

import { stringify } from "csv-stringify/sync";
import { parseResponses } from "../src/input/index.js";
import { xlsx } from "../test/support/xlsx.js";

type Shape = [label: string, fileName: string, write: (scale: number) => string | Buffer];

const list = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));
const answers = (scale: number) => list(30_000 * scale, (id) => ({ id, text: `Bus ${id} is late, and "full" too` }));
const csv = (records: object[]) => stringify(records, { header: true });
const longCell = (label: string, unit: string): Shape => [
  `A cell of ${label}`,
  "a.csv",
  (scale) => csv([...answers(0.01), { id: "last", text: `a${"".padEnd(99_000 * scale, unit)}z` }]),
];

const SHAPES: Shape[] = [
  ["Rows of CSV", "a.csv", (scale) => csv(answers(scale))],
  ["Rows of a workbook", "a.xlsx", (scale) => xlsx([{ rows: [["id", "text"], ...answers(scale).map(Object.values)] }])],
  ["Rows of JSON", "a.json", (scale) => JSON.stringify(answers(scale))],
  [
    "Rows of JSON Lines",
    "a.jsonl",
    (scale) => answers(scale).reduce((all, row) => `${all}${JSON.stringify(row)}\n`, ""),
  ],
  ["Rows of plain text", "a.txt", (scale) => answers(scale).reduce((all, { text }) => `${all}${text}\n`, "")],
  [
    "Rows after a stray quote",
    "a.csv",
    (scale) => `id,text\n0,A 5" pipe\n${list(2000 * scale, (id) => `${id},"""Bus ${id}""\nis late"\n`).join("")}`,
  ],
  ["Columns of one name", "a.csv", (scale) => `text${",note".repeat(1000 * scale)}\nMore buses please\n`],
  longCell("words", "more buses "),
  longCell("quotes", '"'),
  longCell("spaces", " "),
  longCell("letters with no space", "a"),
  longCell("digits", "1"),
  longCell("line breaks", "\n"),
];

/** The better of two runs, in CPU time, which other work on the machine disturbs less than the clock. */
function milliseconds(text: string | Buffer, fileName: string): number {
  const bytes = Buffer.from(text);
  const runs = list(2, () => {
    const start = process.cpuUsage();
    parseResponses(bytes, { fileName });
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...runs);
}

for (const [label, fileName, write] of SHAPES) {
  const [large, small] = [milliseconds(write(10), fileName), milliseconds(write(1), fileName)];
  console.log(`${label}: ${small.toFixed(0)} ms, then ${large.toFixed(0)} ms; ${(large / small).toFixed(1)} times`);
}

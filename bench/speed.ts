// kpa against BERTopic with its defaults, each as a whole process on the same CSV or TSV file. They take turns, so that a
// busy moment hits all of them. Download the models first, or the first round pays for that.
// Usage: npm run bench -- [FILE...] [--column NAME]... [--rounds N] [--presets A,B] [--chart FILE]
//   [--released FOLDER] [--no-bertopic]
// FOLDER is a built checkout of an earlier version, whose default preset is then a peer too.
// --column is given once for all files or once for each, and is otherwise detected.

import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { positiveInteger } from "../src/apps/cli/flags.js";
import { formatCount } from "../src/core/printable.js";
import { readDocument } from "../src/input/document.js";
import { findTextColumns } from "../src/input/text-columns.js";
import { formatShare } from "../src/report/summary.js";
import { type BarPanel, barChart } from "../src/research/reproduce/charts.js";
import { findPython } from "./peer.js";
import { median } from "./race.js";
import { type Cost, MACHINE, measure, measureKpa } from "./whole-process.js";

type Outcome = Cost & { matched: number };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    column: { type: "string", multiple: true, default: [] },
    rounds: { type: "string", default: "3" },
    presets: { type: "string", default: "standard,fast" },
    chart: { type: "string" },
    released: { type: "string" },
    "no-bertopic": { type: "boolean" },
  },
});
const files = positionals.length > 0 ? positionals : ["examples/town-survey.csv"];
const rounds = positiveInteger(values.rounds);

function detectColumn(file: string): string {
  const messages = { notes: [], warnings: [] };
  const document = readDocument(readFileSync(file), { fileName: file }, [], messages);
  if (!("table" in document)) throw new Error(`${file} is a result. Give a file of responses.`);
  return document.table.columns[findTextColumns(document.table, new Set(), messages)[0]!]!;
}

async function measureBertopic(file: string, column: string): Promise<Outcome> {
  const { stdout, ...cost } = await measure([findPython(), "bench/bertopic-defaults.py", file, column]);
  return { ...cost, matched: Number(stdout.trim().split("\n").at(-1)) };
}

console.log(`${MACHINE}; rounds: ${rounds}. For BERTopic, "matched" is the share that is not an outlier.`);
const panels: BarPanel[][] = [];
for (const [index, file] of files.entries()) {
  const column = values.column[index] ?? values.column[0] ?? detectColumn(file);
  const peers = [
    ...(values["no-bertopic"] ? [] : [{ name: "BERTopic", run: () => measureBertopic(file, column) }]),
    ...(values.released
      ? [{ name: basename(values.released), run: () => measureKpa(file, column, "standard", values.released) }]
      : []),
  ];
  const runners = [
    ...peers,
    ...values.presets
      .split(",")
      .map((preset) => ({ name: `kpa ${preset}`, run: () => measureKpa(file, column, preset) })),
  ].map((runner) => ({ ...runner, outcomes: [] as Outcome[] }));
  for (let round = 0; round < rounds; round++) for (const { run, outcomes } of runners) outcomes.push(await run());

  const rows = runners.map(({ name, outcomes }) => ({
    name,
    times: outcomes.map(({ seconds }) => seconds.toFixed(1)).join(" "),
    seconds: median(outcomes.map(({ seconds }) => seconds)),
    megabytes: median(outcomes.map(({ megabytes }) => megabytes)),
    matched: median(outcomes.map(({ matched }) => matched)),
  }));
  const theirs = rows.slice(0, peers.length);
  console.log(`\n${file}, column ${JSON.stringify(column)}`);
  for (const row of rows) {
    const ratios = theirs.map(
      (peer) =>
        `; ${(peer.seconds / row.seconds).toFixed(2)} times as fast as ${peer.name}, in ${(row.megabytes / peer.megabytes).toFixed(2)} of its memory`,
    );
    console.log(
      `  ${row.name}: ${row.seconds.toFixed(1)} s (${row.times}), ${row.megabytes.toFixed(0)} MB, ${formatShare(row.matched)} matched${theirs.includes(row) ? "" : ratios.join("")}`,
    );
  }
  const panel = (title: string, key: keyof Cost, show: (value: number) => string): BarPanel => ({
    name: `${basename(file)}: ${title}`,
    bars: rows.map((row) => ({ name: row.name, value: row[key], text: show(row[key]), ours: !theirs.includes(row) })),
  });
  panels.push([
    panel("time", "seconds", (seconds) => `${seconds.toFixed(1)} s`),
    panel("peak memory", "megabytes", (megabytes) => `${formatCount(Math.round(megabytes))} MB`),
  ]);
}
if (values.chart) writeFileSync(values.chart, barChart("A whole run, with an empty cache (shorter is better)", panels));

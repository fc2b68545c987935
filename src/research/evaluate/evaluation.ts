// What every part of `kpa evaluate` returns, and its two printed forms.

import { groupBy } from "../../core/collections.js";
import { printable } from "../../core/printable.js";
import type { ModelRecord } from "../../core/result.js";
import type { Figure } from "./measures.js";
import type { NamedScorer } from "./scorers.js";

/** By metric id. */
export type Scores = Record<string, number>;

export interface Evaluation {
  format: "kpa-evaluation";
  version: 1;
  /** For each metric id, what it measures, by which convention or scorer. */
  metrics: Record<string, string>;
  systems: { name: string; scores: Scores; topics: { topic: string; scores: Scores }[] }[];
  models: ModelRecord[];
  warnings: string[];
  /** Where themes are scored against coded rows: each code beside its theme. */
  codes?: CodeAgreement[];
}

export interface CodeAgreement {
  system: string;
  topic: string;
  /** Null for a theme that was paired with no code, and the reverse. */
  code: string | null;
  theme: string | null;
  /** Coded rows that the person gave the code, that the result gave the theme, and that have both. */
  theirs: number;
  ours: number;
  both: number;
}

export interface Measured {
  name: string;
  figures: Figure[];
  topics?: { topic: string; figures: Figure[] }[];
}

export function evaluation(
  systems: readonly Measured[],
  scorers: readonly NamedScorer[] = [],
  warnings: string[] = [],
): Evaluation {
  const scores = (figures: Figure[]): Scores => Object.fromEntries(figures.map(({ id, value }) => [id, value]));
  return {
    format: "kpa-evaluation",
    version: 1,
    metrics: Object.fromEntries(systems.flatMap(({ figures }) => figures.map(({ id, label }) => [id, label]))),
    systems: systems.map(({ name, figures, topics = [] }) => ({
      name,
      scores: scores(figures),
      topics: topics.map(({ topic, figures }) => ({ topic, scores: scores(figures) })),
    })),
    models: scorers.flatMap(({ models = [] }) => models),
    warnings,
  };
}

const LONGEST_HEADING = 16;
const COUNTS = new Set(["key-points", "words", "pairs", "coded-rows"]);

/** A row for each metric and a column for each system. `byTopic` adds such a table for each topic. */
export function formatEvaluation({ metrics, systems, codes = [] }: Evaluation, { byTopic = false } = {}): string {
  const long = systems.some(({ name }) => name.length > LONGEST_HEADING || /[^ -~]/.test(name));
  const legend = long ? systems.map(({ name }, index) => `[${index + 1}] ${printable(name)}`) : [];
  const headings = systems.map(({ name }, index) => (long && name !== "random" ? `[${index + 1}]` : name));
  const table = (columns: readonly Scores[]): string[] => {
    const cell = (id: string, value?: number): string =>
      value === undefined ? "-" : COUNTS.has(id) ? String(Number(value.toFixed(1))) : value.toFixed(4);
    const rows = Object.entries(metrics).map(([id, label]) => [
      printable(label),
      ...columns.map((scores) => cell(id, scores[id])),
    ]);
    const all = [["", ...headings], ...rows];
    const widths = all[0]!.map((_, column) => Math.max(...all.map((row) => row[column]!.length)));
    return all.map((row) =>
      row.map((text, column) => (column === 0 ? text.padEnd(widths[0]!) : text.padStart(widths[column]!))).join("  "),
    );
  };
  const topics = [...new Set(systems.flatMap((system) => system.topics.map(({ topic }) => topic)))];
  const blocks = [
    legend.filter((_, index) => headings[index] !== "random"),
    table(systems.map(({ scores }) => scores)),
    ...(byTopic ? topics : []).map((topic) => [
      printable(topic),
      ...table(systems.map((system) => system.topics.find((own) => own.topic === topic)?.scores ?? {})),
    ]),
    ...[...groupBy(codes, ({ system, topic }) => JSON.stringify([system, topic])).values()].map(codeTable),
  ];
  return `${blocks
    .filter(({ length }) => length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

function codeTable(codes: readonly CodeAgreement[]): string[] {
  const line = (numbers: readonly (string | number)[], label: string): string =>
    [...numbers.map((number) => String(number).padStart(6)), printable(label)].join("  ");
  const name = ({ code, theme }: CodeAgreement): string =>
    code === theme ? code! : `${code ?? "(no code)"} ~ ${theme ?? "(no theme)"}`;
  return [
    printable([codes[0]!.system, codes[0]!.topic].filter(Boolean).join(": ")),
    line(["Yours", "Result", "Both"], codes.every(({ code, theme }) => code === theme) ? "Code" : "Code ~ theme"),
    ...codes.map((own) => line([own.theirs, own.ours, own.both], name(own))),
  ];
}

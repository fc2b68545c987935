// A table as plain data, the figures in its cells, and its Markdown.

import type { Estimate } from "../../core/statistics.js";

export interface Table {
  title: string;
  header: string[];
  rows: string[][];
  /** How it was measured, and why a figure is missing. */
  notes: string[];
  /** SVG by file name. */
  charts?: Record<string, string>;
}

export type Format = (value: number) => string;

export const decimals =
  (places: number): Format =>
  (value) =>
    value.toFixed(places).replace(/^-(?=[0.]+$)/, "");
export const index = decimals(3);
export const percent: Format = (value) => (100 * value).toFixed(1);

export const MISSING = "n/a";

/** A published figure and ours. `undefined` is one that was not published, and `null` one that can't be measured. */
export function beside(published: number | undefined, ours: number | null, format: Format): string {
  const measured = ours === null ? MISSING : format(ours);
  return published === undefined ? measured : `${format(published)} → ${measured}`;
}

export const interval = ({ low, high }: Estimate, format: Format): string => `${format(low)} to ${format(high)}`;

export const LEGEND = `A cell \`a → b\` has the published figure, then ours. A lone figure is ours, and intervals are 95%. Each note, such as why a figure is ${MISSING}, stands below the first table that it applies to.`;

export function formatTable({ title, header, rows, notes }: Table): string {
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column]?.length ?? 0)));
  const line = (cells: readonly string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? "").padEnd(width)).join(" | ")} |`;
  const grid = [header, widths.map((width) => "-".repeat(width)), ...rows].map(line);
  const blocks = [`### ${title}`, grid.join("\n"), notes.map((note) => `- ${note}`).join("\n")];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

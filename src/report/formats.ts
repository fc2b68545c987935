// Apart from the formatters, so that `--help` can list the formats without loading them.

/** The formats that are text. */
export const FORMATS = ["table", "json", "jsonl", "csv", "md", "html"] as const;
export type Format = (typeof FORMATS)[number];

export const OUTPUT_FORMATS = [...FORMATS, "xlsx", "codebook"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export const FORMAT_OF_EXTENSION: ReadonlyMap<string, OutputFormat> = new Map([
  [".txt", "table"],
  [".json", "json"],
  [".jsonl", "jsonl"],
  [".ndjson", "jsonl"],
  [".csv", "csv"],
  [".md", "md"],
  [".markdown", "md"],
  [".html", "html"],
  [".htm", "html"],
  [".xlsx", "xlsx"],
]);

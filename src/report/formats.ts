// Apart from the formatters, so that `--help` can list the formats without loading them.

export const FORMATS = ["table", "json", "jsonl", "csv", "md"] as const;
export type Format = (typeof FORMATS)[number];

export const FORMAT_OF_EXTENSION: ReadonlyMap<string, Format> = new Map([
  [".txt", "table"],
  [".json", "json"],
  [".jsonl", "jsonl"],
  [".ndjson", "jsonl"],
  [".csv", "csv"],
  [".md", "md"],
  [".markdown", "md"],
]);

import type { Result } from "../core/result.js";
import { formatCodebook } from "./codebook.js";
import { csvPieces } from "./csv.js";
import type { Format } from "./formats.js";
import { type HtmlOptions, htmlPieces } from "./html.js";
import { jsonLines, jsonPieces } from "./json.js";
import { formatMarkdown } from "./markdown.js";
import { formatTable, type TableOptions } from "./table.js";

/** A result in any format that is text, as pieces to write in turn. CSV, JSON and JSON Lines are never held as one string. */
export function renderResult(
  result: Result,
  format: Format | "codebook",
  options: TableOptions & HtmlOptions = {},
): Iterable<string> {
  switch (format) {
    case "table":
      return [formatTable(result, options)];
    case "json":
      return jsonPieces(result);
    case "jsonl":
      return jsonLines(result);
    case "csv":
      return csvPieces(result);
    case "codebook":
      return [formatCodebook(result)];
    case "md":
      return [formatMarkdown(result)];
    case "html":
      return htmlPieces(result, options);
  }
}

// The user's word on each guess that is made about a file.
import { UsageError } from "../core/errors.js";
import { quote } from "./wording.js";

export const INPUT_FORMATS = ["csv", "xlsx", "json", "jsonl", "text"] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

export interface FileOptions {
  /** Only its extension is used, as a hint of the format. Default: the format is told from the content. */
  fileName?: string;
  /** Such as "windows-1252" or "shift_jis". Default: detected. */
  encoding?: string;
  /** "csv" covers every separator, and "xlsx" every kind of workbook. Default: detected. */
  inputFormat?: InputFormat;
  /** A workbook's sheet, by name or by number from 1. Default: the visible sheet with the most free text. */
  sheet?: string | number;
  /** One character, or "comma", "semicolon", "tab", "bar" or "none". Default: detected. */
  separator?: string;
  /** The row where the header starts, as a spreadsheet numbers it, or 0 for none. Default: detected. */
  headerRow?: number;
  /** How many rows the header takes. Default: detected. */
  headerRows?: number;
}

/** A separator that no text holds: quotes work as in CSV, and commas are left alone. */
export const NO_SEPARATOR = "\0\uFFFF";

const SEPARATORS = new Map([
  ["comma", ","],
  ["semicolon", ";"],
  ["tab", "\t"],
  ["\\t", "\t"],
  ["bar", "|"],
  ["space", " "],
  ["none", NO_SEPARATOR],
]);

export function parseSeparator(given: string): string {
  const named = SEPARATORS.get(given.toLowerCase());
  if (named !== undefined) return named;
  if (/^[^"\r\n]$/u.test(given)) return given;
  throw new UsageError(`Unknown separator ${quote(given)}. Give one character, or comma, semicolon, tab, bar or none.`);
}

export const separatorName = (separator: string): string =>
  [...SEPARATORS].find(([, character]) => character === separator)?.[0] ?? JSON.stringify(separator);

export function checkFileOptions({ inputFormat, headerRow, headerRows }: FileOptions): void {
  if (inputFormat !== undefined && !INPUT_FORMATS.includes(inputFormat)) {
    throw new UsageError(`Unknown input format ${quote(String(inputFormat))}. Use ${INPUT_FORMATS.join(", ")}.`);
  }
  if (headerRow !== undefined && !(Number.isInteger(headerRow) && headerRow >= 0)) {
    throw new UsageError("--header-row takes a row's number, or 0 for no header.");
  }
  if (headerRows !== undefined && !(Number.isInteger(headerRows) && headerRows >= 1)) {
    throw new UsageError("--header-rows takes a whole number from 1 up. For no header, give --header-row 0.");
  }
  if (headerRow === 0 && headerRows !== undefined) {
    throw new UsageError("--header-row 0 says that there is no header, so leave out --header-rows.");
  }
}

/** An option that the format has no use for is a sign that the file is not what the user thinks. */
export function refuseUnusedOptions(options: FileOptions, format: InputFormat): void {
  const hasRows = format !== "json" && format !== "jsonl";
  const unused = [
    options.sheet !== undefined && format !== "xlsx" && "--sheet",
    options.separator !== undefined && format !== "csv" && "--separator",
    options.headerRow !== undefined && !hasRows && "--header-row",
    options.headerRows !== undefined && !hasRows && "--header-rows",
  ].find(Boolean);
  if (unused) throw new UsageError(`${unused} does not apply, since the input is read as ${format}. Leave it out.`);
}

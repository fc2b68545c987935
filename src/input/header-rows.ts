// Survey tools spread a header over several rows. Qualtrics writes codes, then wording, then import ids;
// SurveyMonkey writes questions, then the choices or the kind of answer under each.
import { headerWords, isKnownName, isWriteInName, readsAsQuestion } from "./headers.js";
import { type ColumnKind, isBlank } from "./table.js";
import { isFigure } from "./title-rows.js";

export interface Header {
  /** How many records it takes. */
  rows: number;
  names: string[];
  codes?: string[];
  kinds?: (ColumnKind | undefined)[];
}

const IMPORT_ID = /^\{\s*["']ImportId["']\s*:\s*["']([^"']*)/;
const QUESTION_CODE = /^Q(?:ID)?\d[\w.#]*$/i;
const OPEN_ENDED = /^open-ended response$/i;
const BOOKKEEPING = new RegExp(
  `^(?:${[
    "(?:start|end|recorded) date|status|progress|finished|duration in seconds|ip ?address|response (?:id|set|type)",
    "recipient .*|external (?:data )?reference|location (?:latitude|longitude|accuracy)|distribution channel",
    "user language|collector id|custom data(?: \\d+)?",
  ].join("|")})$`,
);

const isBookkeeping = (name: string): boolean => BOOKKEEPING.test(headerWords(name));
const isImportRow = (record: readonly string[] = []): boolean => record.some((value) => IMPORT_ID.test(value));

/** Reads the header that starts at `records[start]`. `given` is the user's count of its rows. */
export function readHeader(records: readonly string[][], start: number, given?: number): Header {
  const [first = [], second = [], third] = records.slice(start, start + 3);
  const choices = hasChoiceRow(first, second) || hasSubheadings(first, second, records.slice(start + 2, start + 102));
  const rows =
    given ?? (isImportRow(third) ? 3 : isImportRow(second) || choices || hasWordingRow(first, second) ? 2 : 1);
  const lines = records.slice(start, start + rows);
  const imports = lines.slice(1).find(isImportRow);
  const [, ...lower] = lines.filter((line) => line !== imports);
  const width = lines.reduce((most, line) => Math.max(most, line.length), 0);
  const top = Array.from({ length: width }, (_, column) => first[column]?.trim() ?? "");

  const isQualtrics = imports !== undefined || top.filter(isBookkeeping).length >= 3;
  const kinds = top.map((code, column) => (isQualtrics ? qualtricsKind(code, imports?.[column]) : undefined));
  if (lower.length === 0) return { rows, names: top, kinds };
  if (!choices && (imports || hasWordingRow(first, second) || top.some((code) => QUESTION_CODE.test(code)))) {
    const names = top.map((code, column) => {
      const wording = joinColumn(lower, column) || code;
      return /_TEXT$/.test(code) && !isWriteInName(wording) && lower[0]!.indexOf(wording) < column
        ? `${wording} - Text`
        : wording;
    });
    return { rows, names, codes: top, kinds };
  }
  return { rows, ...questionsOverChoices(top, lower, records.slice(start + rows)) };
}

/** Two or more rows might be a header, but nothing proves it. */
export const mayHaveWordingRow = (first: readonly string[], second: readonly string[] = []): boolean =>
  first.some((code, column) => QUESTION_CODE.test(code.trim()) && /\?\s*$/.test(second[column] ?? ""));

function hasWordingRow(first: readonly string[], second: readonly string[]): boolean {
  if (second.some((value) => /^Response ?ID$/i.test(value.trim()))) return true;
  const pairs = first.map((name, column) => [name.trim(), second[column]?.trim() ?? ""] as const);
  // In any language, the label of a date has no digit.
  const dates = pairs.filter(([name]) => /^(?:Start|End|Recorded)Date$/.test(name));
  if (dates.length >= 2) return dates.every(([, below]) => /^\D+$/.test(below));
  const questions = pairs.filter(([name]) => QUESTION_CODE.test(name));
  const asked = questions.filter(([, below]) => readsAsQuestion(below)).length;
  const repeated = pairs.some(([name, below]) => isKnownName(name) && headerWords(name) === headerWords(below));
  return asked > 0 && (repeated || (asked >= 2 && asked === questions.length));
}

function hasChoiceRow(first: readonly string[], second: readonly string[]): boolean {
  if (second.some((value) => OPEN_ENDED.test(value.trim()))) return true;
  if (headerWords(first[0] ?? "") !== "respondent id" || !isBlank(second[0] ?? "")) return false;
  return second.some((value, column) => value === "Response" || (!isBlank(value) && isBlank(first[column] ?? "")));
}

/**
 * A heading spans several columns, as merged cells do, and the row below names each. That row is no response if it has
 * no figure, and lacks what every later row has: a figure in some column, or a value of its own.
 */
function hasSubheadings(first: readonly string[], second: readonly string[], below: readonly string[][]): boolean {
  const data = below.filter((record) => !record.every(isBlank));
  const top = (column: number) => first[column]?.trim() ?? "";
  if (data.length === 0 || second.some(isFigure)) return false;
  if (first.length > 1 && first.every((name, column) => name === (second[column] ?? ""))) return true;
  const isSpanned = (label: string, column: number) =>
    column > 0 && !isBlank(label) && (top(column) === "" || top(column) === top(column - 1));
  const isUnlikeData = (label: string, column: number) =>
    data.every(({ [column]: value = "" }) =>
      isBlank(label) || label.trim() === top(column) ? !isBlank(value) : isFigure(value),
    );
  return second.some(isSpanned) && second.some(isUnlikeData);
}

function qualtricsKind(code: string, importCell = ""): ColumnKind | undefined {
  const id = IMPORT_ID.exec(importCell)?.[1] ?? "";
  // Text iQ adds its topics and sentiment under the question's id.
  if (isBookkeeping(code) || /^QID\d+_TEXT_/.test(id)) return "metadata";
  if (/_TEXT$/.test(code)) return "write-in";
  if (/^QID\d+[_-]TEXT$/.test(id)) return "open";
  return /^QID\d+$/.test(id) && importCell.includes('"') ? "choice" : undefined;
}

const joinColumn = (lines: readonly string[][], column: number): string =>
  lines
    .map((line) => line[column]?.trim())
    .filter(Boolean)
    .join(" - ");

/** A question stands over the first of its columns only. */
function questionsOverChoices(top: string[], lower: string[][], data: string[][]): Omit<Header, "rows"> {
  const isSurveyMonkey = hasChoiceRow(top, lower[0]!);
  let question = "";
  const columns = top.map((name, column): { name: string; label: string; kind?: ColumnKind } => {
    // A cell that is merged down through the header repeats its name.
    const label = joinColumn(lower, column) === name ? "" : joinColumn(lower, column);
    if (name !== "" || label === "") question = name;
    if (label === "") return { name, label, kind: isBookkeeping(name) ? "metadata" : undefined };
    if (OPEN_ENDED.test(label)) return { name: question, label: "", kind: "open" };
    if (label === "Response") return { name: question, label: "", kind: "choice" };
    const full = question && (readsAsQuestion(question) || !label.includes("?")) ? `${question} - ${label}` : label;
    const isTicked = data.every((record) => ["", label].includes(record[column]?.trim() ?? ""));
    return { name: full, label, kind: isWriteInName(label) ? "write-in" : isTicked ? "choice" : undefined };
  });
  return {
    names: columns.map(({ name }) => name),
    // The first choice stands for its question, as the top row alone would have it.
    codes: columns.map(({ label }, column) =>
      top[column] && (readsAsQuestion(top[column]) || !label || isSurveyMonkey) ? top[column] : label,
    ),
    kinds: columns.map(({ kind }) => kind),
  };
}

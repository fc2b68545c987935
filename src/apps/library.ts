// The functions that read and write files, as programs get them: with their arguments checked first.

import {
  checkArgument,
  checkOptions,
  FLAG,
  isObject,
  type Kind,
  type Kinds,
  LIST,
  NAMES,
  oneOf,
  TEXT,
  whole,
} from "../core/arguments.js";
import * as input from "../input/index.js";
import { MODEL_OPTIONS } from "../models/models.js";
import * as report from "../report/index.js";

type Positional = readonly [name: string, kind: Kind];

const PATH: Positional = ["The path", ['a string, such as "survey.csv"', TEXT[1]]];
const BYTES: Positional = [
  "The content",
  ["a Uint8Array, such as Buffer.from(text)", (value) => ArrayBuffer.isView(value)],
];
const RESULT: Positional = [
  "The result",
  [
    "what analyze or match resolves to",
    (value) => isObject(value) && Array.isArray(value.topics) && isObject(value.run),
  ],
];

const FILE: Kinds<input.FileOptions> = {
  fileName: TEXT,
  encoding: TEXT,
  inputFormat: TEXT,
  sheet: ["a name or a number", (value) => typeof value === "string" || typeof value === "number"],
  separator: TEXT,
  headerRow: whole(0),
  headerRows: whole(1),
};
const RESPONSES: Kinds<input.InspectOptions> = {
  ...FILE,
  textColumns: NAMES,
  idColumn: TEXT,
  stanceColumn: TEXT,
  topicColumn: TEXT,
  topic: TEXT,
  keepColumns: NAMES,
  groupColumns: NAMES,
  weightColumn: TEXT,
  where: NAMES,
  autoColumns: FLAG,
  keepModerated: FLAG,
  keepNonAnswers: FLAG,
};
const CODED_ROWS: Kinds<input.CodedRowsOptions> = { ...FILE, codebook: LIST };
const TABLE: Kinds<report.TableOptions> = { width: ["a number", (value) => typeof value === "number"], color: FLAG };
const HTML: Kinds<report.HtmlOptions> = { publish: FLAG };
const { threads, signal, onProgress, onWarning } = MODEL_OPTIONS;
const PUBLISH: Kinds<report.PublishOptions> = { keepNames: FLAG, threads, signal, onProgress, onWarning };
const WORKBOOK: Kinds<report.WorkbookOptions> = {
  input: ["what readResponsesWithTable resolves to", (value) => isObject(value) && isObject(value.table)],
};

/** The options follow the positional arguments. Unknown ones join the output's `warnings`, or else the process's. */
function checked<Call extends (...args: never[]) => unknown>(
  call: Call,
  first: Positional[],
  kinds?: Record<string, Kind>,
): Call {
  const run = (...args: unknown[]): unknown => {
    for (const [place, [name, kind]] of first.entries()) checkArgument(name, args[place], kind);
    if (!kinds) return call(...(args as never[]));
    // A function that is handed to `map` gets an index there.
    const given = typeof args[first.length] === "number" ? {} : (args[first.length] ?? {});
    const { options, warnings } = checkOptions(given, kinds);
    const tell = (output: unknown): unknown => {
      if (isObject(output) && Array.isArray(output.warnings)) output.warnings.unshift(...warnings);
      else for (const warning of warnings) process.emitWarning(warning);
      return output;
    };
    const output = call(...([...args.slice(0, first.length), options] as never[]));
    return output instanceof Promise ? output.then(tell) : tell(output);
  };
  // What takes a path returns a promise, so it rejects rather than throws.
  return (first[0] === PATH ? async (...args: unknown[]) => run(...args) : run) as unknown as Call;
}

export const readResponses = checked(input.readResponses, [PATH], RESPONSES);
export const readResponsesWithTable = checked(input.readResponsesWithTable, [PATH], RESPONSES);
export const readKeyPoints = checked(input.readKeyPoints, [PATH], FILE);
export const readCodebook = checked(input.readCodebook, [PATH], FILE);
export const readCodedRows = checked(input.readCodedRows, [PATH], CODED_ROWS);
export const readResult = checked(input.readResult, [PATH]);

export const inspectResponses = checked(input.inspectResponses, [BYTES], RESPONSES);
export const parseResponses = checked(input.parseResponses, [BYTES], RESPONSES);
export const parseKeyPoints = checked(input.parseKeyPoints, [BYTES], FILE);
export const parseCodebook = checked(input.parseCodebook, [BYTES], FILE);
export const parseCodedRows = checked(input.parseCodedRows, [BYTES], CODED_ROWS);
export const parseResult = checked(input.parseResult, [BYTES]);

export const formatCsv = checked(report.formatCsv, [RESULT]);
export const formatJson = checked(report.formatJson, [RESULT]);
export const formatJsonLines = checked(report.formatJsonLines, [RESULT]);
export const formatMarkdown = checked(report.formatMarkdown, [RESULT]);
export const formatTable = checked(report.formatTable, [RESULT], TABLE);
export const formatHtml = checked(report.formatHtml, [RESULT], HTML);
const publish = checked(report.publishReport, [RESULT], PUBLISH);
export const publishReport: typeof publish = async (...args) => publish(...args);
export const formatWorkbook = checked(report.formatWorkbook, [RESULT], WORKBOOK);
export const workbookPieces = checked(report.workbookPieces, [RESULT], WORKBOOK);
export const renderResult = checked(report.renderResult, [RESULT, ["The format", oneOf(...report.FORMATS)]], {
  ...TABLE,
  ...HTML,
});

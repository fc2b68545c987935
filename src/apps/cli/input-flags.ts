// The flags that say how a file of responses is read.
import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../../core/errors.js";
import { type FileOptions, INPUT_FORMATS } from "../../input/file-options.js";
import type { ReadOptions } from "../../input/responses.js";

export interface InputFlags extends Omit<FileOptions, "fileName"> {
  textColumn?: string[];
  idColumn?: string;
  stanceColumn?: string;
  topic?: string;
  topicColumn?: string;
  keepColumn?: string[];
  by?: string[];
  weightColumn?: string;
  where?: string[];
  autoColumns: boolean;
  keepNonAnswers?: boolean;
  keepModerated?: boolean;
}

export function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addInputFlags(command: Command): Command {
  return command
    .argument(
      "[file]",
      'a workbook, CSV, TSV, JSON, JSON Lines, plain text or folder of letters; "-" or none for standard input',
    )
    .optionsGroup("The file (each is detected unless given):")
    .addOption(new Option("--input-format <format>", "kind of file").choices(INPUT_FORMATS))
    .option("--encoding <name>", "such as utf-8, windows-1252 or shift_jis")
    .option("--separator <character>", "one character, or comma, semicolon, tab, bar or none")
    .option("--sheet <name>", "a workbook's sheet, by name or number")
    .option("--header-row <n>", "row where the header starts, or 0 for none", wholeNumber)
    .option("--header-rows <n>", "how many rows the header takes", wholeNumber)
    .optionsGroup("Columns and rows:")
    .option("--text-column <name>", "column of responses; repeatable (default: detected)", repeatable)
    .option("--id-column <name>", "column of ids (default: detected, or the row number)")
    .option("--stance-column <name>", "column of sides, such as pro/con, 1/-1 or yes/no")
    .addOption(new Option("--topic <text>", "the question that was asked").conflicts("topicColumn"))
    .option("--topic-column <name>", "column of topics, each analysed on its own")
    .option("--keep-column <name>", "column to carry into the result; repeatable", repeatable)
    .option(
      "--by <name>",
      "compare each key point's share across this column's groups, or by language; repeatable",
      repeatable,
    )
    .option("--weight-column <name>", "column of survey weights")
    .option("--where <name=value>", "count only the rows with this value; repeatable", repeatable)
    .option("--no-auto-columns", "use id, topic and stance columns only when named")
    .option("--keep-non-answers", 'count "N/A", "no comment" and the like')
    .option("--keep-moderated", "count Polis statements that moderators rejected");
}

/** "-" stands for standard input. */
export function inputPath(file: string | undefined): string {
  if (file === undefined && process.stdin.isTTY) throw new UsageError("Give a file of responses, or pipe them in.");
  return file ?? "-";
}

export function readOptions({ textColumn, by = [], keepColumn = [], ...flags }: InputFlags): ReadOptions {
  return { ...flags, textColumns: textColumn, groupColumns: by, keepColumns: keepColumn };
}

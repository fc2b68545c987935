import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMATS, type Format } from "../report/formats.js";
import type { Strictness } from "../result.js";

/** The flags that `analyze` and `match` share, as commander names them. */
export interface JobFlags {
  keyPoints?: string;
  textColumn?: string[];
  idColumn?: string;
  stanceColumn?: string;
  topic?: string;
  topicColumn?: string;
  keepColumn?: string[];
  by?: string[];
  weightColumn?: string;
  where?: string[];
  sample?: number;
  stance?: "auto";
  autoColumns: boolean;
  keepNonAnswers?: boolean;
  keepModerated?: boolean;
  encoding?: string;
  strictness: Strictness;
  model?: string;
  threads?: number;
  cache: boolean;
  redis?: string;
  format?: Format;
  output?: string;
}

export function positiveInteger(value: string): number {
  if (!/^\d{1,9}$/.test(value) || Number(value) < 1) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(value);
}

const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addJobFlags(command: Command): Command {
  return command
    .argument("[file]", 'CSV, TSV, JSON, JSON Lines or plain text; "-" or none for standard input')
    .optionsGroup("Input:")
    .option("--text-column <name>", "column of responses; repeatable (default: detected)", repeatable)
    .option("--id-column <name>", "column of ids (default: detected, or the row number)")
    .option("--stance-column <name>", "column of sides, such as pro/con, 1/-1 or yes/no")
    .addOption(new Option("--topic <text>", "the question that was asked").conflicts("topicColumn"))
    .option("--topic-column <name>", "column of topics, each analysed on its own")
    .option("--keep-column <name>", "column to carry into the result; repeatable", repeatable)
    .option("--where <name=value>", "count only the rows with this value; repeatable", repeatable)
    .option("--sample <n>", "count a random sample of each topic, and give intervals", positiveInteger)
    .option("--no-auto-columns", "use id, topic and stance columns only when named")
    .option("--keep-non-answers", 'count "N/A", "no comment" and the like')
    .option("--keep-moderated", "count Polis statements that moderators rejected")
    .option("--encoding <name>", "encoding of the responses (default: detected)")
    .optionsGroup("Groups:")
    .option("--by <name>", "compare each key point's share across this column's groups; repeatable", repeatable)
    .option("--weight-column <name>", "column of survey weights")
    .addOption(new Option("--stance <how>", "have a model split a debate by side").choices(["auto"]))
    .optionsGroup("Matching:")
    .addOption(
      new Option("--strictness <level>", "how sure a match must be")
        .choices(["loose", "normal", "strict"])
        .default("normal"),
    )
    .option("--model <name>", "a preset (see `kpa models`), a hub id or a folder (default: standard)")
    .option("--threads <n>", "threads to use (default: every core)", positiveInteger)
    .option("--no-cache", "neither read nor write the cache of vectors and verdicts")
    .option("--redis <url>", "count on the machines that run `kpa worker` with this Redis")
    .optionsGroup("Output:")
    .addOption(new Option("--format <format>", "table, unless -o implies another").choices(FORMATS))
    .option("-o, --output <file>", "write to a file; its extension sets the format");
}

import { type Command, InvalidArgumentError, Option } from "commander";
import type { Strictness } from "../../core/result.js";
import { OUTPUT_FORMATS, type OutputFormat } from "../../report/formats.js";
import { addInputFlags, type InputFlags } from "./input-flags.js";
import { addLlmFlags, type LlmFlags } from "./llm-flags.js";

export interface OutputFlags {
  format?: OutputFormat;
  output?: string;
  publish?: boolean;
  keepNames?: boolean;
}

/** The flags that `analyze` and `match` share, as commander names them. */
export interface JobFlags extends InputFlags, LlmFlags, OutputFlags {
  keyPoints?: string;
  codebook?: string;
  learnFrom?: string;
  sample?: number;
  stance?: "auto";
  strictness?: Strictness;
  verifyAll?: boolean;
  model?: string;
  threads?: number;
  cache: boolean;
  redis?: string;
}

export function positiveInteger(value: string): number {
  if (!/^\d{1,9}$/.test(value) || Number(value) < 1) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(value);
}

export function addJobFlags(command: Command): Command {
  command
    .option("--codebook <file>", "your themes: a table with a label column, an indented list, or an earlier result")
    .option("--learn-from <file>", "responses that a person has coded against the codebook, or a reviewed result");
  addInputFlags(command)
    .optionsGroup("Matching:")
    .option("--sample <n>", "count a random sample of each topic, and give intervals", positiveInteger)
    .option("--verify-all", "check every match, even above 5,000 responses (slower)")
    .addOption(new Option("--stance <how>", "have a model split a debate by side").choices(["auto"]))
    .addOption(
      new Option("--strictness <level>", "how sure a match must be (default: normal)").choices([
        "loose",
        "normal",
        "strict",
      ]),
    )
    .option("--model <name>", "a preset (see `kpa models`), a hub id or a folder (default: standard)")
    .option("--threads <n>", "threads to use (default: every core)", positiveInteger)
    .option("--no-cache", "neither read nor write the cache of vectors and verdicts")
    .option("--redis <url>", "count on the machines that run `kpa worker` with this Redis");
  return addOutputFlags(addLlmFlags(command), "table");
}

export function addOutputFlags(command: Command, usual: OutputFormat): Command {
  return command
    .optionsGroup("Output:")
    .addOption(new Option("--format <format>", `${usual}, unless -o implies another`).choices(OUTPUT_FORMATS))
    .option("-o, --output <file>", "write to a file; its extension sets the format")
    .option("--publish", "for html: keep a few quotes, mask names and contact details, and hide counts under five")
    .option("--keep-names", "with --publish: leave names showing, and load no model");
}

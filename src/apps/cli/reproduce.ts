import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { Argument, type Command, InvalidArgumentError } from "commander";
import { flagOf } from "../../research/papers/parameters.js";
import {
  MODEL_NAMES,
  type ModelName,
  SIZES,
  type Sizes,
  TABLE_NAMES,
  type TableName,
} from "../../research/reproduce/names.js";
import { positiveInteger } from "./flags.js";
import { addLlmServerFlags, type LlmFlags, llmOptions } from "./llm-flags.js";
import { clearStatus, say } from "./stderr.js";

type Sources = Partial<Record<ModelName, string>>;

interface ReproduceFlags extends Sizes, Omit<LlmFlags, "llmRows"> {
  data: string;
  work: string;
  debate?: string;
  charts?: string;
  use?: Sources;
  threads?: number;
}

function addSource(value: string, earlier: Sources = {}): Sources {
  const [, name, source] = /^([^=]*)=(.+)$/.exec(value) ?? [];
  if (MODEL_NAMES.includes(name as ModelName)) return { ...earlier, [name!]: source };
  throw new InvalidArgumentError(`Give NAME=MODEL, where NAME is one of ${MODEL_NAMES.join(", ")}.`);
}

export function addReproduceCommand(program: Command): void {
  const command = program
    .command("reproduce")
    .description("measure the papers' tables again, and print them beside the published figures")
    .addArgument(new Argument("[table...]", "the tables to make, or none for all").choices(TABLE_NAMES))
    .requiredOption("--data <folder>", "the data sets, with ArgKP in its folder argkp")
    .option("--debate <folder>", "your copy of the Debate set")
    .option("--work <folder>", "for scores and trained models; a stopped run resumes from here", "kpa-reproduce")
    .option("--charts <folder>", "where to write the charts (default: the work folder)")
    .option("--use <name=model>", "a hub id or folder for one of the models, such as bleurt; repeatable", addSource)
    .option("--threads <n>", "threads to use (default: every core)", positiveInteger);
  addLlmServerFlags(command.optionsGroup("Language model, to write the paraphrases:")).optionsGroup("Sizes:");
  for (const [name, [size, help]] of Object.entries(SIZES))
    command.option(`${flagOf(name)} <n>`, help, positiveInteger, size);
  command.action(printTables);
}

async function printTables(names: TableName[], flags: ReproduceFlags): Promise<void> {
  const { reproduce } = await import("../../research/reproduce/index.js");
  const { formatTable, LEGEND } = await import("../../research/reproduce/table.js");
  const { writeAtomically } = await import("./output-file.js");
  const { progressReporter } = await import("./progress.js");
  const { trainRecipe } = await import("../../train/train.js");
  const options = { ...flags, ...llmOptions(flags), train: trainRecipe, onProgress: progressReporter(), onReport: say };
  const folder = flags.charts ?? flags.work;
  let opening = `${LEGEND}\n`;
  for await (const table of reproduce(names.length > 0 ? names : TABLE_NAMES, options)) {
    clearStatus();
    process.stdout.write(`${opening}\n${formatTable(table)}`);
    opening = "";
    for (const [name, svg] of Object.entries(table.charts ?? {})) {
      await mkdir(folder, { recursive: true });
      await writeAtomically(join(folder, name), [svg]);
      say(`Wrote ${join(folder, name)}.`);
    }
  }
}

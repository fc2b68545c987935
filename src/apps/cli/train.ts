import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { KpaError, UsageError } from "../../core/errors.js";
import type { PairTrainSettings } from "../../train/own-pairs.js";
import { positiveInteger } from "./flags.js";
import { say } from "./stderr.js";

type TrainFlags = Partial<PairTrainSettings> & { data?: string };

function numeric(value: string): number {
  if (value.trim() === "" || !Number.isFinite(Number(value))) throw new InvalidArgumentError("Give a number.");
  return Number(value);
}

export function addTrainCommand(program: Command): void {
  program
    .command("train")
    .description("tune a model on your own labelled pairs, or run a recipe; with no argument, list the recipes")
    .argument("[source]", "a CSV or TSV file of text, key_point and label; or a recipe's name")
    .option("-o, --output <folder>", "where to write the model; a stopped run resumes from here")
    .option("--data <folder>", "the data sets that a recipe reads")
    .addOption(
      new Option("--role <role>", "the model to tune on your pairs (default: verifier)").choices([
        "verifier",
        "encoder",
      ]),
    )
    .option("--dev <file>", "pairs to score on (default: a fifth of the file)")
    .option("--teacher <model>", "learn this verifier's probabilities instead of labels")
    .optionsGroup("Settings:")
    .option("--base <model>", "a hub id, a model's folder, or an adapter to go on from")
    .option("--loss <name>", "for an encoder: softmax, logistic, margin or cosine")
    .option("--epochs <n>", "passes over the data", positiveInteger)
    .option("--rate <number>", "the peak learning rate", numeric)
    .option("--rank <n>", "the rank of a new adapter", positiveInteger)
    .option("--frozen-blocks <n>", "lowest blocks that a new adapter leaves alone", numeric)
    .option("--batch-tokens <n>", "tokens in a step", positiveInteger)
    .option("--max-tokens <n>", "cut longer texts to this length", positiveInteger)
    .option("--seed <n>", "for the start and the order of examples", numeric)
    .addOption(new Option("--precision <type>", "of the frozen layers (default: int8)").choices(["int8", "fp32"]))
    .option("--threads <n>", "threads to use (default: every core)", positiveInteger)
    .action(train);
}

async function train(source: string | undefined, { data, output, ...flags }: TrainFlags): Promise<void> {
  const { RECIPES } = await import("../../train/recipes/index.js");
  if (source === undefined) {
    for (const [name, { description }] of RECIPES) process.stdout.write(`${name.padEnd(28)}${description}\n`);
    return;
  }
  const isRecipe = RECIPES.has(source);
  if (!isRecipe && source !== "-" && !existsSync(source)) {
    throw new KpaError(`${source} is neither a file nor a recipe. Run kpa train alone to list the recipes.`);
  }
  if (output === undefined) throw new UsageError("Give a folder for the model with -o FOLDER.");
  if (isRecipe && data === undefined)
    throw new UsageError("A recipe needs its data sets. Give their folder with --data.");
  if (isRecipe && (flags.role || flags.dev || flags.teacher)) {
    throw new UsageError("--role, --dev and --teacher are for your own pairs. A recipe sets them itself.");
  }

  const { progressReporter } = await import("./progress.js");
  const stop = new AbortController();
  process.once("SIGINT", () => stop.abort(new KpaError("Stopped. Run the same command again to resume.")));
  const options = { ...flags, output, signal: stop.signal, onProgress: progressReporter(), onReport: say };
  if (isRecipe) await (await import("../../train/train.js")).trainRecipe(source, data!, options);
  else await (await import("../../train/own-pairs.js")).trainPairs(source, options);
  say(isRecipe ? `Wrote ${output}.` : `Wrote ${output}. Use it with --model ${output}.`);
}

import { type Command, InvalidArgumentError, Option } from "commander";
import { positiveInteger } from "./flags.js";
import { addLlmServerFlags } from "./llm-flags.js";

type Actions = typeof import("./evaluate-actions.js");

/** Loaded late, so that other commands start without the metrics. */
const run =
  (name: keyof Actions) =>
  async (...args: unknown[]): Promise<void> =>
    ((await import("./evaluate-actions.js"))[name] as (...args: unknown[]) => Promise<void>)(...args);

function finite(value: string): number {
  if (!/^-?(?:\d*\.)?\d+$/.test(value)) throw new InvalidArgumentError("Give a number, such as 0.9.");
  return Number(value);
}

/** Commander turns a parser's null into "", so the word stays a word. */
const orWord =
  (word: string, parse: (value: string) => number) =>
  (value: string): number | string =>
    value === word ? word : parse(value);

function percentages(value: string): number[] {
  const levels = [...new Set(value.split(",").map(Number))];
  if (levels.every((level) => level > 0 && level <= 100)) return levels.map((level) => level / 100);
  throw new InvalidArgumentError("Give percentages such as 100,75,50.");
}

const withData = (command: Command): Command =>
  command
    .option("--data <folder>", "the folder that holds argkp/")
    .addOption(new Option("--split <name>", "of ArgKP (default: test)").choices(["train", "dev", "test"]))
    .addOption(new Option("--debate <folder>", "the Debate set, instead of ArgKP").conflicts(["data", "split"]))
    .option("--topic <text>", "only this topic");

const withScorers = (command: Command): Command =>
  addLlmServerFlags(command)
    .option("--no-cache", "neither read nor write the cache of the language model's replies")
    .option(
      "--scorer <kind[:model]>",
      "cosine, cls, siamese, cross-encoder, matcher, bleurt, bartscore or llm; repeatable",
      (value: string, earlier: string[] = []) => [...earlier, value],
    )
    .addOption(new Option("--precision <type>", "of the scorers (default: int8)").choices(["int8", "fp32"]))
    .option("--threads <n>", "threads to use (default: every core)", positiveInteger);

const withAssignment = (command: Command): Command =>
  withScorers(command)
    .option(
      "--threshold <number|none>",
      "what a match must score above (default: the scorer's)",
      orWord("none", finite),
    )
    .option(
      "--limit <n|none>",
      "references that one key point can match (default: 1)",
      orWord("none", positiveInteger),
    );

const withReport = (command: Command): Command =>
  command
    .addOption(new Option("--format <format>", "table, unless -o ends in .json").choices(["table", "json"]))
    .option("-o, --output <file>", "write to a file");

const byTopic = () => new Option("--by-topic", "add a table for each topic");
const seed = () => new Option("--seed <n>", "for the draws (default: 1)").argParser(positiveInteger);
const duplicateThreshold = () =>
  new Option("--duplicate-threshold <number>", "what a duplicate must score above (default: the scorer's)").argParser(
    finite,
  );

export function addEvaluateCommand(program: Command): void {
  const evaluate = program
    .command("evaluate")
    .description("score themes against coded rows, or key points against references")
    .addHelpText(
      "after",
      "\nExamples:\n  kpa evaluate result.json --coded my-coding.csv\n  kpa evaluate result.json --data DIR\n\nFor its options: kpa evaluate score --help",
    );

  const score = evaluate.command("score", { isDefault: true }).description("score one or more systems (the default)");
  withReport(withAssignment(withData(score)))
    .argument("[files...]", "results, lists of key points, predictions.p files, or folders of the shared task's files")
    .addOption(
      new Option("--references <file>", "reference key points without labels, instead of ArgKP").conflicts([
        "data",
        "split",
        "debate",
      ]),
    )
    .addOption(
      new Option("--coded <file>", "rows that a person has coded, to score results' themes against").conflicts([
        "data",
        "split",
        "debate",
        "references",
        "topic",
        "scorer",
        "llm",
        "clusters",
        "coherence",
        "top",
        "threshold",
        "limit",
      ]),
    )
    .option("--coherence", "also have a model rate how well each key point reads alone")
    .option("--keep-order", "rank a list as it stands, even if it gives one side after the other")
    .option("--clusters <file>", "also score a table of arg_id and cluster")
    .option(
      "--top <n|all>",
      "key points that count for coverage (default: as many as references)",
      orWord("all", positiveInteger),
    )
    .addOption(duplicateThreshold())
    .addOption(byTopic())
    .action(run("score"));

  withReport(withAssignment(withData(evaluate.command("coverage-sets"))))
    .description("test metrics on pseudo-summaries of known coverage")
    .option("--levels <percentages>", "(default: 100,75,50)", percentages)
    .option("--size <n>", "texts in a set (default: 25, or 75 for Debate)", positiveInteger)
    .option("--draws <n>", "sets for each level and topic (default: 9, or 10 for Debate)", positiveInteger)
    .addOption(seed())
    .option("--sets <file>", "also write the sets, as CSV")
    .action(run("coverageSets"));

  withReport(withAssignment(withData(evaluate.command("assignments"))))
    .description("test a scorer's matches against the labels, pair by pair")
    .addOption(byTopic())
    .action(run("assignments"));

  withReport(withScorers(withData(evaluate.command("duplicates"))))
    .description("test how well a scorer tells duplicates")
    .addOption(new Option("--negatives <source>", "(default: same-topic)").choices(["same-topic", "other-topic"]))
    .option("--per-topic <n>", "pairs of each kind from a topic (default: 500)", positiveInteger)
    .addOption(seed())
    .addOption(
      new Option("--pairs <file>", "your own table of text, key_point and label").conflicts([
        "data",
        "debate",
        "split",
        "topic",
        "negatives",
        "perTopic",
      ]),
    )
    .addOption(duplicateThreshold())
    .option("--normalize", "stretch the scores to run from 0 to 1")
    .action(run("duplicates"));

  withData(evaluate.command("sheets"))
    .description("write blinded sheets for people to rate")
    .argument("<files...>", "results or lists of key points")
    .requiredOption("-o, --output <folder>", "where to write the sheets and their key")
    .option("--judges <n>", "(default: 3)", positiveInteger)
    .option("--per-topic <n>", "key points from each system and topic (default: 5)", positiveInteger)
    .addOption(seed())
    .action(run("sheets"));

  withReport(evaluate.command("ratings"))
    .description("score filled sheets, with Krippendorff's alpha")
    .argument("<key>", "the key.csv that was written with the sheets")
    .argument("<sheets...>", "a file for each judge")
    .addOption(byTopic())
    .action(run("ratings"));

  withScorers(withData(evaluate.command("export")))
    .description("write the shared task's predictions.p, and for a result its key_points.csv")
    .argument("[file]", "a result or a list of key points (default: match against the references)")
    .requiredOption("-o, --output <folder>", "where to write them")
    .action(run("exportTask"));

  withData(evaluate.command("arguments"))
    .description("print the labelled texts as CSV, for kpa analyze")
    .action(run("printArguments"));
}

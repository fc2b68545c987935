#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { UsageError } from "../../core/errors.js";
import { VERSION } from "../../core/version.js";
import { addAnalyzeCommand } from "./analyze.js";
import { addEvaluateCommand } from "./evaluate.js";
import { addInspectCommand } from "./inspect.js";
import { addMatchCommand } from "./match.js";
import { addModelsCommand } from "./models.js";
import { addReportCommand } from "./report.js";
import { addReproduceCommand } from "./reproduce.js";
import { addServeCommand } from "./serve.js";
import { say } from "./stderr.js";
import { addTrainCommand } from "./train.js";
import { addWorkerCommand } from "./worker.js";

const program = new Command("kpa")
  .description("Turn free-text responses into a short list of quoted key points with counts.")
  .version(VERSION)
  .exitOverride()
  .configureOutput({ outputError: say });
addAnalyzeCommand(program);
addMatchCommand(program);
addInspectCommand(program);
addReportCommand(program);
addServeCommand(program);
addModelsCommand(program);
addEvaluateCommand(program);
addReproduceCommand(program);
addTrainCommand(program);
addWorkerCommand(program);

/** Says what went wrong in one line, and gives the exit code. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  say(`error: ${error instanceof Error ? error.message : String(error)}`);
  return error instanceof UsageError ? 2 : 1;
}

// A reader such as `head` may leave early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : report(error)));
// With standard error gone there is nowhere to complain, and the result can still be written.
process.stderr.on("error", () => {});
process.on("uncaughtException", (error) => process.exit(report(error)));

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
}

// What `analyze` and `match` do before and after their work.
import { UsageError } from "../../core/errors.js";
import type { KeyPointInput, ResponseInput } from "../../core/inputs.js";
import type { Result } from "../../core/result.js";
import { readKeyPoints, readResponsesWithTable } from "../../input/index.js";
import { fieldNames } from "../../input/roles.js";
import type { Messages } from "../../input/table.js";
import type { MatchOptions } from "../../pipeline/options.js";
import type { JobFlags } from "./flags.js";
import { inputPath, readOptions } from "./input-flags.js";
import { planOutput, writeResult } from "./output.js";
import { progressReporter } from "./progress.js";
import { clearStatus, say, warn } from "./stderr.js";
import { interruptibleWorkers } from "./worker.js";

export interface Job {
  responses: ResponseInput[];
  options: MatchOptions;
  /** Those of --key-points, if it was given. */
  keyPoints?: KeyPointInput[];
  finish(result: Result): Promise<void>;
}

/** Checks the output and reads the responses, so that a mistake in either shows before a model loads. */
export async function startJob(file: string | undefined, flags: JobFlags): Promise<Job> {
  const path = inputPath(file);
  if (path === "-" && flags.keyPoints === "-") {
    throw new UsageError("The responses and the key points can't both come from standard input.");
  }
  const workers = flags.redis === undefined ? undefined : await interruptibleWorkers(flags.redis);
  const output = planOutput(flags, flags.keyPoints === undefined ? [path] : [path, flags.keyPoints]);
  const { responses, table, roles, ...messages } = await readResponsesWithTable(path, readOptions(flags));
  const input = output.format === "xlsx" ? { table, roles } : undefined;

  const inputWarnings: string[] = [];
  const tell = ({ notes, warnings }: Messages, prefix = ""): void => {
    for (const note of notes) say(prefix + note);
    for (const warning of warnings) {
      warn(prefix + warning);
      inputWarnings.push(prefix + warning);
    }
  };
  tell(messages);
  const given = flags.keyPoints === undefined ? undefined : await readKeyPoints(flags.keyPoints);
  if (given) tell(given, "Key points: ");

  const { strictness, model, threads, keepNonAnswers, stance } = flags;
  const by = flags.by && fieldNames(table, flags.by);
  return {
    responses,
    options: {
      strictness,
      model,
      threads,
      workers,
      cache: flags.cache,
      keepNonAnswers,
      stance,
      by,
      sample: flags.sample,
      onWarning: warn,
      onProgress: progressReporter(),
    },
    keyPoints: given?.keyPoints,
    async finish(result) {
      clearStatus();
      await writeResult({ ...result, warnings: [...inputWarnings, ...result.warnings] }, output, input);
    },
  };
}

// What `analyze` and `match` do before and after their work.
import { UsageError } from "../errors.js";
import { readResponses } from "../input/index.js";
import type { Messages } from "../input/table.js";
import type { MatchOptions, ResponseInput } from "../options.js";
import type { Result } from "../result.js";
import type { JobFlags } from "./flags.js";
import { planOutput, writeResult } from "./output.js";
import { progressReporter } from "./progress.js";
import { clearStatus, say, warn } from "./stderr.js";

export interface Job {
  responses: ResponseInput[];
  options: MatchOptions;
  /** Prints what a reader said, and keeps its warnings for the result. */
  tell(messages: Messages, prefix?: string): void;
  finish(result: Result): Promise<void>;
}

/** Checks the output and reads the responses, so that a mistake in either shows before a model loads. */
export async function startJob(file: string | undefined, flags: JobFlags, otherInputs: string[] = []): Promise<Job> {
  if (file === undefined && process.stdin.isTTY) throw new UsageError("Give a file of responses, or pipe them in.");
  const path = file ?? "-";
  const output = planOutput(flags, [path, ...otherInputs]);
  const { responses, ...messages } = await readResponses(path, {
    textColumns: flags.textColumn,
    idColumn: flags.idColumn,
    stanceColumn: flags.stanceColumn,
    topic: flags.topic,
    topicColumn: flags.topicColumn,
    keepColumns: flags.keepColumn,
    autoColumns: flags.autoColumns,
    keepModerated: flags.keepModerated,
    encoding: flags.encoding,
  });

  const inputWarnings: string[] = [];
  const tell: Job["tell"] = ({ notes, warnings }, prefix = "") => {
    for (const note of notes) say(prefix + note);
    for (const warning of warnings) {
      warn(prefix + warning);
      inputWarnings.push(prefix + warning);
    }
  };
  tell(messages);

  const { strictness, model, threads, keepNonAnswers } = flags;
  return {
    responses,
    options: { strictness, model, threads, keepNonAnswers, onWarning: warn, onProgress: progressReporter() },
    tell,
    async finish(result) {
      clearStatus();
      await writeResult({ ...result, warnings: [...inputWarnings, ...result.warnings] }, output);
    },
  };
}

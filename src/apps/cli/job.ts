// What `analyze` and `match` do before and after their work.
import { UsageError } from "../../core/errors.js";
import type { KeyPointInput, ResponseInput, ThemeInput } from "../../core/inputs.js";
import type { Result } from "../../core/result.js";
import { readCodebook, readCodedRows, readKeyPoints } from "../../input/index.js";
import { readResponsesAndRows } from "../../input/responses.js";
import { fieldNames } from "../../input/roles.js";
import type { Messages } from "../../input/table.js";
import type { MatchOptions } from "../../pipeline/options.js";
import { withFilter } from "../../report/summary.js";
import type { JobFlags } from "./flags.js";
import { inputPath, readOptions } from "./input-flags.js";
import { llmOptions } from "./llm-flags.js";
import { planOutput, prepareOutput, writeResult } from "./output.js";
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
  const paths = {
    responses: path,
    "key points": flags.keyPoints,
    codebook: flags.codebook,
    "coded rows": flags.learnFrom,
  };
  const [piped, alsoPiped] = Object.entries(paths).flatMap(([name, given]) => (given === "-" ? [name] : []));
  if (alsoPiped) throw new UsageError(`The ${piped} and the ${alsoPiped} can't both come from standard input.`);
  if (flags.learnFrom !== undefined && flags.codebook === undefined) {
    throw new UsageError(
      "--learn-from needs --codebook, which lists the codes. A reviewed result can be given to both.",
    );
  }
  const workers = flags.redis === undefined ? undefined : await interruptibleWorkers(flags.redis);
  const output = planOutput(
    flags,
    Object.values(paths).filter((given) => given !== undefined),
  );
  const { responses, table, roles, ...messages } = await readResponsesAndRows(
    path,
    readOptions(flags),
    output.format === "xlsx" ? "all" : "first",
  );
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
  const codebook = flags.codebook === undefined ? undefined : await readCodebook(flags.codebook);
  if (codebook) tell(codebook, "Codebook: ");
  const coded =
    flags.learnFrom === undefined ? undefined : await readCodedRows(flags.learnFrom, { codebook: codebook?.themes });
  if (coded) tell(coded, "Coded rows: ");

  await prepareOutput(output);

  const listed = Object.entries({ ...given?.settings, ...codebook?.settings }).filter(([name]) => !(name in flags));
  for (const [name, value] of listed) say(`Using ${name} ${value}, as the list was counted with it.`);
  const { strictness, model, threads, keepNonAnswers, stance } = { ...flags, ...Object.fromEntries(listed) };
  const by = flags.by && fieldNames(table, flags.by);
  return {
    responses,
    options: {
      codebook: codebook?.themes,
      learnFrom: coded?.rows,
      strictness,
      verifyAll: flags.verifyAll,
      model,
      threads,
      workers,
      cache: flags.cache,
      keepNonAnswers,
      stance,
      by,
      sample: flags.sample,
      ...llmOptions(flags),
      onWarning: warn,
      onProgress: progressReporter(),
    },
    keyPoints: given && withoutHeld(given.keyPoints, codebook?.themes ?? []),
    async finish(result) {
      clearStatus();
      await writeResult(
        { ...withFilter(result, flags.where), warnings: [...inputWarnings, ...result.warnings] },
        output,
        input,
      );
    },
  };
}

/** One result may be given as both the codebook and the key points, and its themes then hold most of them already. */
function withoutHeld(keyPoints: KeyPointInput[], themes: readonly ThemeInput[]): KeyPointInput[] {
  const keyOf = (point: string | KeyPointInput): string =>
    typeof point === "string" ? point : JSON.stringify([point.topic, point.id, point.text]);
  const held = new Set(themes.flatMap((theme) => theme.keyPoints ?? []).map(keyOf));
  return keyPoints.filter((point) => !held.has(keyOf(point)));
}

import { type Command, InvalidArgumentError } from "commander";
import { type LlmOptions, LONGEST_TIMEOUT, USUAL_ROWS } from "../../models/llm/options.js";
import { wholeNumber } from "./input-flags.js";
import { say } from "./stderr.js";

/** The key has no flag, since other users of a machine can read a command line. */
export type LlmFlags = Pick<LlmOptions, "llm" | "llmModel" | "llmRows" | "llmTimeout">;

function seconds(value: string): number {
  if (Number(value) > 0 && Number(value) <= LONGEST_TIMEOUT) return Number(value);
  throw new InvalidArgumentError(`Give a number of seconds, up to ${LONGEST_TIMEOUT}.`);
}

/** For every command that can use a language model. */
export const addLlmServerFlags = (command: Command): Command =>
  command
    .option("--llm <url>", "send text to this OpenAI-compatible server, with any key in KPA_LLM_KEY")
    .option("--llm-model <name>", "the language model's name on that server")
    .option("--llm-timeout <seconds>", "how long to wait for each reply (default: 120)", seconds);

export const addLlmFlags = (command: Command): Command =>
  addLlmServerFlags(command.optionsGroup("Language model (none by default):")).option(
    "--llm-rows <n>",
    `responses that it codes for each topic (default: ${USUAL_ROWS})`,
    wholeNumber,
  );

export const llmOptions = ({ llm, llmModel, llmRows, llmTimeout }: LlmFlags): LlmOptions => ({
  ...{ llm, llmModel, llmRows, llmTimeout },
  onNotice: say,
});

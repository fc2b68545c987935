// How a user names their language model. This is apart from the client, which loads only if they do.

import { FUNCTION, type Kinds, TEXT, whole } from "../../core/arguments.js";
import { KpaError, UsageError } from "../../core/errors.js";

export interface LlmOptions {
  /** An OpenAI-compatible server, such as "http://localhost:8080/v1". Responses are sent to it. Default: none, and nothing is sent. */
  llm?: string;
  /** The model's name on that server. */
  llmModel?: string;
  /** Default: the variable KPA_LLM_KEY. */
  llmKey?: string;
  /** The most responses that it codes for each topic; 0 for none. Default: 100. */
  llmRows?: number;
  /** Seconds to wait for a reply, up to 300. Default: 120, and 30 for the first request, which only tests the address. */
  llmTimeout?: number;
  /** Is told what will be sent where, before anything is, and later how many tokens were used. Default: `onWarning`. */
  onNotice?: (message: string) => void;
}

export const USUAL_ROWS = 100;
/** In seconds. Node's `fetch` waits no longer for a reply to start. */
export const LONGEST_TIMEOUT = 300;
export const TOO_LONG = "its context is too small";

export const LLM_OPTIONS: Kinds<LlmOptions> = {
  llm: TEXT,
  llmModel: TEXT,
  // A wrong value is never quoted, so `addressOf` checks it.
  llmKey: ["a string", () => true],
  llmRows: whole(0),
  llmTimeout: [
    `a number of seconds, up to ${LONGEST_TIMEOUT}`,
    (value) => typeof value === "number" && value > 0 && value <= LONGEST_TIMEOUT,
  ],
  onNotice: FUNCTION,
};

export interface LlmAddress {
  url: URL;
  model: string;
  key: string;
}

/** A step can't use the model, and falls back on the local result. The message is a clause. */
export class LlmFault extends KpaError {
  constructor(
    reason: string,
    readonly unreachable = false,
  ) {
    super(reason);
  }
}

export const isOnThisMachine = ({ hostname }: URL): boolean => /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);

/** Null if no language model was asked for. */
export function addressOf({
  llm,
  llmModel,
  llmRows,
  llmTimeout,
  llmKey = process.env.KPA_LLM_KEY ?? "",
}: LlmOptions): LlmAddress | null {
  if ((llm ?? llmModel ?? llmRows ?? llmTimeout) === undefined) return null;
  if (!llm || !llmModel) throw new UsageError("A language model needs both --llm URL and --llm-model NAME.");
  if (!/^https?:\/\/[^@?#]+$/i.test(llm) || !URL.canParse(llm)) {
    throw new UsageError("--llm must be an address such as http://localhost:8080/v1. Put any key in KPA_LLM_KEY.");
  }
  if (typeof llmKey !== "string" || /[^!-~]/.test(llmKey.trim())) {
    throw new UsageError("The language model's key holds characters that no key has. Set KPA_LLM_KEY again.");
  }
  return { url: new URL(llm), model: llmModel, key: llmKey.trim() };
}

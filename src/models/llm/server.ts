// One exchange with an OpenAI-compatible server. The retries are made here, since the client library waits as long as
// any Retry-After says, can't be stopped meanwhile, and puts no time limit on a reply's body.

import { setTimeout as sleep } from "node:timers/promises";
import OpenAI from "openai";
import { KpaError } from "../../core/errors.js";
import { printable } from "../../core/printable.js";
import { connectionFault, proxiedFetch } from "../http.js";
import { isOnThisMachine, type LlmAddress, LlmFault, TOO_LONG } from "./options.js";

/** Seconds before each retry, unless the server names a time. One that names more than `LONGEST_WAIT` is given up. */
const WAITS = [0.5, 2];
const LONGEST_WAIT = 60;
const OVER_CONTEXT = /context|too (?:long|large)|maximum.{0,40}tokens/i;
/** A server that hangs up was at least there. */
const HUNG_UP = /UND_ERR_SOCKET|ECONNRESET|HEADERS_TIMEOUT|BODY_TIMEOUT/;
/** A key as short as "test" is a placeholder, and may well be a word of a reply. */
const SHORTEST_SECRET = 8;

export interface Exchange {
  messages: { role: "system" | "user"; content: string }[];
  schema: Record<string, unknown>;
  maxTokens: number;
  seed: number;
}

/** What the model said. */
export interface Reply {
  text: string;
  /** Whether it ran out of tokens. */
  isCut: boolean;
  tokens: [prompt: number, completion: number];
}

/** The server declined this request, and may take another. The reason is a clause. */
export interface Refusal {
  refusal: string;
}

/** Throws an LlmFault once the retries are spent, and any other KpaError for a wrong address or key. */
export type Send = (exchange: Exchange, seconds: number, signal?: AbortSignal) => Promise<Reply | Refusal>;

/** A failure that may pass. `wait` is the server's Retry-After, in seconds. */
type Setback = { fault: LlmFault; wait?: number };

export function connectServer({ url, model, key }: LlmAddress): Send {
  const hideKey = (text: string): string => (key ? text.replaceAll(key, "***") : text);
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const wrongAddress = (answer: string): KpaError =>
    new KpaError(
      `There is no language model ${model} at ${url.href} (${answer}). Check --llm, which usually ends in /v1, and --llm-model.`,
    );
  let networkError: unknown;
  const client = new OpenAI({
    ...{ baseURL: url.href, apiKey: "unused", logLevel: "off", maxRetries: 0 },
    // The library's own headers come from OPENAI_ variables that are meant for another server. Responses must not
    // follow a redirect, nor go through an office proxy to a model on this machine.
    fetch: (address, init) =>
      (isOnThisMachine(url) ? fetch : proxiedFetch)(address, { ...init, headers, redirect: "manual" }).catch(
        (error) => {
          networkError = error;
          throw error;
        },
      ),
  });

  function readReply(body: Partial<OpenAI.ChatCompletion> | string | null): Reply | Setback {
    if (typeof body === "string" && /^\s*</.test(body)) throw wrongAddress("it is a web page");
    const { choices, usage } = typeof body === "string" ? ({} as Partial<OpenAI.ChatCompletion>) : (body ?? {});
    const choice = choices?.[0];
    if (!choice?.message) return { fault: new LlmFault("its server's answers were not chat completions") };
    const text = typeof choice.message.content === "string" ? choice.message.content : "";
    const count = (tokens = 0): number => (Number.isSafeInteger(tokens) ? Math.max(0, tokens) : 0);
    return {
      text: key.length < SHORTEST_SECRET ? text : hideKey(text),
      isCut: choice.finish_reason === "length",
      tokens: [count(usage?.prompt_tokens), count(usage?.completion_tokens)],
    };
  }

  function readStatus(status: number, message: string, retryAfter?: string | null): Refusal | Setback {
    const said = printable(hideKey(message)).slice(0, 200).replace(/\.$/, "");
    if (status === 401 || status === 403) {
      const remedy = key ? "Check KPA_LLM_KEY" : "Set KPA_LLM_KEY to its key";
      throw new KpaError(`The language model's server at ${url.host} refused the key (HTTP ${status}). ${remedy}.`);
    }
    if (status < 400 || status === 404 || status === 405 || status === 501) throw wrongAddress(said);
    const isPassing = status === 408 || status === 429;
    if (status === 413 || (!isPassing && OVER_CONTEXT.test(message) && !/deadline|cancel/i.test(message)))
      return { refusal: TOO_LONG };
    if (status < 500 && !isPassing) return { refusal: `its server answered ${said}` };
    const wait = retryAfter ? Number(retryAfter) : Number.NaN;
    return { fault: new LlmFault(`its server answered ${said}`), ...(wait >= 0 && { wait }) };
  }

  async function attempt(
    body: OpenAI.ChatCompletionCreateParamsNonStreaming,
    seconds: number,
    signal?: AbortSignal,
  ): Promise<Reply | Refusal | Setback> {
    const deadline = AbortSignal.timeout(Math.ceil(1000 * seconds));
    networkError = undefined;
    try {
      const options = { signal: signal ? AbortSignal.any([signal, deadline]) : deadline };
      return readReply(await client.chat.completions.create(body, options));
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof KpaError) throw error;
      if (deadline.aborted) return { fault: new LlmFault(`its server did not answer in ${seconds} s`) };
      if (error instanceof OpenAI.APIError && error.status)
        return readStatus(error.status, error.message, error.headers?.get("retry-after"));
      const reason = connectionFault(networkError, url.host)?.reason;
      if (!reason || HUNG_UP.test(reason)) return { fault: new LlmFault("its server's answers broke off") };
      // What follows the semicolon is advice on proxies.
      return {
        fault: new LlmFault(isOnThisMachine(url) && url.protocol === "http:" ? reason.split(";")[0]! : reason, true),
      };
    }
  }

  const withRetries = async (...request: Parameters<typeof attempt>): Promise<Reply | Refusal> => {
    for (let retry = 0; ; retry++) {
      const outcome = await attempt(...request);
      if (!("fault" in outcome)) return outcome;
      const { fault, wait = WAITS[retry] ?? 0 } = outcome;
      if (retry === WAITS.length || wait > LONGEST_WAIT) throw fault;
      await sleep(1000 * wait, undefined, { signal: request[2] }).catch(() => request[2]!.throwIfAborted());
    }
  };

  /** Some servers refuse a schema, and some models a temperature. The instructions describe the reply too. */
  let takesSettings = true;
  return async ({ messages, schema, maxTokens, seed }, seconds, signal) => {
    if (takesSettings) {
      const response_format = { type: "json_schema", json_schema: { name: "reply", strict: true, schema } } as const;
      const settings = { temperature: 0, seed, max_tokens: maxTokens, response_format };
      const outcome = await withRetries({ model, messages, ...settings }, seconds, signal);
      if (!("refusal" in outcome) || outcome.refusal === TOO_LONG) return outcome;
    }
    const outcome = await withRetries({ model, messages }, seconds, signal);
    if (!("refusal" in outcome)) takesSettings = false;
    return outcome;
  };
}

// A user's language model as a scorer of pairs: 1 if it says that the text makes the key point, and 0 if not.

import { KpaError, UsageError } from "../../core/errors.js";
import { openLlm } from "../../models/llm/llm.js";
import { LlmFault } from "../../models/llm/options.js";
import { judgePair } from "../../models/llm/requests.js";
import type { LoadedScorer, ScorerOptions } from "./scorers.js";

/** A metric has no local result to fall back on, so a judge that fails is an error. */
export async function loadJudge(
  model: string | undefined,
  options: ScorerOptions,
): Promise<Omit<LoadedScorer, "name">> {
  const llmModel = model ?? options.llmModel;
  const llm = await openLlm(
    { ...options, llmModel },
    { sent: "each pair of texts that is scored", work: () => "judge" },
  );
  if (!llm) throw new UsageError("The scorer llm needs --llm URL and --llm-model NAME.");
  const failed = (reason: string) =>
    new KpaError(`The judge can't score every pair, since ${reason}. Check its server, or use another model.`);
  const answers = { yes: 0, all: 0 };
  return {
    async score(pairs) {
      const scores: number[] = [];
      for (const { text, keyPoint } of pairs) {
        const answer = await llm.ask(judgePair(text, keyPoint)).catch((error: unknown) => {
          throw error instanceof LlmFault ? failed(error.message) : error;
        });
        if (typeof answer === "string") throw failed(answer);
        scores.push(Number(answer.match));
        answers.yes += Number(answer.match);
        answers.all++;
        options.onProgress?.({
          stage: "verify",
          label: "Asking the language model",
          done: scores.length,
          total: pairs.length,
        });
      }
      return scores;
    },
    ...{ threshold: 0.5, duplicateThreshold: 0.5, models: [{ role: "judge", id: llm.usage.model, revision: null }] },
    async close() {
      // A weak judge gives one answer to nearly everything, which the figures alone don't show.
      llm.tell(`The judge said yes to ${answers.yes} of ${answers.all} pairs.`);
      llm.close();
    },
  };
}

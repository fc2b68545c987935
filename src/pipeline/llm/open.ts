// Opens a user's language model for a run, and says what the run will send it.

import type { Run } from "../../core/result.js";
import { VERSION } from "../../core/version.js";
import { type Llm, openLlm } from "../../models/llm/llm.js";
import { type LlmOptions, USUAL_ROWS } from "../../models/llm/options.js";
import type { Input } from "../prepare.js";
import { DRAFT_SIZES, NAMED_FROM } from "./draft.js";
import { MOST_REWORDED } from "./reword.js";
import { TESTED_ON } from "./teacher.js";

/** Which of the steps a run has. */
interface Steps {
  codes: boolean;
  drafts: boolean;
  rewords: boolean;
}

export function describeSent({ llmRows = USUAL_ROWS }: LlmOptions, { codes, drafts, rewords }: Steps): string {
  const parts = [
    ...(codes ? [`its themes, with up to ${TESTED_ON + llmRows} responses to code`] : []),
    ...(drafts
      ? [`up to ${DRAFT_SIZES[0]} responses a side to draft themes from, and ${NAMED_FROM} a theme to name it`]
      : []),
    ...(rewords ? [`up to ${MOST_REWORDED} quoted key points to reword`] : []),
  ];
  return parts.length === 0
    ? "only a test that holds no data"
    : `each question and, for each: ${parts.join("; ")}. Responses go as they were written, with no id or other column`;
}

/** Null if no language model was asked for. */
export async function openLlmFor(command: Run["command"], { options, topics, warn }: Input): Promise<Llm | null> {
  const { codebook, themes, llmRows, k, strictness, stance, sample, model } = options;
  const rewords = command === "analyze";
  const drafts = rewords && !codebook && themes !== 0;
  const codes = drafts || (codebook !== undefined && llmRows !== 0);
  const settings = [
    VERSION,
    command,
    themes,
    llmRows,
    k,
    strictness,
    stance,
    sample,
    typeof model === "object" ? model.name : model,
  ];
  const llm = await openLlm(options, {
    sent: describeSent(options, { codes, drafts, rewords }),
    work: () => [
      settings,
      topics.map(({ responses, skipped: _, ...lists }) => [
        lists,
        responses.length,
        responses.slice(0, 1000).map(({ text }) => text),
      ]),
    ],
  });
  if (llm && !codes && !rewords)
    warn("The language model has nothing to do: in a match it only codes responses against a codebook.");
  return llm;
}

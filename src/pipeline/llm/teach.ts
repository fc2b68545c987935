// Has a language model code the responses that would teach most, a few at a time, as a person does in the app.

import type { Survey } from "../../assign/survey.js";
import { distinctSample, type FittedThemes } from "../../assign/themes/fit.js";
import type { Example } from "../../assign/themes/teach.js";
import { compare, indexBy } from "../../core/collections.js";
import type { Llm } from "../../models/llm/llm.js";
import { USUAL_ROWS } from "../../models/llm/options.js";
import { isCodable } from "../../models/llm/requests.js";
import { readForCoding } from "../coding.js";
import type { TopicInput } from "../prepare.js";
import type { RunContext } from "../run.js";
import { createTeacher, isPlausible } from "./teacher.js";

const AT_A_TIME = 10;
/** How many responses there are to choose among, besides those that are chosen. */
const CHOSEN_AMONG = 400;

/** A response that a person has coded is never chosen, so their coding stands. */
export async function codeByLlm(
  llm: Llm,
  survey: Survey,
  themes: FittedThemes,
  topic: TopicInput,
  run: RunContext,
): Promise<Example[]> {
  const total = run.options.llmRows ?? USUAL_ROWS;
  if (total === 0) return [];
  const codebook = themes.codes.map((code, place) => ({ ...code, id: code.id ?? `t${place + 1}` }));
  const responses = distinctSample(survey, CHOSEN_AMONG + total).filter(({ text }) => isCodable(text));
  const coding = await readForCoding({ ...topic, codebook, responses }, run);
  const teacher = createTeacher(llm, survey.topic, themes);
  const byId = indexBy(responses, ({ id }) => id);
  const asked = new Set<string>();
  const coded: Example[] = [];
  const report = (done: number): void =>
    run.monitor.onProgress?.({ stage: "train", label: "Coding with the language model", done, total });
  while (asked.size < total) {
    const rows = [...topic.examples, ...coded].map((row) => ({
      ...row,
      codes: row.themes.map((at) => codebook[at]!.id),
    }));
    const next = coding.next(rows, Math.min(AT_A_TIME, total - asked.size), asked);
    if (next.length === 0) break;
    for (const { responseId, codes } of next) {
      report(asked.size);
      asked.add(responseId);
      const response = byId.get(responseId)!;
      const given = await teacher(response);
      const local = [...codebook.keys()].filter((place) => codes.includes(codebook[place]!.id));
      if (given && isPlausible(given, local)) coded.push({ text: response.text, themes: given, byModel: true });
    }
  }
  report(total);
  if (coded.length < asked.size)
    llm.tell(
      `Of the ${asked.size} responses that the language model coded, ${asked.size - coded.length} failed a check and are counted locally.`,
    );
  return coded.sort((a, b) => compare(a.text, b.text));
}

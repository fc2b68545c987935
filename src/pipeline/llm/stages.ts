// The stages that use a user's language model. Without one, each returns what it was given. A step that the model
// fails gives a warning and the local result.

import type { Survey } from "../../assign/survey.js";
import { type FittedThemes, fitThemes } from "../../assign/themes/fit.js";
import type { TopicResult } from "../../core/result.js";
import { quote } from "../../core/validate.js";
import { LlmFault } from "../../models/llm/options.js";
import type { TopicInput } from "../prepare.js";
import type { RunContext } from "../run.js";
import { draftThemes, nameThemes } from "./draft.js";
import { rewordKeyPoints } from "./reword.js";
import { codeByLlm } from "./teach.js";
import { createTeacher, testTeacher } from "./teacher.js";

/** The function that it returns gives null, and warns, if the model fails a step. */
const attemptsFor =
  ({ topic }: Survey, { warn }: RunContext) =>
  <Out>(step: string, work: Promise<Out>): Promise<Out | null> =>
    work.catch((error: unknown) => {
      if (!(error instanceof LlmFault)) throw error;
      const where = topic ? ` for ${quote(topic)}` : "";
      warn(`The language model was not used to ${step}${where}, since ${error.message}. The local result is kept.`);
      return null;
    });

/** If the model passes a test, found themes are drafted afresh or else named. Then they, or a codebook's, are taught. */
export async function themesByLlm(
  survey: Survey,
  local: FittedThemes | null,
  topic: TopicInput,
  run: RunContext,
): Promise<FittedThemes | null> {
  const { llm, options } = run;
  if (!llm || !local || local.codes.length === 0 || (topic.codebook && options.llmRows === 0)) return local;
  const attempt = attemptsFor(survey, run);
  const steps = topic.codebook ? "code responses" : "write themes or code responses";
  if ((await attempt(steps, testTeacher(createTeacher(llm, survey.topic, local), local))) === null) return local;

  const written = topic.codebook
    ? null
    : ((await attempt("draft a codebook", draftThemes(llm, survey, local, options.themes !== undefined))) ??
      (await attempt("name the themes", nameThemes(llm, survey, local))));
  const themes = written ? await fitThemes(survey, written) : local;
  const coded = await attempt("code responses", codeByLlm(llm, survey, themes, topic, run));
  return coded?.length ? fitThemes(survey, themes.codes, [...topic.examples, ...coded]) : themes;
}

/** Gives quoted key points labels. No count changes. */
export async function rewordByLlm(survey: Survey, counted: TopicResult, run: RunContext): Promise<TopicResult> {
  if (!run.llm) return counted;
  const attempt = attemptsFor(survey, run);
  const keyPoints = await attempt("reword key points", rewordKeyPoints(run.llm, survey, counted.keyPoints));
  return keyPoints ? { ...counted, keyPoints } : counted;
}

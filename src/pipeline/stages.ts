// The stages that settle which responses are counted, and against which themes.

import { skipNonAnswers } from "../assign/non-answers.js";
import { readSurvey, type Survey } from "../assign/survey.js";
import { type FittedThemes, fitThemes } from "../assign/themes/fit.js";
import { findThemes } from "../discover/themes/find.js";
import { comparable } from "../text/visible.js";
import type { TopicInput } from "./prepare.js";
import type { RunContext } from "./run.js";
import { addStances } from "./stances.js";

/** A row that a person gave a code is an answer, whatever it says. */
export async function readAnswers(topic: TopicInput, run: RunContext): Promise<Survey> {
  const survey = readSurvey(await addStances(topic, run), run);
  if (run.options.keepNonAnswers) return survey;
  const coded = new Set(topic.examples.flatMap(({ text, themes }) => (themes.length > 0 ? [comparable(text)] : [])));
  return skipNonAnswers(survey, (text) => coded.size > 0 && coded.has(comparable(text)));
}

/** Null if there is no codebook. */
export async function fitCodebook(survey: Survey, { codebook, examples }: TopicInput): Promise<FittedThemes | null> {
  return codebook && fitThemes(survey, codebook, examples);
}

/** Null if none were asked for. */
export async function discoverThemes(
  survey: Survey,
  { options: { themes }, warn }: RunContext,
): Promise<FittedThemes | null> {
  if (themes === 0) return null;
  const found = await findThemes(survey, themes ?? null);
  if (themes !== undefined && found.length < themes && survey.responses.length > 0)
    warn(
      `The responses${survey.topic ? ` to "${survey.topic}"` : ""} hold only ${found.length} distinct themes, not ${themes}.`,
    );
  return fitThemes(survey, found);
}

// Readies a list of themes for counting: how the models read each, and what is learned from the survey and from coded rows.

import { groupBy } from "../../core/collections.js";
import type { Response } from "../../core/result.js";
import { themeCalibrationOf } from "../../models/calibration.js";
import { comparable } from "../../text/visible.js";
import type { SidedText } from "../count-job.js";
import type { Survey } from "../survey.js";
import { type ThemeCode, withoutNetMark } from "./codebook.js";
import { type Reading, readThemes, type ThemeList } from "./read.js";
import { fitThemeModel, type ThemeModel } from "./scores.js";
import { type Example, type Taught, teach } from "./teach.js";

/** The most responses that a survey's own model is fitted on. */
const SAMPLE = 1500;
/** The most responses that reliability is estimated on. */
const ESTIMATED_ON = 500;

/** Themes, with all that is needed to count them. */
export interface FittedThemes extends Partial<Omit<Taught, "model">> {
  codes: readonly ThemeCode[];
  list: ThemeList;
  model: ThemeModel;
  /** What the survey's model was fitted on, in a random order. */
  sample: readonly { response: Response; reading: Reading }[];
  /** The themes that a person gave to a text, if they coded it. */
  codedAs(text: string): readonly number[] | undefined;
  /** The coded rows that are a language model's, and not a person's. */
  modelCoded?: readonly Example[];
}

export function readTexts(survey: Survey, texts: readonly SidedText[], list: ThemeList): Promise<Reading[]> {
  return readThemes(texts, list, survey.reader, survey.monitor);
}

/** The distinct texts among the first of the survey's sample, which is in a random order. */
export function distinctSample({ sample, authorOf }: Survey, size: number): Response[] {
  const byAuthor = [...groupBy(sample, ({ id }) => authorOf(id)).values()].map(([first]) => first!);
  return [...groupBy(byAuthor, ({ text, stance }) => `${stance} ${text}`).values()]
    .slice(0, size)
    .map(([first]) => first!);
}

export async function fitThemes(
  survey: Survey,
  codes: readonly ThemeCode[],
  examples: readonly Example[] = [],
): Promise<FittedThemes> {
  const list = { question: survey.topic, themes: asRead(codes) };
  const responses = distinctSample(survey, SAMPLE);
  const read = await readTexts(survey, responses, list);
  const sample = responses.map((response, row) => ({ response, reading: read[row]! }));
  const calibration = themeCalibrationOf(survey.models);
  const model = fitThemeModel(read, codes.length, calibration, survey.strictness);
  const texts = examples.map(({ text }) => ({ text, stance: null }));
  const readings = await readTexts(survey, texts, list);
  return withExamples(
    { codes, list, model, sample, codedAs: () => undefined },
    examples.map((example, row) => ({ ...example, reading: readings[row]! })),
  );
}

export function withExamples(
  fitted: FittedThemes,
  examples: readonly (Example & { reading: Reading })[],
): FittedThemes {
  if (examples.length === 0) return fitted;
  const byText = new Map(examples.map(({ text, themes }) => [comparable(text), themes]));
  const isRead = (theme: number): boolean => fitted.list.themes[theme]!.wordings.length > 0;
  const learnable = examples.map((example) => ({ ...example, themes: example.themes.filter(isRead) }));
  const uncoded = fitted.sample.flatMap(({ response, reading }) =>
    byText.has(comparable(response.text)) ? [] : [reading],
  );
  return {
    ...fitted,
    ...teach(fitted.model, learnable, uncoded.slice(0, ESTIMATED_ON)),
    codedAs: (text) => byText.get(comparable(text)),
    modelCoded: examples.filter(({ byModel }) => byModel),
  };
}

/** A catch-all matches nothing itself, and nor does a net that is only a heading. */
function asRead(codes: readonly ThemeCode[]): ThemeList["themes"] {
  const children = groupBy(codes, ({ parent }) => parent);
  const namesakes = groupBy(codes, ({ wordings, stance }) => `${stance} ${comparable(wordings[0])}`);
  return codes.map(({ id, wordings, description, examples, stance, parent, catchAll }) => {
    const below = (id !== null && children.get(id)) || [];
    const isHeading = below.length > 0 && !description && examples.length === 0 && !below.some((code) => code.catchAll);
    // "Price" under "Food" and "Price" under "Drinks" are told apart by their nets.
    const isRepeated = namesakes.get(`${stance} ${comparable(wordings[0])}`)!.length > 1;
    const net = isRepeated && parent !== null && codes.find((code) => code.id === parent);
    const read = wordings.map(
      (wording) => (net ? `${withoutNetMark(net.wordings[0])}: ` : "") + withoutNetMark(wording),
    );
    return { wordings: catchAll || isHeading ? [] : read, description, examples, stance };
  });
}

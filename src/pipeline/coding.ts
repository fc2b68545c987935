// Coding by hand, with help. The models read a topic's responses once; after that, learning from each newly coded row
// needs no model, and takes a fraction of a second.

import { readSurvey } from "../assign/survey.js";
import { fitThemes, readTexts, withExamples } from "../assign/themes/fit.js";
import { matchThemes, themeHits } from "../assign/themes/hits.js";
import { chooseToCode } from "../assign/themes/next.js";
import type { Reading } from "../assign/themes/read.js";
import { centred, scoreThemes, untaughtScores } from "../assign/themes/scores.js";
import type { UncountedTheme } from "../assign/themes/tally.js";
import { checkArgument, LIST } from "../core/arguments.js";
import { memoize, topIndices } from "../core/collections.js";
import { KpaError, UsageError } from "../core/errors.js";
import type { CodedRow, ResponseInput, ThemeInput } from "../core/inputs.js";
import type { TopicResult } from "../core/result.js";
import { quote } from "../core/validate.js";
import { dot, normalize } from "../nn/vectors.js";
import { comparable } from "../text/visible.js";
import { prepareCodedRows } from "./coded-rows.js";
import { MATCH_OPTIONS } from "./option-kinds.js";
import type { MatchOptions } from "./options.js";
import { prepareInput, type TopicInput } from "./prepare.js";
import { type RunContext, runTopics } from "./run.js";

/** `coded` is every row that is coded so far. Each must be one of the responses, or was given as `learnFrom`. */
export interface Coding {
  /** Each theme with its own matches, in the codebook's order. `tallyThemes` makes counts of them. */
  count(coded: readonly CodedRow[]): { themes: UncountedTheme[] } & Pick<TopicResult, "reliability">;
  /** The responses that would teach most, each with the ids of the themes that it has now. */
  next(
    coded: readonly CodedRow[],
    count: number,
    exclude?: ReadonlySet<string>,
  ): { responseId: string; codes: string[] }[];
  /** Of the responses `among`, those most like the given ones, nearest first. */
  similar(responseIds: readonly string[], among: readonly string[], count: number): string[];
}

/** Reads the responses of one topic against a codebook. Every one is kept, even a non-answer. */
export async function openCoding(
  responses: readonly (string | ResponseInput)[],
  codebook: readonly (string | ThemeInput)[],
  options: MatchOptions = {},
): Promise<Coding> {
  checkArgument("codebook", codebook, LIST);
  const byHand = { llm: undefined, llmModel: undefined, llmRows: undefined, llmTimeout: undefined };
  const input = prepareInput(responses, options, MATCH_OPTIONS, { codebook, keepNonAnswers: true, ...byHand });
  if (input.topics.length > 1) throw new UsageError("Responses are coded a topic at a time. Give those of one topic.");
  let coding: Coding | undefined;
  await runTopics("match", input, async (topic, run) => {
    coding = await readForCoding(topic, run);
    return { ...topic, denominator: 0, keyPoints: [], unmatched: [] };
  });
  return coding!;
}

/** For a stage of a run. `topic` must have a codebook. */
export async function readForCoding(topic: TopicInput, run: RunContext): Promise<Coding> {
  const survey = readSurvey(topic, run);
  const { responses } = survey;
  const themes = topic.codebook!;
  const untaught = await fitThemes(survey, themes);
  const { list, model } = untaught;
  const readings = await readTexts(survey, responses, list);
  // A coded row has no side, so that it teaches the same here as in a run.
  const sideless = [...(responses.some(({ stance }) => stance) ? responses : []), ...topic.examples];
  const more = await readTexts(
    survey,
    sideless.map(({ text }) => ({ text, stance: null })),
    list,
  );
  const all = [...readings, ...more];
  const byText = new Map([...responses, ...sideless].map(({ text }, index) => [comparable(text), all[index]!]));
  const byId = new Map(responses.map(({ id }, index) => [id, readings[index]!]));
  const baseOf = memoize((reading: Reading) => untaughtScores(reading, model));

  const learn = (coded: readonly CodedRow[]) => {
    const examples = prepareCodedRows(coded, [{ topic: topic.topic, themes }], () => {})[0]!.map((example) => {
      const reading = byText.get(comparable(example.text));
      if (!reading) throw new KpaError(`The coded row ${quote(example.text)} was not read. Give it as learnFrom too.`);
      return { ...example, reading };
    });
    const fitted = withExamples(untaught, examples);
    const hitsOf = (reading: Reading) =>
      themeHits(reading, fitted.model, scoreThemes(reading, fitted.model, baseOf(reading)));
    return { examples, fitted, hitsOf };
  };
  const direction = (id: string) => normalize(centred(byId.get(id)!.vector, model.centre));

  return {
    count(coded) {
      const { fitted, hitsOf } = learn(coded);
      const own = matchThemes(fitted, responses, readings.map(hitsOf));
      return { themes: own, ...(fitted.reliability && { reliability: fitted.reliability }) };
    },
    next(coded, count, exclude) {
      const { examples, fitted, hitsOf } = learn(coded);
      const distinct = new Map(
        survey.sample.filter(({ id }) => !exclude?.has(id)).map((own) => [comparable(own.text), own]),
      );
      const open = [...distinct.values()].filter(({ text }) => !fitted.codedAs(text));
      const chosen = chooseToCode(
        open.map(({ id }) => byId.get(id)!),
        examples.map(({ reading }) => reading),
        fitted.model,
        count,
      );
      return chosen.map((place) => {
        const { id } = open[place]!;
        const hits = hitsOf(byId.get(id)!).filter(([, score]) => score > 0);
        return { responseId: id, codes: hits.map(([theme]) => themes[theme]!.id) };
      });
    },
    similar(responseIds, among, count) {
      const given = responseIds.map(direction);
      const others = among.filter((id) => !responseIds.includes(id));
      const nearness = others.map(direction).map((vector) => given.reduce((sum, own) => sum + dot(own, vector), 0));
      return topIndices(nearness, count).map((place) => others[place]!);
    },
  };
}

// Skips the responses that give no opinion, such as "See attached" and "I couldn't say". A probe on the encoder's
// vectors picks the few sentences that might be such, and the coder reads those.

import { chunks } from "../core/collections.js";
import type { Skipped } from "../core/result.js";
import { CODER_OUTPUTS, NON_ANSWER } from "../models/coder.js";
import { nonAnswerScore } from "../models/non-answers.js";
import { softmax, type Vector } from "../nn/vectors.js";
import { embedAll, sentencesOf } from "./reader.js";
import { readSurvey, type Survey } from "./survey.js";

/** A longer response is kept unread. In characters. */
const LONGEST = 160;
/** The least scores of the probe and of the coder. Losing an opinion is worse than counting a non-answer. */
const LEAST = { probe: 0.15, coder: 0.9 };
const leastFor = ({ nonAnswerScores }: Survey["models"]) => nonAnswerScores ?? LEAST;
const AT_A_TIME = 4000;

/** For each sentence, whether it gives no opinion. */
export async function areNonAnswers(
  sentences: readonly { text: string; vector: Vector }[],
  { models, reader, topic, monitor }: Survey,
): Promise<boolean[]> {
  const suspects = sentences.filter(({ vector }) => nonAnswerScore(models.encoder, vector) >= leastFor(models).probe);
  const tasks = suspects.map(({ text }) => ({ question: topic, text, labels: [NON_ANSWER] }));
  const answers = tasks.length > 0 ? await reader.code(tasks, { signal: monitor.signal }) : null;
  const absent = CODER_OUTPUTS.indexOf("absent");
  const found = new Set(
    suspects.filter((_, index) => answers && 1 - softmax(answers[index]!)[absent]! >= leastFor(models).coder),
  );
  return sentences.map((sentence) => found.has(sentence));
}

/** A response is skipped only if none of its sentences gives an opinion. `keep` holds texts that are never skipped. */
export async function skipNonAnswers(survey: Survey, keep: (text: string) => boolean): Promise<Survey> {
  const { reader, responses, monitor, models } = survey;
  if (!models.coder || !models.encoder.probes) return survey;
  const short = [...new Set(responses.flatMap(({ text }) => (text.length <= LONGEST && !keep(text) ? [text] : [])))];
  const empty = new Set<string>();
  for (const texts of chunks(short, AT_A_TIME)) {
    const split = texts.map(sentencesOf);
    const embedded = (await embedAll(split.flat(), reader, monitor)).values();
    const sentences = split.map((own) => own.map(() => embedded.next().value!));
    const open = [...texts.keys()].filter((index) =>
      sentences[index]!.every(({ vector }) => nonAnswerScore(models.encoder, vector) >= leastFor(models).probe),
    );
    const verdicts = (
      await areNonAnswers(
        open.flatMap((index) => sentences[index]!),
        survey,
      )
    ).values();
    for (const index of open)
      if (!sentences[index]!.map(() => verdicts.next().value).includes(false)) empty.add(texts[index]!);
  }
  if (empty.size === 0) return survey;
  const more = responses
    .filter(({ text }) => empty.has(text))
    .map(
      ({ id, originalId, row, text }): Skipped => ({
        id,
        ...(originalId !== undefined && { originalId }),
        row,
        text,
        reason: "non-answer",
      }),
    );
  const skipped = [...survey.skipped, ...more].sort((a, b) => a.row - b.row);
  return readSurvey(
    { ...survey, responses: responses.filter(({ text }) => !empty.has(text)), skipped },
    survey,
    survey,
  );
}

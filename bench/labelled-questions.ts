// Questions whose responses are labelled with reference key points, and how a list of quoted key points scores on them.

import { readSurvey, type Survey } from "../src/assign/survey.js";
import { groupBy } from "../src/core/collections.js";
import type { Models } from "../src/models/models.js";
import type { LabelledTopic } from "../src/research/datasets/argkp.js";
import { readCodedQuestions } from "../src/research/datasets/coded-questions.js";
import { dataFile } from "../src/research/datasets/files.js";
import { singleCreditCoverage } from "../src/research/metrics/coverage.js";

/** The questions of themes/dev.jsonl. A reference is a key point that two responses make, or three of 200. */
export async function readDevQuestions(data: string): Promise<LabelledTopic[]> {
  return (await readCodedQuestions(dataFile(data, "themes/dev.jsonl"))).map(({ question, themes, responses }) => {
    const made = responses.map(({ codes }) => [...new Set(codes.flatMap(({ keyPoint }) => keyPoint ?? []))]);
    const counts = groupBy(made.flat(), String);
    return {
      topic: question,
      split: "dev",
      texts: responses.flatMap(({ text, nonAnswer }, row) =>
        nonAnswer ? [] : [{ id: `${row}`, text, stance: null, labels: new Map(made[row]!.map((id) => [id, true])) }],
      ),
      references: themes
        .flatMap(({ keyPoints }) => keyPoints.map((keyPoint) => ({ ...keyPoint, stance: null })))
        .filter(({ id }) => (counts.get(id)?.length ?? 0) >= (responses.length < 200 ? 2 : 3)),
    };
  });
}

/** A topic as choosing reads it, at the normal strictness. */
export function toSurvey({ topic, texts }: LabelledTopic, models: Models): Survey {
  const responses = texts.map(({ id, text, stance }, row) => ({ id, text, stance, row, fields: {} }));
  const threshold = models.calibration.thresholds.normal;
  return readSurvey({ topic, responses, skipped: [] }, { models, threshold, monitor: {} });
}

/** A key point is right if the response that it quotes makes a reference that no other key point is credited with. */
export function scoreAutomaticList(topic: LabelledTopic, quoted: readonly string[]) {
  const recall = singleCreditCoverage(topic, quoted, quoted.length);
  const right = recall * topic.references.length;
  return {
    recall,
    precision: right / (quoted.length || 1),
    f1: (2 * right) / (quoted.length + topic.references.length),
  };
}

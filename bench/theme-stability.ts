// On four real questions: how much `--themes 12` covers, and how many of the automatic themes come back when the survey
// is resampled. Key points are left out, so coverage is a lower bound. Usage: tsx bench/theme-stability.ts DATA_FOLDER

import { countTopic } from "../src/assign/count-topic.js";
import { skipNonAnswers } from "../src/assign/non-answers.js";
import { readSurvey, type Survey } from "../src/assign/survey.js";
import { fitThemes } from "../src/assign/themes/fit.js";
import { drawSome, seededRandom } from "../src/core/random.js";
import { findThemes } from "../src/discover/themes/find.js";
import { loadModels, type ResponseInput, readResponses } from "../src/index.js";
import { prepareTopics } from "../src/pipeline/topics.js";
import { dataFile } from "../src/research/datasets/files.js";
import { pairThemes } from "../src/research/metrics/themes.js";

const R_SURVEY = "surveys/google-forms-r-users.tsv";
const QUESTIONS: [file: string, column: string, keep?: (response: ResponseInput) => boolean][] = [
  ["surveys/austin.csv", "text", ({ fields }) => fields?.year === "2016"],
  [R_SURVEY, "What do you like best about using R?"],
  [R_SURVEY, "What do you like least about using R?"],
  ["coded/patient-feedback.csv", "text", ({ topic }) => topic === "What could we do better?"],
];
const RESAMPLE = 0.85;

const models = await loadModels("standard", { cache: true });
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

async function count(survey: Survey, themes: number | null) {
  return countTopic(survey, [], await fitThemes(survey, await findThemes(survey, themes)));
}

for (const [file, column, keep = () => true] of QUESTIONS) {
  const { responses } = await readResponses(dataFile(process.argv[2] ?? ".", file), {
    textColumns: [column],
    keepColumns: file.includes("austin") ? ["year"] : [],
  });
  const [rows] = prepareTopics(responses.filter(keep), {}, () => {});
  const survey = await skipNonAnswers(readSurvey(rows!, { models, threshold: 1, monitor: {} }), () => false);
  const twelve = await count(survey, 12);
  console.log(`${survey.topic ?? file}: ${survey.responses.length} responses`);
  console.log(`  12 themes cover ${percent(1 - twelve.uncoded!.length / survey.responses.length)}`);
  console.log(`  ${twelve.themes!.map(({ label, share }) => `${label} ${percent(share)}`).join(", ")}`);

  const samples = [1, 2].map((seed) =>
    drawSome(survey.responses, Math.round(RESAMPLE * survey.responses.length), seededRandom(seed)),
  );
  const ids = samples.map((sample) => new Set(sample.map(({ id }) => id)));
  const members: Set<string>[][] = [];
  for (const sample of samples) {
    const { themes } = await count(readSurvey({ ...survey, responses: sample }, survey, survey), null);
    const shared = themes!.map(({ matches }) =>
      matches.map(({ responseId }) => responseId).filter((id) => ids.every((own) => own.has(id))),
    );
    members.push(shared.map((own) => new Set(own)));
  }
  const [a = [], b = []] = members;
  // A pair counts if it shares over half of each theme's responses, among those that are in both resamples.
  const partners = pairThemes(a, b).filter(
    ({ theme, code, shared }) => shared > Math.max(a[theme]!.size, b[code]!.size) / 2,
  );
  console.log(
    `  ${percent((2 * partners.length) / (a.length + b.length))} of ${a.length} and ${b.length} have a partner`,
  );
}
await models.close();

// The default method's coverage of ArgKP's reference key points, on the resamples that `kpa reproduce` uses.
// Usage: tsx bench/coverage.ts DATA_FOLDER WORK_FOLDER left-out|test DRAWS PRESET...

import { mean } from "../src/core/collections.js";
import { bootstrap } from "../src/core/statistics.js";
import { findKeyPoints } from "../src/discover/key-points/find.js";
import { loadModels } from "../src/index.js";
import { readArgKp, readLeftOutTopics } from "../src/research/datasets/argkp.js";
import { singleCreditCoverage } from "../src/research/metrics/coverage.js";
import { drawNumbers, meanScores, resample, type Scores, scoreList } from "../src/research/reproduce/resample.js";
import { toSurvey } from "./labelled-questions.js";

const [data = ".", work = ".", split, draws, ...presets] = process.argv.slice(2);
const topics = split === "test" ? await readArgKp(data, "test") : await readLeftOutTopics(data);

for (const preset of presets) {
  const model = await loadModels(preset, { cache: work, threads: 1 });
  const byDraw: (Scores & { single: number })[][] = [];
  for (const draw of drawNumbers(Number(draws))) {
    const scores = [];
    for (const topic of topics) {
      const request = { given: [], k: topic.references.length, scorer: model.scorer, warn: console.warn };
      const drafts = await findKeyPoints(toSurvey(resample(topic, draw), model), request);
      const chosen = drafts.map(({ wordings: [text], source }) => ({ text, responseId: source!.responseId }));
      const single = singleCreditCoverage(
        topic,
        chosen.map(({ responseId }) => responseId),
      );
      scores.push({ ...scoreList(topic, chosen), single });
    }
    byDraw.push(scores);
    const { coverage, redundancy, words } = meanScores(byDraw.flat());
    const { low, high } = bootstrap(byDraw, (drawn) => meanScores(drawn.flat()).coverage);
    console.log(
      `${preset}, ${draw} draws: coverage ${coverage.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)}), one credit each ${mean(byDraw.flat().map(({ single }) => single)).toFixed(3)}, redundancy ${(100 * redundancy).toFixed(1)}%, ${words.toFixed(1)} words`,
    );
  }
  await model.close();
}

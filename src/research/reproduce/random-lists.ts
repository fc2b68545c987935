import { mean } from "../../core/collections.js";
import { drawSome, seededRandom } from "../../core/random.js";
import type { Estimate } from "../../core/statistics.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import { type Convention, referenceCount } from "../metrics/coverage.js";
import { inTextOrder, type Quotation, whole } from "../papers/quotations.js";
import { spread } from "./intervals.js";
import { drawNumbers, meanScores, type Scores, scoreList } from "./resample.js";

const DRAWS = 1000;

export interface RandomBaseline {
  /** For each draw, a list for each topic. */
  lists: Quotation[][][];
  byTopic: Scores[];
  coverage: Estimate;
}

/** What k whole arguments drawn at random score on whole topics, over many draws. */
export function randomBaseline(topics: readonly LabelledTopic[], convention: Convention): RandomBaseline {
  const random = seededRandom(1);
  const pools = topics.map((topic) => ({
    all: inTextOrder(topic.texts).flatMap(whole),
    k: referenceCount(topic, convention),
  }));
  const lists = drawNumbers(DRAWS).map(() => pools.map(({ all, k }) => drawSome(all, k, random)));
  const scores = lists.map((draw) => draw.map((list, i) => scoreList(topics[i]!, list, convention)));
  return {
    lists,
    byTopic: topics.map((_, i) => meanScores(scores.map((draw) => draw[i]!))),
    coverage: spread(scores.map((draw) => mean(draw.map(({ coverage }) => coverage)))),
  };
}

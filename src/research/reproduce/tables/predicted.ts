// The thesis's table 5.5: what metrics that need no labels make of real outputs.

import { mean } from "../../../core/collections.js";
import { inTurn } from "../../evaluate/measures.js";
import { sideGroups } from "../../metrics/groups.js";
import { predictedCoverage, predictedRedundancy } from "../../metrics/predicted-coverage.js";
import { cosineScorer } from "../../metrics/similarity.js";
import { softScores } from "../../metrics/soft.js";
import { textOf } from "../../papers/quotations.js";
import { type Context, comparedSystems, selector, softScorer, testTopics } from "../context.js";
import { bertName, LORA, noBleurt, selectorNote } from "../notes.js";
import { meanScores, scoreList } from "../resample.js";
import { beside, percent, type Table } from "../table.js";
import { listsOf } from "./summaries.js";

const PUBLISHED: Record<string, [coverage: number, bleurt?: number, bart?: number]> = {
  SMM: [0.3575, 0.4901, 0.5794],
  SSF: [0.3989, 0.5284, 0.6081],
  Alshomary: [0.307, 0.5458, 0.6304],
  "Bar-Haim": [0.2353],
};

export async function predicted(context: Context): Promise<Table[]> {
  const { models } = context;
  const topics = await testTopics(context);
  const cosine = cosineScorer(models.encoder("thesis-encoder"));
  const systems = { ...comparedSystems(context), "Random, one draw": selector(context, "random") };
  const rows = await inTurn(Object.entries(systems), async ([name, select]) => {
    const lists = await listsOf(topics, select, "with-other");
    const coverage = await inTurn([...topics.entries()], ([i, { references }]) =>
      predictedCoverage(
        lists[i]!.map(textOf),
        references.map(textOf),
        models.crossEncoder("thesis-cross-encoder").score,
        { threshold: 0.9 },
      ),
    );
    const redundancy = await inTurn(lists, (list) => predictedRedundancy(list.map(textOf), cosine));
    const groups = topics.flatMap(({ references }, i) => sideGroups(lists[i]!, references));
    const soft = (model: "bleurt" | "bartscore") => {
      const scorer = softScorer(context, model);
      return softScores(groups, scorer.score, scorer.soft);
    };
    const bleurt = models.given("bleurt") ? await soft("bleurt") : null;
    const bart = await soft("bartscore");
    const published = PUBLISHED[name];
    return [
      name,
      percent(meanScores(lists.map((list, i) => scoreList(topics[i]!, list, "with-other"))).coverage),
      beside(published?.[0], mean(coverage), percent),
      percent(mean(redundancy)),
      beside(published?.[1], bleurt?.f1 ?? null, percent),
      beside(published?.[2], bart.f1, percent),
      percent((await softScores(groups, cosine)).f1),
    ];
  });
  return [
    {
      title: "`predicted`: real outputs scored without labels, in percent (thesis, table 5.5)",
      header: [
        "Method",
        "Coverage by labels",
        `Coverage by ${bertName(context)}`,
        "Redundancy by cosine",
        "Soft F1, BLEURT",
        "Soft F1, BARTScore",
        "Soft F1, cosine",
      ],
      rows,
      notes: [
        "The lists are those of `summaries`. Soft F1 is within topic and stance. As in the code of Li et al., recall reads each pair the other way round, and BARTScore is rescaled.",
        ...noBleurt(context),
        selectorNote(context),
        LORA,
      ],
    },
  ];
}

// The thesis's tables 5.6 and 5.7, on the Debate set of Hasan and Ng, which a user must bring.

import { readDebate } from "../../datasets/debate.js";
import { coverageSets } from "../../metrics/coverage-sets.js";
import { type Context, comparedSystems } from "../context.js";
import { noBleurt, POOLED, selectorNote } from "../notes.js";
import type { Table } from "../table.js";
import { modelMetric, rougeMetrics, SET_HEADER, setRows } from "./coverage-sets.js";
import { type Published, SUMMARY_HEADER, type System, summaryRows } from "./summaries.js";

const PUBLISHED: Record<string, Published> = {
  SMM: { coverage: 0.7238, redundancy: 0.0142, rouge: [0.06, 0.005, 0.052] },
  SSF: { coverage: 0.5798, redundancy: 0.0186, rouge: [0.079, 0.007, 0.069] },
  Alshomary: { coverage: 0.6488, redundancy: 0.0168, rouge: [0.068, 0.003, 0.062] },
  "Bar-Haim": { coverage: 0.5641, redundancy: 0.0174, rouge: [0.084, 0.015, 0.08] },
};

const CLUSTERS = "On this set the thesis's code makes a cluster for each reference, and so do SMM and SSF here.";

const NO_DATA =
  "The Debate set may not be passed on without its authors' permission. Give your copy with `--debate FOLDER`.";

export async function debate(context: Context): Promise<Table[]> {
  const topics = context.debate === undefined ? [] : await readDebate(context.debate);
  const systems = (["SMM", "SSF", "Alshomary", "Bar-Haim"] as const).map(
    (name): System => ({
      name,
      select:
        topics.length > 0 ? (topic, k, draw) => comparedSystems(context, { clusters: k })[name](topic, k, draw) : null,
      published: PUBLISHED[name]!,
    }),
  );
  const metrics = [
    modelMetric(context, "thesis-cross-encoder", { threshold: 0.5 }, [82.08, 76.67, 70.42]),
    modelMetric(context, "bleurt", {}, [91.67, 90.63, 89.58]),
    modelMetric(context, "bartscore", {}, [92.71, 91.67, 94.79]),
    ...rougeMetrics([
      [6.4, 6.6, 6.4],
      [0.5, 0.6, 0.6],
      [5.6, 5.7, 5.6],
    ]),
  ];
  return [
    {
      title: "`debate`: plain coverage of the Debate set (thesis, table 5.6)",
      header: SUMMARY_HEADER,
      rows: await summaryRows(topics, systems, "plain"),
      notes: topics.length > 0 ? [CLUSTERS, POOLED, selectorNote(context)] : [NO_DATA],
    },
    {
      title: "`debate`: metrics on sets of 75 arguments, ten draws, in percent (thesis, table 5.7)",
      header: SET_HEADER,
      rows: await setRows(coverageSets(topics, { size: 75, draws: 10 }), metrics),
      notes: topics.length > 0 ? noBleurt(context) : [NO_DATA],
    },
  ];
}

// Other systems' files: our metrics must give the values that their own scorers gave.

import { readPredictions } from "../../datasets/shared-task.js";
import { inTurn } from "../../evaluate/measures.js";
import { meanAveragePrecision } from "../../metrics/map.js";
import { type Context, testTopics } from "../context.js";
import { optionalFile, readAuthorsOutput, rougeOf } from "../outputs.js";
import { beside, decimals, type Table } from "../table.js";

export async function checks(context: Context): Promise<Table[]> {
  const topics = await testTopics(context);
  const tfidf = optionalFile(
    context,
    "reference/tfidf-test-predictions.json",
    "a TF-IDF matcher's scores for the test split",
  );
  const map = tfidf.path === null ? null : meanAveragePrecision(topics, await readPredictions(tfidf.path));
  const { select, notes } = await readAuthorsOutput(context);
  const rouge = select && rougeOf(topics, await inTurn(topics, (topic) => select(topic, Infinity, 0)));
  const values: [string, string, number, number | undefined][] = [
    ["TF-IDF", "mAP, first scorer, strict", 0.74114, map?.first.strict],
    ["TF-IDF", "mAP, first scorer, relaxed", 0.812081, map?.first.relaxed],
    ["TF-IDF", "mAP, final scorer, strict", 0.421671, map?.final.strict],
    ["TF-IDF", "mAP, final scorer, relaxed", 0.559053, map?.final.relaxed],
    ["Alshomary et al.", "ROUGE-1", 0.204207, rouge?.[0]],
    ["Alshomary et al.", "ROUGE-2", 0.038007, rouge?.[1]],
    ["Alshomary et al.", "ROUGE-L", 0.184965, rouge?.[2]],
  ];
  return [
    {
      title: "`checks`: our metrics against the shared task's scorers and `rouge_score`",
      header: ["Output of", "Metric", "Value"],
      rows: values.map(([system, metric, theirs, ours]) => [system, metric, beside(theirs, ours ?? null, decimals(6))]),
      notes: [...tfidf.notes, ...notes],
    },
  ];
}

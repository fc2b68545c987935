// A real survey, on which IBM published what its service found.

import { compare } from "../../../core/collections.js";
import { drawSome, seededRandom } from "../../../core/random.js";
import { wilson } from "../../../core/statistics.js";
import { readRows } from "../../datasets/files.js";
import type { Context } from "../context.js";
import { optionalFile } from "../outputs.js";
import { beside, decimals, interval, percent, type Table } from "../table.js";

const SAMPLE = 1000;

async function measure({ analyze }: Context, path: string) {
  const rows = (await readRows(path, ["year", "text"])).filter(({ cells }) => cells.year === "2016");
  const texts = rows.map(({ cells }) => cells.text).sort(compare);
  const [topic] = (await analyze(drawSome(texts, SAMPLE, seededRandom(1)))).topics;
  if (!topic?.denominator) return null;
  return {
    keyPoints: topic.keyPoints.length,
    matched: wilson(1 - topic.unmatched.length / topic.denominator, topic.denominator),
  };
}

export async function austin(context: Context): Promise<Table[]> {
  const { path, notes } = optionalFile(
    context,
    "surveys/austin.csv",
    "the survey in github.com/IBM/debater-eap-tutorial",
  );
  const ours = path === null ? null : await measure(context, path);
  return [
    {
      title: "`austin`: IBM's service against kpa's default method, on 1,000 of Austin's 2016 answers",
      header: ["Key points", "Answers matched, %", "Interval"],
      rows: [
        [
          beside(48, ours?.keyPoints ?? null, decimals(0)),
          beside(0.651, ours?.matched.value ?? null, percent),
          ours ? interval(ours.matched, percent) : "",
        ],
      ],
      notes: [
        "The two random samples differ, and neither system's matches are checked against labels here. Without its split by stance, IBM's service matched 73.6%.",
        ...notes,
      ],
    },
  ];
}

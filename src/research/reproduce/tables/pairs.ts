// The thesis's tables 4.8 and 5.3: how often the coverage metric's model is right about a labelled pair.

import { seededRandom } from "../../../core/random.js";
import { bootstrap } from "../../../core/statistics.js";
import { inTurn } from "../../evaluate/measures.js";
import { binaryScores, type Judged } from "../../metrics/binary.js";
import { accuracy } from "../../metrics/duplicates.js";
import { type Assignment, judgeAssignments } from "../../metrics/predicted-coverage.js";
import { type Context, testTopics } from "../context.js";
import { LORA, rowName } from "../notes.js";
import { beside, interval, percent, type Table } from "../table.js";
import { describe } from "./coverage-sets.js";

const MODELS: [string, "thesis-cross-encoder" | "roberta" | "verifier", Assignment, number?][] = [
  ["BERT", "thesis-cross-encoder", { threshold: 0.9 }, 0.9001],
  ["BERT", "thesis-cross-encoder", { threshold: 0.5 }, 0.7772],
  ["RoBERTa", "roberta", { threshold: 0.9 }, 0.8225],
  ["RoBERTa", "roberta", { threshold: 0.5 }, 0.8026],
  ["kpa's verifier", "verifier", { threshold: 0.5 }],
];

function cells(name: string, judged: Judged[], published?: number): string[] {
  const right = bootstrap(judged, (some) => accuracy(some, 0.5));
  const { precision, recall, f1 } = binaryScores(judged, 0.5);
  return [
    name,
    beside(published, right.value, percent),
    interval(right, percent),
    ...[precision, recall, f1].map(percent),
  ];
}

export async function pairs(context: Context): Promise<Table[]> {
  const topics = await testTopics(context);
  const rows = await inTurn(MODELS, async ([name, model, assignment, published]) => {
    const judged = await judgeAssignments(topics, context.models.crossEncoder(model).score, assignment);
    return cells(`${rowName(context, model, name)}, ${describe(assignment)}`, judged, published);
  });
  const random = seededRandom(1);
  const guessed = await judgeAssignments(topics, async (asked) => asked.map(random));
  return [
    {
      title: "`pairs`: labelled pairs of the test topics, in percent (thesis, tables 4.8 and 5.3)",
      header: ["Model", "Accuracy", "Interval", "Precision", "Recall", "F1"],
      rows: [
        ...rows,
        cells("Random, best 1", guessed),
        cells(
          'Always "no"',
          guessed.map((pair) => ({ ...pair, score: 0 })),
        ),
      ],
      notes: [`Intervals resample the ${guessed.length.toLocaleString("en")} pairs.`, LORA],
    },
  ];
}

// How the counts of a large survey, where students settle the clear cases, agree with those of --verify-all.
// Usage: tsx bench/student.ts FILE COLUMN [PRESET]
// The whole column is one survey. Answers are kept in the cache, so only the first run is slow.

import { sum } from "../src/core/collections.js";
import type { TopicResult } from "../src/core/result.js";
import { analyze, loadModels, readResponses } from "../src/index.js";

const [file, column, preset] = process.argv.slice(2);
if (file === undefined || column === undefined) throw new Error("Usage: tsx bench/student.ts FILE COLUMN [PRESET]");

const { responses } = await readResponses(file, { textColumns: [column], autoColumns: false });
const model = await loadModels(preset, { cache: true });
const [full] = (await analyze(responses, { model, verifyAll: true })).topics;
const [quick] = (await analyze(responses, { model })).topics;
await model.close();

interface Counted {
  name: string;
  share: number;
  matches: readonly { responseId: string; sentiment?: string }[];
}

function compare(title: string, linesOf: (topic: TopicResult) => Counted[]): void {
  const ours = new Map(linesOf(quick!).map((line) => [line.name, line]));
  const lines = linesOf(full!).map(({ name, share, matches }) => {
    const own = ours.get(name)!;
    const sentiments = new Map(matches.map(({ responseId, sentiment }) => [responseId, sentiment]));
    const shared = own.matches.filter(({ responseId }) => sentiments.has(responseId));
    return {
      both: shared.length,
      either: matches.length + own.matches.length,
      alike: shared.filter(({ responseId, sentiment }) => sentiments.get(responseId) === sentiment).length,
      moved: Math.abs(own.share - share),
    };
  });
  const total = (key: keyof (typeof lines)[number]): number => sum(lines.map((line) => line[key]));
  const moved = 100 * Math.max(...lines.map((line) => line.moved));
  const least = Math.min(...lines.map(({ both, either }) => (either > 0 ? (2 * both) / either : 1)));
  console.log(
    `${lines.length} ${title}: F1 ${((2 * total("both")) / total("either")).toFixed(3)}, lowest ${least.toFixed(3)}; ` +
      `a share moves by at most ${moved.toFixed(2)} points` +
      (title === "themes" ? `; same sentiment ${(total("alike") / total("both")).toFixed(3)}` : ""),
  );
}

console.log(`${quick!.denominator} responses. The students' own estimates:`, JSON.stringify(quick!.students));
compare("key points", ({ keyPoints }) => keyPoints.map((point) => ({ ...point, name: point.text })));
compare("themes", ({ themes = [] }) => themes.map((theme) => ({ ...theme, name: theme.label })));

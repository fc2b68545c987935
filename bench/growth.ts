// How a whole run's time and memory grow with the input, and whether a rare point still appears.
// Usage: npm run build && tsx bench/growth.ts PRESET SIZE...

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { positiveInteger } from "../src/apps/cli/flags.js";
import { formatCount } from "../src/core/printable.js";
import { formatShare } from "../src/report/summary.js";
import { madeSurvey } from "./made-survey.js";
import { inScratchFolder, MACHINE, measureKpa } from "./whole-process.js";

const [preset, ...sizes] = process.argv.slice(2);
if (preset === undefined || sizes.length === 0) throw new Error("Usage: tsx bench/growth.ts PRESET SIZE...");

console.log(`${MACHINE}; ${preset}`);
for (const size of sizes.map(positiveInteger)) {
  const { texts, planted } = madeSurvey(size);
  const holders = texts.filter((text) => planted.test(text)).length;
  const { seconds, megabytes, matched, keyPoints } = await inScratchFolder((folder) => {
    const file = join(folder, "survey.csv");
    writeFileSync(file, stringify([["text"], ...texts.map((text) => [text])]));
    return measureKpa(file, "text", preset);
  });
  const found = keyPoints.filter(({ text }) => planted.test(text)).map(({ text, count }) => `"${text}" with ${count}`);
  console.log(
    `${formatCount(size)} responses: ${seconds.toFixed(1)} s, ${((1e6 * seconds) / size).toFixed(0)} µs a response, ` +
      `${megabytes.toFixed(0)} MB, ${keyPoints.length} key points, ${formatShare(matched)} matched; ` +
      `planted in ${holders}, ${found.length > 0 ? `found as ${found.join(" and ")}` : "not found"}`,
  );
}

// How a whole run's time and memory grow with the input, and whether a rare point still appears.
// Usage: npm run build && tsx bench/growth.ts PRESET SIZE... [--released FOLDER]
// FOLDER is a built checkout of an earlier version, which is run on the first size too.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { stringify } from "csv-stringify/sync";
import { positiveInteger } from "../src/apps/cli/flags.js";
import { formatCount } from "../src/core/printable.js";
import { formatShare } from "../src/report/summary.js";
import { madeSurvey } from "./made-survey.js";
import { inScratchFolder, MACHINE, measureKpa } from "./whole-process.js";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { released: { type: "string" } } });
const [preset, ...sizes] = positionals;
if (preset === undefined || sizes.length === 0) throw new Error("Usage: tsx bench/growth.ts PRESET SIZE...");

console.log(`${MACHINE}; ${preset}`);
const [first, ...rest] = sizes.map(positiveInteger);
const seconds = await run(first!, preset);
if (values.released) {
  console.log(values.released);
  console.log(`This version is ${((await run(first!, preset, values.released)) / seconds).toFixed(2)} times as fast.`);
}
for (const size of rest) await run(size, preset);

async function run(size: number, model: string, checkout?: string): Promise<number> {
  const { texts, planted } = madeSurvey(size);
  const holders = texts.filter((text) => planted.test(text)).length;
  const { seconds, megabytes, matched, keyPoints } = await inScratchFolder((folder) => {
    const file = join(folder, "survey.csv");
    writeFileSync(file, stringify([["text"], ...texts.map((text) => [text])]));
    return measureKpa(file, "text", model, checkout);
  });
  const found = keyPoints.filter(({ text }) => planted.test(text)).map(({ text, count }) => `"${text}" with ${count}`);
  console.log(
    `${formatCount(size)} responses: ${seconds.toFixed(1)} s, ${((1e6 * seconds) / size).toFixed(0)} µs a response, ` +
      `${megabytes.toFixed(0)} MB, ${keyPoints.length} key points, ${formatShare(matched)} matched; ` +
      `planted in ${holders}, ${found.length > 0 ? `found as ${found.join(" and ")}` : "not found"}`,
  );
  return seconds;
}

// Whether a CSV near the size limit is inspected within 2 GB, and in ten times the time of a tenth of it.
// Usage: tsx bench/large-file.ts

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inspectResponses } from "../src/input/inspect.js";
import { readSource } from "../src/input/source.js";

interface Cost {
  rows: number;
  counted: number;
  seconds: number;
  megabytes: number;
}

const [MAX_MEGABYTES, MAX_RATIO] = [2000, 12];
const DISTRICTS = ["North", "South", "Harbour", "Old town"];

const row = (id: number): string =>
  `${id},2024-05-01 10:00:00,${DISTRICTS[id % 4]},${18 + (id % 60)},"Bus ${id} is late, and it’s ""full"" by the time that it reaches the stop at the end of our road."\n`;

function write(path: string, megabytes: number): void {
  appendFileSync(path, "id,date,district,age,comment\n");
  for (let [id, size] = [1e6, 0]; size < megabytes * 1e6; id += 1000) {
    const rows = Buffer.from(Array.from({ length: 1000 }, (_, at) => row(id + at)).join(""));
    appendFileSync(path, rows);
    size += rows.length;
  }
}

async function inspect(path: string): Promise<Cost> {
  const start = process.cpuUsage();
  const { rows, questions } = await readSource(path, (bytes) => inspectResponses(bytes, { fileName: path }));
  const { user, system } = process.cpuUsage(start);
  const megabytes = process.resourceUsage().maxRSS / 1000;
  return { rows, counted: questions[0]?.responses ?? 0, seconds: (user + system) / 1e6, megabytes };
}

/** In a process of its own, with the heap that Node gives itself on a machine of 2 GB. */
function measure(folder: string, megabytes: number): Cost {
  const path = join(folder, `${megabytes}.csv`);
  write(path, megabytes);
  const args = ["--max-old-space-size=1024", ...process.execArgv, fileURLToPath(import.meta.url), path];
  const cost: Cost = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  console.log(
    `${megabytes} MB: ${cost.counted} of ${cost.rows} rows, ${cost.seconds.toFixed(1)} s, ${cost.megabytes.toFixed(0)} MB at most`,
  );
  return cost;
}

const [, , given] = process.argv;
if (given) console.log(JSON.stringify(await inspect(given)));
else {
  const folder = mkdtempSync(join(tmpdir(), "kpa-large-"));
  try {
    const [small, large] = [measure(folder, 45), measure(folder, 450)];
    const ratio = large.seconds / small.seconds;
    console.log(`Ten times the rows take ${ratio.toFixed(1)} times the processor time.`);
    if (ratio > MAX_RATIO || large.megabytes > MAX_MEGABYTES || large.counted !== large.rows) process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

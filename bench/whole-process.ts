// A program's time and peak memory from start to exit. GNU time measures the memory, because a process that Node
// starts would report Node's own as its peak if that were higher.

import { spawnSync } from "node:child_process";
import { createReadStream, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { KeyPoint } from "../src/core/result.js";

const GNU_TIME = process.platform === "darwin" ? "gtime" : "time";

export const MACHINE = `${availableParallelism()} cores of ${cpus()[0]?.model}`;

export interface Cost {
  seconds: number;
  /** Peak resident memory, in units of 2^20 bytes. */
  megabytes: number;
}

export async function inScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "kpa-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function measure(command: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<Cost & { stdout: string }> {
  return inScratchFolder(async (folder) => {
    const memory = join(folder, "memory");
    const start = performance.now();
    const { error, status, stdout, stderr } = spawnSync(GNU_TIME, ["-f", "%M", "-o", memory, ...command], {
      encoding: "utf8",
      env: { ...process.env, ...env },
      maxBuffer: 2 ** 26,
    });
    const seconds = (performance.now() - start) / 1000;
    if (error)
      throw new Error(`Could not run GNU time as "${GNU_TIME}": ${error.message}. Check that it is installed.`);
    if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
    return { seconds, megabytes: Number(readFileSync(memory, "utf8")) / 1024, stdout };
  });
}

export interface Analysis extends Cost {
  /** The share of responses that matched a key point. */
  matched: number;
  keyPoints: Omit<KeyPoint, "matches">[];
}

/** Runs the built command line with an empty cache. `checkout` is the folder of another version, built too. */
export function measureKpa(file: string, column: string, preset: string, checkout = "."): Promise<Analysis> {
  return inScratchFolder(async (folder) => {
    const [cache, output] = [join(folder, "cache"), join(folder, "result.jsonl")];
    mkdirSync(cache);
    const { bin } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")) as { bin: { kpa: string } };
    const flags = ["--text-column", column, "--no-auto-columns", "--model", preset, "-o", output];
    const { seconds, megabytes } = await measure(
      [process.execPath, join(checkout, bin.kpa), "analyze", file, ...flags],
      {
        KPA_CACHE_DIR: cache,
      },
    );
    const keyPoints: Analysis["keyPoints"] = [];
    let [responses, unmatched] = [0, 0];
    for await (const line of createInterface({ input: createReadStream(output) })) {
      const record = JSON.parse(line) as { type: string } & Analysis["keyPoints"][number];
      if (record.type === "response") responses++;
      if (record.type === "unmatched") unmatched++;
      if (record.type === "keyPoint") keyPoints.push(record);
    }
    return { seconds, megabytes, matched: 1 - unmatched / responses, keyPoints };
  });
}

import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { cachedEncoder } from "../../../src/models/cached.js";
import { fakeEncoder, filesIn, loaded, newFolder, textsFrom } from "./fakes.js";

const built = (path: string): URL => new URL(`../../../dist/${path}`, import.meta.url);

/** Node's arguments for `rounds` runs of `size` numbers. It fails on a wrong vector, and prints how many it computed. */
function runs(cache: string, rounds: number, size: number, killAt = -1): string[] {
  const script = `
    import { cachedEncoder } from ${JSON.stringify(built("models/cached.js"))};
    let computed = 0;
    async function embed(texts) {
      await new Promise(setImmediate);
      if (texts.includes("${killAt}")) process.kill(process.pid, "SIGKILL");
      computed += texts.length;
      return texts.map((text) => Float32Array.of(text));
    }
    for (let round = 0; round < ${rounds}; round++) {
      const model = { ...${JSON.stringify(loaded())}, embed, close() {} };
      const encoder = await cachedEncoder(model, { cache: ${JSON.stringify(cache)}, onWarning: console.error });
      const texts = Array.from({ length: (round + 1) * ${size} }, (_, i) => String(i));
      if ((await encoder.embed(texts)).some(([value], i) => value !== i)) throw new Error("Wrong vector");
      await encoder.close();
    }
    process.stdout.write(String(computed));`;
  return ["--input-type=module", "--eval", script];
}
const node = (args: string[], env = {}) =>
  spawnSync(process.execPath, args, { encoding: "utf8", env: { ...process.env, ...env } });

it("serves two processes that write at once, and loses nothing", async () => {
  const cache = newFolder();
  const both = await Promise.all(
    [10, 7].map((size) => promisify(execFile)(process.execPath, runs(cache, 20, 5 * size))),
  );
  expect(both.map(({ stderr }) => stderr)).toEqual(["", ""]);
  expect(node(runs(cache, 1, 1000))).toMatchObject({ status: 0, stdout: "0" });
});

it("resumes a killed run from its last slice", () => {
  const cache = newFolder();
  expect(node(runs(cache, 1, 15_000, 9000)).stdout).toBe("");
  expect(node(runs(cache, 1, 15_000))).toMatchObject({ status: 0, stdout: String(15_000 - 2 * 4096) });
});

it("is shown and cleared by kpa models, which leaves other files alone", async () => {
  const cache = newFolder();
  const encoder = await cachedEncoder(fakeEncoder(), { cache });
  await encoder.embed(textsFrom(0, 1200));
  await encoder.close();
  mkdirSync(join(cache, "some--model"));
  const earlier = join(cache, "a".repeat(32));
  mkdirSync(earlier);
  writeFileSync(join(earlier, `${"b".repeat(16)}-3.kpa1`), "of the earlier format");
  const others = [cache, join(cache, "some--model"), earlier].map((folder) => join(folder, "model.safetensors"));
  for (const path of others) writeFileSync(path, "mine");
  const models = (...args: string[]) =>
    node([fileURLToPath(built("apps/cli/main.js")), "models", ...args], { KPA_CACHE_DIR: cache, KPA_CACHE_MB: "5" });

  const [, described] = models().stdout.split(`The cache is in ${cache}\n`);
  expect(described).toMatch(/^ {2}1,200 entries \(\d{3} kB\), with a limit of 5 MB\n/);
  expect(models("clear-cache")).toMatchObject({ status: 0, stderr: expect.stringContaining("Cleared 1,200 entries") });
  expect(filesIn(cache)).toEqual([]);
  expect(others.filter(existsSync)).toEqual(others);
});

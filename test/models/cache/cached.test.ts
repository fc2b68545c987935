import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import type { Progress } from "../../../src/core/progress.js";
import { cachedEncoder, cachedScorer, cachedVerifier } from "../../../src/models/cached.js";
import { describeCache } from "../../../src/models/store.js";
import type { Pair } from "../../../src/models/verifier.js";
import { fakeEncoder, filesIn, loaded, newFolder, textsFrom, vectorOf } from "./fakes.js";

afterEach(() => vi.unstubAllEnvs());

/** One whole run, whose vectors must be right. Gives the texts that reached the model. */
async function run(cache: string, texts: string[], revision?: string): Promise<string[]> {
  const encoder = await cachedEncoder(fakeEncoder(revision), { cache });
  expect((await encoder.embed(texts)).join(";")).toBe(texts.map(vectorOf).join(";"));
  await encoder.close();
  return encoder.asked;
}

it("computes each text once for each model", async () => {
  const cache = newFolder();
  expect(await run(cache, ["a", "b", "a"])).toEqual(["a", "b"]);
  expect(await run(cache, ["c", "b", "a", "b"])).toEqual(["c"]);
  expect(await run(cache, ["a"], "two")).toEqual(["a"]);
  expect(await run(cache, ["\ud800", "\ud801"])).toHaveLength(2);
});

it("leaves the model alone without a cache, and closes it with one", async () => {
  const model = { ...fakeEncoder(), close: vi.fn(async () => {}) };
  expect(await cachedEncoder(model, {})).toBe(model);
  await (await cachedEncoder(model, { cache: newFolder() })).close();
  expect(model.close).toHaveBeenCalledOnce();
});

it("keeps every bit of verdicts and scores, by both of their texts", async () => {
  const cache = newFolder();
  const verify = vi.fn(async (pairs: readonly Pair[]) =>
    pairs.map(({ text }) => ({ match: text.length / 7, different: Math.PI / 10, opposite: 1e-300 })),
  );
  const score = vi.fn(async (texts: readonly string[], topic?: string | null) => texts.map(() => (topic ? 1 / 3 : 0)));
  const once = async () => {
    const verifier = await cachedVerifier({ ...loaded("v"), verify }, { cache });
    const scorer = await cachedScorer({ ...loaded("s"), score }, { cache });
    const answers = [
      await verifier.verify([
        { text: "ab", keyPoint: "c" },
        { text: "a", keyPoint: "bc" },
      ]),
      await scorer.score(["a"], "zoos"),
      await scorer.score(["a", "a"]),
    ];
    await Promise.all([verifier.close(), scorer.close()]);
    return answers;
  };
  const first = await once();
  expect(first).toMatchObject([[{ match: 2 / 7 }, { match: 1 / 7 }], [1 / 3], [0, 0]]);
  expect(await once()).toEqual(first);
  expect([verify.mock.calls.length, score.mock.calls.length]).toEqual([1, 2]);
});

it("counts progress up over a long call, with two slices under way", async () => {
  const cache = newFolder();
  await run(cache, textsFrom(0, 100));
  const encoder = await cachedEncoder(fakeEncoder(), { cache });
  const heard: Progress[] = [];
  let askedAtFirstResult = 0;
  const onProgress = (progress: Progress): void => {
    heard.push(progress);
    if (progress.done > 100) askedAtFirstResult ||= encoder.asked.length;
  };
  await encoder.embed(textsFrom(0, 13_000), { onProgress });
  const counts = heard.map(({ done }) => done);
  expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  expect(heard.at(-1)).toEqual({ stage: "embed", label: "Reading", done: 13_000, total: 13_000 });
  expect(askedAtFirstResult).toBe(2 * 4096);
});

it("answers overlapping calls, and reads a few entries from a large file", async () => {
  const cache = newFolder();
  const encoder = await cachedEncoder(fakeEncoder(), { cache });
  const calls = [textsFrom(0, 5000), textsFrom(4000, 2000), textsFrom(10, 5)];
  const vectors = await Promise.all(calls.map((texts) => encoder.embed(texts)));
  expect(vectors.join(";")).toBe(calls.map((texts) => texts.map(vectorOf)).join(";"));
  await encoder.close();
  expect(await run(cache, textsFrom(0, 6000))).toEqual([]);
  expect(await run(cache, [...textsFrom(4000, 1), ...textsFrom(1, 1)])).toEqual([]);
});

it("starts no more slices once the model has failed", async () => {
  const embed = vi.fn(fakeEncoder().embed).mockRejectedValueOnce(new Error("Stopped"));
  const encoder = await cachedEncoder({ ...loaded(), embed }, { cache: newFolder() });
  await expect(encoder.embed(textsFrom(0, 20_000))).rejects.toThrow("Stopped");
  expect(embed).toHaveBeenCalledTimes(2);
});

it("drops what was least recently used, of any model, to stay within its limit", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const cache = newFolder();
  const texts = textsFrom(0, 3000);
  for (const revision of ["used again", "forgotten", "used again"]) {
    await run(cache, texts, revision);
    vi.advanceTimersByTime(3_600_000);
  }
  vi.stubEnv("KPA_CACHE_MB", String((1.2 * describeCache(cache).bytes) / 1e6));
  await run(cache, texts, "new");
  const { bytes, limit } = describeCache(cache);
  expect(bytes).toBeLessThanOrEqual(limit);
  expect(await run(cache, texts, "used again")).toEqual([]);
  expect(await run(cache, texts, "new")).toEqual([]);
  expect((await run(cache, texts, "forgotten")).length).toBeGreaterThan(1000);
});

it("gives the right vectors wherever its file is damaged or cut, and works again afterwards", async () => {
  const cache = newFolder();
  const texts = textsFrom(0, 2);
  await run(cache, texts);
  const path = filesIn(cache)[0]!;
  const sound = readFileSync(path);
  const inValue = sound.indexOf(Buffer.from(vectorOf(texts[1]!).buffer)) + 5;
  const pageStarts = Array.from({ length: sound.length / 8192 }, (_, page) => page * 8192);
  for (const at of [inValue, inValue - 20, inValue - 40, 17, 101, sound.indexOf("record"), ...pageStarts]) {
    for (const damaged of [sound.map((byte, i) => (i === at ? byte ^ 0x84 : byte)), sound.subarray(0, at)]) {
      writeFileSync(path, damaged);
      await run(cache, texts);
      expect(await run(cache, texts), `byte ${at}`).toEqual([]);
    }
  }
});

it.each(["0", "-1", "lots"])("refuses a limit of %s", async (limit) => {
  vi.stubEnv("KPA_CACHE_MB", limit);
  await expect(cachedEncoder(fakeEncoder(), { cache: true })).rejects.toThrow(/KPA_CACHE_MB is .* Set it to/);
});

it("goes on when its folder is deleted during a run", async () => {
  const cache = newFolder();
  await run(cache, ["a", "b"]);
  const encoder = await cachedEncoder(fakeEncoder(), { cache });
  await encoder.embed(["a"]);
  rmSync(cache, { recursive: true });
  expect(await encoder.embed(["b"])).toEqual([vectorOf("b")]);
  await encoder.close();
  expect(await run(cache, ["a", "b"])).toEqual(["a"]);
});

it("warns once for all models when it can't write, and goes on", async () => {
  const cache = join(newFolder(), "a-file");
  writeFileSync(cache, "");
  const onWarning = vi.fn();
  for (const revision of ["one", "two"]) {
    const encoder = await cachedEncoder(fakeEncoder(revision), { cache, onWarning });
    expect(await encoder.embed(textsFrom(0, 9000))).toHaveLength(9000);
    await encoder.close();
  }
  expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/Can't write to the cache .*KPA_CACHE_DIR/)]]);
});

it("holds no text, in files that only their owner can read", async () => {
  const cache = join(newFolder(), "new");
  await run(cache, textsFrom(0, 20));
  const [path, ...others] = filesIn(cache);
  expect(others).toEqual([]);
  for (const encoding of ["utf8", "utf16le"] as const)
    expect(readFileSync(path!).includes("potholes", 0, encoding)).toBe(false);
  if (process.platform !== "win32") {
    expect([path!, dirname(path!)].map((made) => statSync(made).mode & 0o777)).toEqual([0o600, 0o700]);
  }
});

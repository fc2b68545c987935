import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { KpaError } from "../../src/core/errors.js";
import { resolveModel } from "../../src/models/hub.js";
import { PINS } from "../../src/models/pins.js";
import { loadTokenizer, type Tokenizer } from "../../src/models/tokenizer.js";
import { reference, testedModels } from "../support/presets.js";

interface Fixture {
  revision: string;
  maxLength: number;
  cases: (({ text: string } | { first: string; second: string }) & { ids: number[] })[];
  tokenizer: {
    texts: { text: string; ids: number[] }[];
    pairs: { maxLength: number; first: string; second: string; ids: number[]; typeIds: number[] }[];
    words: { maxLength: number; words: string[]; ids: number[]; wordIndex: (number | null)[] }[];
  };
}

describe.each(testedModels)("%s gives the ids of transformers", (id) => {
  const { revision, maxLength, cases, tokenizer: fixture } = reference<Fixture>(id);
  const byLimit = new Map<number, Tokenizer>();

  beforeAll(async () => {
    const { directory } = await resolveModel(id);
    const limits = new Set([maxLength, ...[...fixture.pairs, ...fixture.words].map((item) => item.maxLength)]);
    for (const limit of limits) byLimit.set(limit, await loadTokenizer(directory, limit));
    return () => byLimit.clear();
  });

  test("at the pinned commit", () => {
    expect(revision).toBe(PINS[id]!.commit);
  });

  test("for accents, other scripts, emoji and over-long text", () => {
    const { encode, encodePair } = byLimit.get(maxLength)!;
    const ids = cases.map((item) => ("text" in item ? encode(item.text) : encodePair(item.first, item.second)).ids);
    expect(ids).toEqual(cases.map((item) => item.ids));
    expect(Math.max(...ids.map(({ length }) => length))).toBe(maxLength);
  });

  test.each(fixture.texts)("for odd text %#", ({ text, ids }) => {
    const { encode, count } = byLimit.get(maxLength)!;
    expect(encode(text).ids).toEqual(ids);
    expect(count(text)).toBe(ids.length - 2);
  });

  test.each(fixture.pairs)("for pair %#, cut to $maxLength", ({ maxLength, first, second, ids, typeIds }) => {
    expect(byLimit.get(maxLength)!.encodePair(first, second)).toEqual({ ids, typeIds });
  });

  test.each(fixture.words)("for words cut to $maxLength", ({ maxLength, words, ids, wordIndex }) => {
    expect(byLimit.get(maxLength)!.encodeWords(words)).toMatchObject({ ids, wordIndex });
  });
});

test.each(["", "{\n  cut", "{}"])("a tokenizer.json of %j gets one clear line", async (content) => {
  const folder = mkdtempSync(join(tmpdir(), "kpa-tokenizer-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "tokenizer.json"), content);
  const loading = loadTokenizer(folder, 128);
  await expect(loading).rejects.toBeInstanceOf(KpaError);
  await expect(loading).rejects.toThrow(/^Can't read the tokenizer .+ Save it again with save_pretrained\.$/);
});

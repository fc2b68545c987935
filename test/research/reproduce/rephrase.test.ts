import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { paraphrasesOf } from "../../../src/research/reproduce/rephrase.js";
import { startMockLlm } from "../../support/mock-llm.js";
import { writeArgKp } from "./data.js";

const data = mkdtempSync(join(tmpdir(), "kpa-rephrase-"));
writeArgKp(data);
const mock = await startMockLlm(() => ({}));
afterAll(() => {
  mock.close();
  rmSync(data, { recursive: true });
});
const folders = () => ({ data, work: mkdtempSync(join(data, "work-")) });

it("asks once for each argument, and keeps the paraphrases for runs without the model", async () => {
  mock.model = ({ data: { sentence } }) =>
    sentence === undefined ? { ok: true } : /freedom/.test(sentence) ? "no" : { rephrased: `So: ${sentence}` };
  const [place, notices] = [folders(), [] as string[]];
  expect(await paraphrasesOf(place)).toBeNull();

  const set = (await paraphrasesOf({ ...place, ...mock.options, onNotice: (line) => notices.push(line) }))!;
  expect(set.paraphrases.filter(({ text, paraphrase }) => paraphrase !== `So: ${text}`)).toEqual([]);
  // Two test topics and two of the three train topics: the third is never trained on.
  const left = Number(/without a paraphrase: (\d+)/.exec(notices.join())![1]);
  expect(set.paraphrases.length + left).toBe(2 * 40 + 2 * 12);
  expect(new Set(set.paraphrases.map(({ topic }) => topic)).size).toBe(4);

  const asked = mock.requests.length;
  expect(await paraphrasesOf(place)).toEqual(set);
  expect(await paraphrasesOf({ ...place, ...mock.options })).toEqual(set);
  await expect(paraphrasesOf({ ...place, ...mock.options, llmModel: "other" })).rejects.toThrow(/are by mock.*--work/);
  expect(mock.requests).toHaveLength(asked);
});

it("keeps nothing from a model that can't rephrase", async () => {
  mock.model = () => ({ ok: true });
  const place = folders();
  await expect(paraphrasesOf({ ...place, ...mock.options })).rejects.toThrow(/too few paraphrases, since its replies/);
  expect(existsSync(join(place.work, "paraphrases.json"))).toBe(false);
});

it("names a damaged file of paraphrases, and the remedy", async () => {
  const place = folders();
  writeFileSync(join(place.work, "paraphrases.json"), '{"model": "mock"');
  await expect(paraphrasesOf(place)).rejects.toThrow(/paraphrases.json.*Delete it/);
});

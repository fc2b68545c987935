// Themes and sentiment, counted by a worker on a real Redis, with models that know only words.
import { expect, onTestFinished, test } from "vitest";
import { redisWorkers, startWorker } from "../../../src/apps/workers/index.js";
import { analyze, match } from "../../../src/index.js";
import { wordModels } from "../../support/word-models.js";
import { freePort, NO_REDIS, startRedis } from "./redis-server.js";

const VIEWS = ["The buses are good", "The buses are bad", "Parks are good but housing is bad", "Housing", "Hmm, well"];
// More than one job holds.
const RESPONSES = Array.from({ length: 300 }, (_, at) => ({ text: `${VIEWS[at % 5]} (${at})`, topic: "Your town?" }));
const codebook = [
  { id: "1", label: "Getting around" },
  { id: "2", label: "Buses", parent: "1", description: "Routes and fares", examples: ["Late buses"] },
  { id: "3", label: "Parks" },
  { id: "4", label: "Housing" },
  { id: "5", label: "Other" },
];
const learnFrom = RESPONSES.slice(0, 10).map(({ text }, at) => ({
  text,
  codes: [["2"], ["2"], ["3", "4"], ["4"], []][at % 5],
}));

/** As if loaded, since workers refuse a model that has no record. */
function recorded(coderRevision = "1") {
  const models = wordModels();
  const record = (role, revision = "1") => ({ role, id: "words", revision, adapter: null });
  return {
    ...models,
    encoder: { ...models.encoder, record: record("encoder") },
    verifier: { ...models.verifier, record: record("verifier") },
    coder: async () => ({ ...(await models.coder()), record: record("coder", coderRevision) }),
  };
}

async function workerWith(model) {
  const redis = await startRedis();
  const jobs = [];
  const worker = await startWorker(redis.url, { model, onJob: (texts) => jobs.push(texts) });
  onTestFinished(() => worker.close().finally(redis.close));
  return { jobs, workers: redisWorkers(redis.url, { waitSeconds: 120 }), url: redis.url };
}

test.skipIf(NO_REDIS).each([
  ["a codebook", (options) => match(RESPONSES, ["Buses"], { codebook, strictness: "strict", ...options })],
  ["a codebook that was taught", (options) => match(RESPONSES, undefined, { codebook, learnFrom, ...options })],
  ["themes that are found", (options) => analyze(RESPONSES, options)],
])("with %s, a worker gives the local themes and sentiment", async (_, run) => {
  const { jobs, workers } = await workerWith(recorded());
  const [alone, shared] = [await run({ model: recorded() }), await run({ model: recorded(), workers })];
  expect(shared).toEqual(alone);
  expect(jobs.reduce((total, texts) => total + texts, 0)).toBeGreaterThanOrEqual(RESPONSES.length);
  const sentiments = shared.topics[0].themes.flatMap(({ matches }) => matches.map(({ sentiment }) => sentiment));
  expect(sentiments).toEqual(expect.arrayContaining(["positive", "negative"]));
});

test.skipIf(NO_REDIS)("a worker with another coder gets no job", async () => {
  const { jobs, url } = await workerWith(recorded("2"));
  const workers = redisWorkers(url, { waitSeconds: 0.1 });
  await expect(match(RESPONSES, undefined, { codebook, model: recorded(), workers })).rejects.toThrow("other models");
  expect(jobs).toEqual([]);
});

test("a worker that can't load its coder does not start", async () => {
  const model = { ...recorded(), coder: () => Promise.reject(new Error("The coder is damaged.")) };
  // The models come first, so the address is never used.
  await expect(startWorker(`redis://127.0.0.1:${await freePort()}`, { model })).rejects.toThrow(
    "The coder is damaged.",
  );
});

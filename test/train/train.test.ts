// Trains the tiny random models of test/fixtures/tiny on model-written pairs.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, test } from "vitest";
import { loadAspectTagger, loadEncoder, loadModels, loadVerifier, trainPairs, trainRecipe } from "../../src/index.js";
import { writeAdapter } from "../../src/models/adapter.js";
import { BASES } from "../../src/models/pins.js";
import { dot } from "../../src/nn/vectors.js";
import { assertTrainable, isReserved } from "../../src/research/datasets/leakage.js";
import { DEFAULTS } from "../../src/train/recipes/recipe.js";
import { fit } from "../../src/train/trainer.js";

const root = mkdtempSync(join(tmpdir(), "kpa-train-"));
afterAll(() => rmSync(root, { recursive: true }));

function file(name, content) {
  writeFileSync(join(root, name), content);
  return join(root, name);
}

const SUBJECTS = ["bus", "rent", "park", "road"];
const pairs = SUBJECTS.flatMap((subject) =>
  SUBJECTS.map((other) => ({ text: `the ${other} is very bad`, keyPoint: `bad ${subject}`, match: other === subject })),
);
const HEADER = "text,key_point,label\n";
const pairFile = file("pairs.csv", HEADER + pairs.map((p) => `${p.text},${p.keyPoint},${Number(p.match)}\n`).join(""));
const TINY = { base: "test/fixtures/tiny/deberta", rank: 4, rate: 0.02, epochs: 40, batchTokens: 64, threads: 1 };
const weightsOf = (folder) => readFileSync(join(folder, "adapter_model.safetensors"));

async function losses(name, settings, source = pairFile) {
  const lines = [];
  await trainPairs(source, { ...TINY, ...settings, output: join(root, name), onReport: (line) => lines.push(line) });
  return lines.flatMap((line) => /training loss ([\d.]+)/.exec(line)?.slice(1).map(Number) ?? []);
}

describe("a tiny model", () => {
  test("learns as an encoder, and its adapter loads", async () => {
    const seen = await losses("encoder", { role: "encoder", base: "test/fixtures/tiny/bert" });
    expect(seen.at(-1)).toBeLessThan(seen[0] / 2);
    const encoder = await loadEncoder(join(root, "encoder"));
    const [keyPoint, ...texts] = await encoder.embed(["bad bus", ...SUBJECTS.map((name) => `the ${name} is very bad`)]);
    await encoder.close();
    const cosines = texts.map((vector) => dot(vector, keyPoint));
    expect(cosines.indexOf(Math.max(...cosines))).toBe(0);
  });

  test("learns as a verifier, and a stopped run resumes to the same bytes on other threads", async () => {
    const seen = await losses("whole", {});
    expect(seen.at(-1)).toBeLessThan(seen[0] * 0.7);

    const stop = new AbortController();
    const onProgress = ({ done }) => done === 31 && stop.abort(new Error("stopped"));
    await expect(losses("resumed", { signal: stop.signal, onProgress })).rejects.toThrow("stopped");
    const steps = [];
    await losses("resumed", { threads: 2, onProgress: ({ done }) => steps.push(done) });
    expect(steps[0]).toBe(32);
    expect(weightsOf(join(root, "resumed")).equals(weightsOf(join(root, "whole")))).toBe(true);
    expect(readdirSync(join(root, "resumed")).sort()).toEqual([
      "adapter_config.json",
      "adapter_model.safetensors",
      "kpa.json",
    ]);

    await losses("reseeded", { seed: 2 });
    expect(weightsOf(join(root, "reseeded")).equals(weightsOf(join(root, "whole")))).toBe(false);
  });

  test("learns a teacher's probabilities from pairs with no labels", async () => {
    const teacher = "test/fixtures/tiny/bert/adapter";
    const unlabelled = file(
      "unlabelled.csv",
      `text,key_point\n${pairs.map((p) => `${p.text},${p.keyPoint}\n`).join("")}`,
    );
    await losses("student", { teacher }, unlabelled);
    const [wanted, before, after] = await Promise.all(
      [teacher, TINY.base, join(root, "student")].map(async (source) => {
        const verifier = await loadVerifier(source, { threads: 1 });
        return (await verifier.verify(pairs).finally(verifier.close)).flatMap(Object.values);
      }),
    );
    const distance = (values) => Math.hypot(...values.map((value, i) => value - wanted[i]));
    expect(distance(after)).toBeLessThan(distance(before) / 2);
  });

  test.each([
    [undefined, 3],
    [false, 1],
  ])(
    "that is surer than dev bears out, with calibrated %s, gets the temperature %i",
    async (calibrated, temperature) => {
      const example = (match) => ({ topic: "", first: "bad bus", second: "bad bus", target: match ? [0, 1] : [1, 0] });
      const data = { train: () => [example(true)], dev: Array.from({ length: 200 }, (_, i) => example(i % 2)) };
      const job = {
        ...DEFAULTS,
        ...TINY,
        role: "cross-encoder",
        labels: ["different", "match"],
        loss: "cross-entropy",
      };
      const output = join(root, `temperature-${temperature}`);
      const { training } = await fit({ ...job, epochs: 10, calibrated, data }, { output, threads: 1 });
      expect(training.temperature).toBe(temperature);
    },
  );

  test("learns to tag words", async () => {
    const examples = SUBJECTS.flatMap((subject) => [
      { topic: "", words: ["the", subject, "is", "bad"], tags: [0, 1, 0, 0] },
      { topic: "", words: ["we", "need", "more", subject], tags: [0, 0, 0, 1] },
    ]);
    const output = join(root, "tagger");
    const job = {
      ...DEFAULTS,
      ...TINY,
      role: "aspects",
      labels: ["outside", "begin", "inside"],
      loss: "cross-entropy",
    };
    await writeAdapter(output, await fit({ ...job, data: { train: () => examples, dev: [] } }, { output, threads: 1 }));
    const tagger = await loadAspectTagger(output);
    expect(await tagger.tag(["The rent is bad!"])).toEqual([[{ start: 4, end: 8 }]]);
    await tagger.close();
  });
});

test("kpa train writes a folder that --model loads, and that holds what it was taught", async () => {
  const kpa = (...args) => promisify(execFile)(process.execPath, ["dist/apps/cli/main.js", ...args]);
  // No general model would know that this is the town's name for its bus.
  const rows = ["late", "dirty", "slow"].flatMap((flaw) => [
    `The green goblin is ${flaw},The bus is ${flaw},match\n`,
    `The library is ${flaw},The bus is ${flaw},different\n`,
  ]);
  const output = join(root, "mine");
  await kpa("train", file("own.csv", HEADER + rows.join("")), "-o", output, "--epochs", "8", "--rate", "0.001");
  const answers = file("answers.txt", "The green goblin is late\n");
  const keyPoints = file("points.txt", "The bus is late\n");
  const run = async (model) =>
    JSON.parse((await kpa("match", answers, "--key-points", keyPoints, "--model", model, "--format", "json")).stdout);
  const score = ({ topics: [topic] }) => (topic.keyPoints[0].matches[0] ?? topic.unmatched[0].nearest).score;
  const [mine, standard] = [await run(output), await run("standard")];
  expect(mine.run.models.map(({ adapter }) => adapter.name)).toEqual(["kpa:encoder-standard", output]);
  expect(score(mine)).toBeGreaterThan(score(standard) + 0.1);
});

test.each([
  ["text,label\na,1\n", /There is no column "key_point"/],
  [`${HEADER}"two\nlines",b,match\n\nc,d,maybe\n`, /Row 4 has the label "maybe"/],
  [`${HEADER}a,b,1\n ,b,0\n`, /Row 3 has no text/],
  [`${HEADER}a,b,1\na, b, c,d,0\n`, /more cells than the header.*: 3/],
  [`${HEADER}a,b,1\n"a,b,0\nc,d,1\n`, /A quote opens on line 3/],
  [`${HEADER}a,b,1\nc,d,1\n`, /too little to learn from/],
])("a malformed file is refused before training starts: %j", async (content, message) => {
  const output = join(root, "never");
  await expect(trainPairs(file("bad.csv", content), { output })).rejects.toThrow(message);
  expect(existsSync(output)).toBe(false);
});

test("a recipe names a missing data file and where to get it", async () => {
  await expect(trainRecipe("thesis-encoder", root, { output: root })).rejects.toThrow(
    /arguments_train\.csv is missing.*github\.com/,
  );
});

describe("an adapter is refused by name", () => {
  test("on another base model", async () => {
    await expect(loadEncoder(BASES.nli, { adapter: "kpa:encoder-standard" })).rejects.toThrow(
      new RegExp(`was trained on ${BASES.minilm}@\\w+, not on ${BASES.nli}`),
    );
  });

  test("when its configuration names another base", async () => {
    const copy = join(root, "edited");
    cpSync("adapters/encoder-standard", copy, { recursive: true });
    const config = join(copy, "adapter_config.json");
    writeFileSync(config, readFileSync(config, "utf8").replace(BASES.minilm, BASES.mpnet));
    await expect(loadModels(copy)).rejects.toThrow(`was trained on ${BASES.minilm}, not on ${BASES.mpnet}`);
  });

  test("in another role", async () => {
    await expect(loadModels("adapters/stance")).rejects.toThrow('adapters/stance is an adapter for the role "stance"');
  });
});

test("reserved topics and test splits can't be trained on", () => {
  const reserved = ["We should adopt atheism", "Vaccination must be made compulsory", "Austin 2016", "What was good?"];
  expect([...reserved, "Austin 2017", "We should abolish zoos"].filter(isReserved)).toEqual(reserved);
  expect(() => assertTrainable([{ topic: "We should abolish zoos", split: "test" }])).toThrow(
    "reserved for evaluation",
  );
});

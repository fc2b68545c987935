import { expect, test, vi } from "vitest";
import * as library from "../src/index.js";
import { wordModels } from "./support/word-models.js";

const kpa = { ...library };
const model = wordModels();
const TEXTS = ["The buses are good", "The parks are bad"];
const CSV = Buffer.from("id,comment\n1,The buses are very good\n2,The parks are very bad\n");

test.each([
  [null, "The options must be an object, not null."],
  ["fast", 'The options must be an object, not "fast".'],
  [{ k: "5" }, 'k must be a whole number of 1 or more, not "5".'],
  [{ themes: -1 }, "themes must be a whole number of 0 or more, not -1."],
  [{ sample: 1.5 }, "sample must be a whole number of 1 or more, not 1.5."],
  [{ threads: 2n }, "threads must be a whole number of 1 or more, not 2."],
  [{ by: "age" }, 'by must be an array of strings, not "age".'],
  [{ topic: 7 }, "topic must be a string, not 7."],
  [{ strictness: "high" }, 'strictness must be one of "loose", "normal", "strict", not "high".'],
  [{ cache: 1 }, "cache must be true, false or a folder, not 1."],
  [{ codebook: "codes.csv" }, 'codebook must be an array, not "codes.csv".'],
  [{ workers: "redis://host" }, 'workers must be what redisWorkers(url) returns, not "redis://host".'],
  [{ signal: new AbortController() }, "signal must be an AbortSignal, such as controller.signal, not an object."],
  [{ onProgress: true }, "onProgress must be a function, not true."],
  [{ model: Promise.resolve(model) }, /^model must be .*, not a promise, which needs an await\.$/],
])("analyze refuses the options %o", async (options, message) => {
  const error = await kpa.analyze(TEXTS, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(kpa.UsageError);
  expect(error.message).toMatch(message);
});

test("a field that is not a string is named, with the remedy", async () => {
  await expect(kpa.match([{ text: TEXTS[0], fields: { year: 2016 } }], ["Buses"], { model })).rejects.toThrow(
    "responses[0].fields.year must be a string (convert it with String), but is 2016.",
  );
});

test("an unknown option is ignored, with a warning that names the nearest", async () => {
  const onWarning = vi.fn();
  const plain = await kpa.match(TEXTS, ["Buses"], { model });
  const result = await kpa.match(TEXTS, ["Buses"], { model, strictnes: "loose", k: 3, by: null, onWarning });
  const warnings = [
    'The option "strictnes" is not known here, and is ignored. Did you mean strictness?',
    'The option "k" is not known here, and is ignored.',
  ];
  expect(result).toEqual({ ...plain, warnings });
  expect(onWarning.mock.calls.flat()).toEqual(warnings);
  expect(kpa.parseResponses(CSV, { textColumn: "comment" }).warnings).toEqual([
    expect.stringContaining("textColumns?"),
  ]);
  const emit = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  kpa.formatTable(plain, { colour: true });
  expect(emit.mock.calls).toEqual([[expect.stringContaining("Did you mean color?")]]);
  emit.mockRestore();
});

test("match needs key points only when it has no codebook", async () => {
  const { topics } = await kpa.match(TEXTS, undefined, { model, codebook: ["Buses"] });
  expect(topics[0].themes).toMatchObject([{ label: "Buses", count: 1 }]);
  await expect(kpa.match(TEXTS)).rejects.toThrow("keyPoints must be an array, but is undefined.");
  await expect(kpa.match(TEXTS, { codebook: ["Buses"] })).rejects.toThrow("The options come third");
});

test("no function that most programs use answers a wrong argument with a TypeError", async () => {
  const result = await kpa.match(TEXTS, ["Buses"], { model });
  const names = Object.keys(await import("../src/apps/library.js"));
  const firstOf = (name) =>
    /^read/.test(name) ? "examples/town-survey.csv" : /^(parse|inspect)/.test(name) ? CSV : result;
  for (const name of [...names, "analyze", "match", "openCoding", "loadModels"]) {
    for (const wrong of [7, {}, null, Promise.resolve(result)]) {
      await expect((async () => kpa[name](wrong))(), name).rejects.toBeInstanceOf(kpa.KpaError);
    }
  }
  for (const [name, options] of [
    ["readResponses", { textColumns: "comment" }],
    ["parseKeyPoints", { separator: 1 }],
    ["formatHtml", { publish: "no" }],
    ["renderResult", "pdf"],
  ]) {
    await expect((async () => kpa[name](firstOf(name), options))(), name).rejects.toBeInstanceOf(kpa.UsageError);
  }
});

// Runs the built command against a mock language model, so `npm run build` comes first.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { mockWith } from "../../pipeline/llm/survey.js";
import { cwd, TOPIC, write } from "../../research/evaluate/workspace.js";
import { fail } from "../../support/mock-llm.js";
import { MAIN, scratchFolder, startServer } from "../../support/server.js";

const KEY = "sk-made-up-for-this-test";
vi.stubEnv("KPA_LLM_KEY", KEY);
// Model-written answers.
const TEXTS = ["We need more buses", "The city needs more buses", "More buses are needed", "We need many more buses"];
write("answers.csv", "text", ...TEXTS);

const kpa = (...args: string[]) =>
  new Promise((resolve) =>
    execFile(process.execPath, [MAIN, ...args], { cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
const flagsOf = ({ options }) => ["--llm", options.llm, "--llm-model", options.llmModel];
const rewording = (keyPoint: string) => mockWith({ reword: () => ({ keyPoint }) });

test("analyze says what goes where, rewords, and repeats from its cache", async () => {
  const mock = await rewording("More buses are required");
  const args = ["analyze", "answers.csv", "-k", "1", "--themes", "0", "--threads", "1", ...flagsOf(mock)];
  const first = await kpa(...args);
  expect(first.stderr).toMatch(
    /^The language model mock at http:\S+ will be sent each question and, for each: up to 100 quoted.*Tokens: 10 in, 2 out/ms,
  );
  expect(first.stdout).toMatch(/† marks words that a language model wrote.*More buses are required † \(from “/s);
  expect(mock.requests.splice(0).map(({ headers }) => headers.authorization)).toEqual(Array(2).fill(`Bearer ${KEY}`));
  expect(await kpa(...args)).toMatchObject({
    stdout: first.stdout,
    stderr: expect.stringContaining("1 answered by the cache"),
  });
  expect(mock.requests).toEqual([]);
});

test("a wrong key stops each command before its work", async () => {
  const mock = await mockWith((_, response) => fail(response, 401, "No"));
  for (const args of [
    ["match", "answers.csv", "--codebook", write("codes.txt", "Buses", "Rent")],
    ["serve", "--port", "0", "--dir", "projects"],
    ["evaluate", "assignments", "--data", "data"],
  ]) {
    const stderr = expect.stringMatching(/error: .*refused the key \(HTTP 401\). Check KPA_LLM_KEY.\n$/);
    expect(await kpa(...args, ...flagsOf(mock))).toEqual({ status: 1, stdout: "", stderr });
  }
  expect(mock.requests.map(({ kind }) => kind)).toEqual(["test", "test", "test"]);
});

test("serve tells its page what is sent, and uses the model in an analysis", async () => {
  const [mock, dir] = [await rewording("More buses are required"), scratchFolder()];
  const server = await startServer(dir, ["--threads", "1", ...flagsOf(mock)]);
  expect((await (await fetch(`${server.url}api/llm`)).json()).notice).toContain(mock.options.llm);
  const { id } = await server.ask("POST", "?name=answers.csv", ["text", ...TEXTS].join("\n"));
  await server.send("POST", `/${id}/analysis`, { k: 1, themes: 0 });
  await server.settled(id);
  const { topics } = await server.ask("GET", `/${id}/draft`);
  expect(topics[0].keyPoints).toMatchObject([{ label: "More buses are required", modelWritten: true }]);
  const files = readdirSync(dir, { recursive: true })
    .map((name) => join(dir, name))
    .filter((path) => statSync(path).isFile());
  expect(files.map((path) => readFileSync(path, "latin1")).join()).not.toContain(KEY);
});

const subjectOf = (text: string) => /bus|rent|park|road/i.exec(text)?.[0].toLowerCase();
const list = write(
  "list.csv",
  "key_point,stance,topic",
  ...["Slow bus", "No bus", "Dear rent"].map((text) => `${text},con,${TOPIC}`),
);

test("the judge scores coverage and redundancy", async () => {
  const mock = await mockWith({ judge: ({ data }) => ({ match: subjectOf(data.text) === subjectOf(data.keyPoint) }) });
  const { stdout, stderr } = await kpa("evaluate", list, "--data", "data", "--format", "json", ...flagsOf(mock));
  const figures = JSON.parse(stdout).systems[0].scores;
  // Two of the four references are made, and one of the three pairs is a duplicate.
  expect(figures).toMatchObject({ "llm.coverage": 0.5, "llm.redundancy": expect.closeTo(1 / 3) });
  expect(stderr).toMatch(/will be sent each pair of texts.*said yes to 7 of 27 pairs.*Tokens: /s);
});

test("a judge that fails gives no figure", async () => {
  const mock = await mockWith({ judge: () => "Perhaps" });
  expect(await kpa("evaluate", list, "--data", "data", ...flagsOf(mock))).toMatchObject({
    ...{ status: 1, stdout: "" },
    stderr: expect.stringContaining("The judge can't score every pair, since its replies did not fit the schema"),
  });
});

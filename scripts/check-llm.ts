// Runs the built command end to end against a real llama.cpp server, which it starts. docs/llm.md says how to install that.
// Usage: npm run check-llm [-- --model HUB_ID --port N --threads N]

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { parseResult } from "../src/index.js";
import { openLlm } from "../src/models/llm/llm.js";
import { TOO_LONG } from "../src/models/llm/options.js";
import { draftCodebook, judgePair } from "../src/models/llm/requests.js";
import { formatTable } from "../src/report/index.js";
import { startLlama } from "./llama-server.js";

const inRepository = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "kpa-llm-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
const survey = join(scratch, "survey.csv");
writeFileSync(
  survey,
  readFileSync(inRepository("examples/town-survey.csv"), "utf8").split("\n").slice(0, 61).join("\n"),
);

const key = randomUUID();
const server = await startLlama(key);
const slowly = [...server.flags, "--llm-rows", "10", "--llm-timeout", "300"];
const analyze = (flags: string[], KPA_LLM_KEY: string = key) =>
  promisify(execFile)(
    process.execPath,
    [
      inRepository("dist/apps/cli/main.js"),
      "analyze",
      survey,
      "--themes",
      "4",
      "-k",
      "4",
      "--threads",
      "1",
      "--format",
      "json",
      ...flags,
    ],
    { env: { ...process.env, KPA_LLM_KEY, KPA_CACHE_DIR: scratch } },
  );

await assert.rejects(analyze(slowly, "not-the-key"), /refused the key/);
console.log("ok: a wrong key is an error");

const first = await analyze(slowly);
const [result, local] = [first, await analyze([])].map(({ stdout }) => parseResult(Buffer.from(stdout)));
console.log(`${first.stderr}\n${formatTable(result!)}`);
assert(result!.run.llm!.promptTokens > 0 && result!.run.llm!.completionTokens > 0);
assert.doesNotMatch(result!.warnings.join(), /its server|schema|context/);
assert(![first.stdout, first.stderr, readFileSync(join(scratch, "answers.sqlite"), "latin1")].join().includes(key));
console.log("ok: every step got an answer, tokens are reported, and the key is nowhere");

if (/to write themes or code responses/.test(result!.warnings.join())) {
  assert.deepEqual(result!.topics[0]!.themes, local!.topics[0]!.themes);
  console.log("ok: the model failed its test as a teacher, and the themes are the local ones");
}

// A model that fails its test is never asked for a draft, so that request is tried by itself.
const [, llm, , llmModel] = server.flags;
const model = (await openLlm({ llm, llmModel, llmKey: key, llmTimeout: 300 }, { sent: "" }))!;
const texts = result!.topics[0]!.responses.map(({ text }) => text);
const draft = await model.ask(
  draftCodebook(null, Array(20).fill(texts).flat(), 3),
  draftCodebook(null, texts.slice(0, 8), 3),
);
assert.equal(typeof draft, "object", String(draft));
assert.equal(await model.ask(draftCodebook(null, Array(20).fill(texts).flat(), 3)), TOO_LONG);
console.log(`ok: a sample that overflows the context gives way to a smaller one: ${JSON.stringify(draft)}`);
assert.equal(typeof (await model.ask(judgePair(texts[0]!, texts[1]!))), "object");
console.log("ok: the judge answers");

await server.stop();
assert.equal((await analyze(slowly)).stdout, first.stdout);
console.log("ok: with the server stopped, a second run gives the same bytes");

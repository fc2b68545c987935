import { readdirSync, readFileSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openCoding } from "../../../src/pipeline/coding.js";
import { fail } from "../../support/mock-llm.js";
import { scratchFolder } from "../../support/server.js";
import { able, CODEBOOK, count, countsOf, discover, mockWith, model, TEXTS } from "./survey.js";

const KEY = "sk-made-up-for-this-test";
const NOW = { "retry-after": "0" };
const local = await count();
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe("what is sent", () => {
  test("nothing without the option, whatever the environment names", async () => {
    const mock = await mockWith();
    for (const name of ["OPENAI_BASE_URL", "KPA_LLM"]) vi.stubEnv(name, mock.options.llm);
    vi.stubEnv("KPA_LLM_KEY", KEY);
    const connect = vi.spyOn(Socket.prototype, "connect");
    const results = [await count(), await discover()];
    await openCoding(TEXTS, CODEBOOK, { model, ...mock.options });
    expect(connect).not.toHaveBeenCalled();
    expect(JSON.stringify(results)).not.toMatch(/"llm"|modelWritten|modelCoded/);
    await count({ ...mock.options, llmRows: 0 });
    expect(connect).toHaveBeenCalled();
  });

  test("is announced first, and has no id, other column or header meant for another server", async () => {
    const mock = await mockWith();
    for (const name of ["API_KEY", "ADMIN_KEY", "ORG_ID"]) vi.stubEnv(`OPENAI_${name}`, "private");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-team: private");
    const notices = [];
    const rows = TEXTS.map((text, at) => ({ text, id: `private${at}`, fields: { name: "private" } }));
    await discover({ ...mock.options, onNotice: (text) => notices.push([mock.requests.length, text]) }, rows);
    expect(notices[0]).toEqual([0, expect.stringContaining(`mock at ${mock.options.llm} will be sent each question`)]);
    expect(mock.requests[0]).toMatchObject({ kind: "test", path: "/v1/chat/completions" });
    expect(JSON.stringify(mock.requests)).not.toMatch(/private|authorization/);
  });

  test("nothing on a second run, which gives the same result", async () => {
    const mock = await mockWith({
      reword: () => "Not JSON",
      draft: (request, response) =>
        request.data.responses.length > 30 ? fail(response, 400, "exceeds the context size") : able(request, response),
    });
    const options = { ...mock.options, cache: scratchFolder() };
    const first = await discover(options);
    expect(mock.requests.splice(0).length).toBeGreaterThan(100);
    expect(await discover(options)).toEqual(first);
    expect(mock.requests).toEqual([]);
    await discover({ ...options, llmModel: "another" });
    expect(mock.requests.length).toBeGreaterThan(100);
  });

  test("the key, which is in no result, message or cache, even if the server repeats it", async () => {
    const mock = await mockWith({
      draft: ({ headers }) => ({ themes: [{ label: headers.authorization, description: "Buses" }] }),
      reword: ({ headers }, response) => fail(response, 500, `Failed for ${headers.authorization}`, NOW),
    });
    vi.stubEnv("KPA_LLM_KEY", KEY);
    const [cache, onWarning] = [scratchFolder(), vi.fn()];
    const result = await discover({ ...mock.options, cache, onWarning });
    expect(new Set(mock.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([`Bearer ${KEY}`]));
    const stored = readdirSync(cache).map((name) => readFileSync(join(cache, name), "latin1"));
    for (const text of [JSON.stringify(result), JSON.stringify(onWarning.mock.calls), stored.join()]) {
      expect(text).toContain("Bearer ***");
      expect(text).not.toContain(KEY);
    }
  });
});

describe("a failure gets bounded retries, then a warning and the local result", () => {
  test.each([
    ["prose", () => "Certainly! Here you go.", /did not fit the schema/, 8],
    ["JSON of another shape", () => ({ codes: "Buses" }), /did not fit the schema/, 8],
    ["no completion", (_, response) => void response.end("{}"), /not chat completions/, 3],
    ["429", (_, response) => fail(response, 429, "Slow down", NOW), /429 Slow down/, 3],
    ["429 for an hour", (_, response) => fail(response, 429, "Quota", { "retry-after": "3600" }), /429 Quota/, 1],
    ["500", (_, response) => fail(response, 500, "Broken", NOW), /500 Broken/, 3],
    ["silence", () => undefined, /did not answer in 1 s/, 3],
    ["a body that stalls", (_, response) => void response.write("{"), /did not answer in 1 s/, 3],
    ["a dropped connection", (_, response) => void response.destroy(), /broke off/, 3],
    [
      "a small context",
      (_, response) => fail(response, 400, "maximum context length is 8 tokens"),
      /context is too small/,
      4,
    ],
    ["a refusal", (_, response) => fail(response, 400, "Filtered"), /400 Filtered/, 8],
  ])("%s", async (name, code, warning, requests) => {
    const mock = await mockWith({ code });
    const result = await count({ ...mock.options, llmTimeout: /silence|stalls/.test(name) ? 1 : undefined });
    expect(result.warnings).toEqual([expect.stringMatching(warning)]);
    expect(result.topics).toEqual(local.topics);
    expect(mock.sent("code")).toHaveLength(requests);
  });

  test("a server that has failed is asked no more, and a later run tries it again", async () => {
    const mock = await mockWith((_, response) => fail(response, 503, "Loading", NOW));
    const options = { ...mock.options, cache: scratchFolder() };
    const result = await discover(options);
    expect(result.topics).toEqual((await discover()).topics);
    expect([result.warnings.length, mock.requests.length]).toEqual([2, 3]);
    mock.model = able;
    expect((await discover(options)).warnings).toEqual([]);
  });

  test("only the step that failed is lost", async () => {
    const { topics, warnings } = await discover((await mockWith({ reword: () => "" })).options);
    expect(warnings).toEqual([expect.stringMatching(/not used to reword key points/)]);
    expect(topics[0].themes.map(({ modelWritten }) => modelWritten)).toEqual([true, true, true, true]);
  });

  test("a signal stops a wait at once", async () => {
    const stop = new AbortController();
    const mock = await mockWith({
      code(_, response) {
        setTimeout(() => stop.abort(new Error("Stopped")), 100);
        return fail(response, 429, "Later", { "retry-after": "60" });
      },
    });
    await expect(count({ ...mock.options, signal: stop.signal })).rejects.toThrow("Stopped");
    expect(mock.sent("code")).toHaveLength(1);
  });
});

describe("nothing is lost to", () => {
  let calls = 0;
  const cutShort = JSON.stringify({ choices: [{ message: { content: null }, finish_reason: "length" }] });
  test.each([
    ["a 429 now and then", (request, response) => (calls++ % 5 ? able(request) : fail(response, 429, "Slow", NOW))],
    ["one bad reply", (request) => (request.body.seed === 0 ? "Hmm" : able(request))],
    [
      "reasoning and a code fence",
      (request) => `<think>{a}</think>\n\`\`\`json\n${JSON.stringify(able(request))}\n\`\`\``,
    ],
    [
      "reasoning that uses up the tokens",
      (request, response) =>
        request.body.max_tokens > 2000
          ? able(request)
          : void response.setHeader("content-type", "application/json").end(cutShort),
    ],
    [
      "a server that takes no schema",
      (request, response) => (request.body.response_format ? fail(response, 400, "Unknown field") : able(request)),
    ],
  ])("%s", async (_, own) => {
    const result = await count({ ...(await mockWith(own)).options, llmRows: 30 });
    expect([result.warnings, countsOf(result)]).toEqual([[], [20, 20, 20, 20]]);
  });

  test("a context that holds a smaller sample", async () => {
    const mock = await mockWith({
      draft: (request, response) => (request.data.responses.length > 15 ? fail(response, 413, "No") : able(request)),
    });
    expect((await discover({ ...mock.options, llmRows: 0 })).warnings).toEqual([]);
    expect(mock.sent("draft").map(({ data }) => data.responses.length)).toEqual([60, 30, 15]);
  });
});

describe("a clear error comes before any model loads", () => {
  const failing = (options) => count({ ...options, model: "no such model" });

  test.each([
    [
      "a wrong key",
      (_, response) => fail(response, 401, `Bad key ${KEY}`),
      /refused the key \(HTTP 401\). Check KPA_LLM_KEY.$/,
    ],
    [
      "a wrong path or name",
      (_, response) => fail(response, 404, "Not found"),
      /usually ends in \/v1, and --llm-model/,
    ],
    [
      "a name that is a bad request",
      (_, response) => fail(response, 400, "No such model"),
      /No such model. Check --llm-model/,
    ],
    ["a web page", (_, response) => void response.end("<!doctype html>"), /it is a web page/],
    ["a redirect", (_, response) => fail(response, 307, "Moved", { location: "/elsewhere" }), /307 Moved/],
  ])("for %s", async (_, own, message) => {
    const mock = await mockWith(own);
    await expect(failing({ ...mock.options, llmKey: KEY })).rejects.toThrow(message);
    expect(new Set(mock.requests.map(({ kind, path }) => `${kind} ${path}`))).toEqual(
      new Set(["test /v1/chat/completions"]),
    );
  });

  test("for a server that has stopped", async () => {
    const mock = await mockWith();
    mock.close();
    await expect(failing(mock.options)).rejects.toThrow(
      /^Can't reach the language model: .*ECONNREFUSED\). Start its server/,
    );
  });

  test.each([
    [() => ({ llmModel: undefined }), /needs both/],
    [() => ({ llm: undefined }), /needs both/],
    [() => ({ llm: undefined, llmModel: undefined, llmRows: 5 }), /needs both/],
    [(url) => ({ llm: url.replace("http://", "") }), /must be an address/],
    [(url) => ({ llm: url.replace("//", `//me:${KEY}@`) }), /must be an address.*KPA_LLM_KEY.$/],
    [(url) => ({ llm: `${url}?key=${KEY}` }), /must be an address.*KPA_LLM_KEY.$/],
    [() => ({ llmKey: `${KEY}\nmore` }), /^The language model's key holds characters/],
    [() => ({ llmTimeout: 0 }), /llmTimeout must be/],
  ])("for bad options, case %#", async (change, message) => {
    const mock = await mockWith();
    await expect(failing({ ...mock.options, ...change(mock.options.llm) })).rejects.toThrow(message);
    expect(mock.requests).toEqual([]);
  });
});

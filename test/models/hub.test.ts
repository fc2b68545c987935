import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { KpaError, UsageError } from "../../src/core/errors.js";
import type { Progress } from "../../src/core/progress.js";
import { resolveModel } from "../../src/models/hub.js";
import { modelDirectory } from "../../src/models/model-folder.js";
import { PINS } from "../../src/models/pins.js";
import { PRESETS } from "../../src/models/presets.js";
import { downloadPreset, listModels } from "../../src/models/store.js";
import { COMMIT, MODEL, type MockHub, startMockHub, WEIGHTS } from "../support/mock-hub.js";

const CUT = 100_000;

let hub: MockHub;
let home: string;

beforeEach(async () => {
  hub = await startMockHub();
  home = mkdtempSync(join(tmpdir(), "kpa-hub-"));
  for (const name of Object.keys(process.env)) if (/^HF_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv("HF_ENDPOINT", hub.endpoint);
  vi.stubEnv("HF_HOME", home);
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await hub.close();
  rmSync(home, { recursive: true });
});

const weights = () => hub.files.get(WEIGHTS)!;
const storedWeights = () => join(modelDirectory(MODEL, COMMIT), WEIGHTS);
const hasWeights = () => readFileSync(storedWeights()).equals(weights());
const cdnRanges = () => hub.requests.filter(({ server }) => server === "cdn").map(({ headers }) => headers.range);

function leavePart(bytes: Buffer) {
  mkdirSync(modelDirectory(MODEL, COMMIT), { recursive: true });
  writeFileSync(`${storedWeights()}.part`, bytes);
}

/** The one line that the user would see. */
async function failure(source = MODEL): Promise<string> {
  const error = await resolveModel(source).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(KpaError);
  expect(error.message).not.toContain("\n");
  return error.message;
}

describe("a download", () => {
  test("stores every file under the commit, with progress that rises to the total", async () => {
    const events: Progress[] = [];
    const folder = await resolveModel(MODEL, { onProgress: (event) => events.push(event) });

    expect(folder).toEqual({ id: MODEL, revision: COMMIT, directory: join(home, "kpa", "owner--model", COMMIT) });
    for (const [name, bytes] of hub.files) expect(readFileSync(join(folder.directory, name)).equals(bytes)).toBe(true);
    const total = Buffer.concat([...hub.files.values()]).length;
    const done = events.map((event) => event.done);
    expect(done.length).toBeGreaterThan(hub.files.size);
    expect(done).toEqual([...new Set(done)].sort((a, b) => a - b));
    expect(events.at(-1)).toEqual({ stage: "download", label: MODEL, done: total, total });
  });

  test("resumes where the connection was cut", async () => {
    let cut = () => {};
    hub.intercept(({ server, headers }, response) => {
      if (server !== "cdn" || headers.range) return false;
      response.writeHead(200, { "content-length": weights().length }).write(weights().subarray(0, CUT));
      cut = () => response.destroy();
      return true;
    });
    const before = hub.files.get("config.json")!.length + hub.files.get("tokenizer.json")!.length;
    await resolveModel(MODEL, { onProgress: ({ done }) => done === before + CUT && cut() });

    expect(cdnRanges()).toEqual([undefined, `bytes=${CUT}-`]);
    expect(hasWeights()).toBe(true);
  });

  test("resumes what an earlier run left", async () => {
    leavePart(weights().subarray(0, CUT));
    await resolveModel(MODEL);
    expect(cdnRanges()).toEqual([`bytes=${CUT}-`]);
    expect(hasWeights()).toBe(true);
  });

  test("starts again if what was left is damaged", async () => {
    leavePart(Buffer.alloc(CUT));
    await resolveModel(MODEL);
    expect(cdnRanges()).toEqual([`bytes=${CUT}-`, undefined]);
    expect(hasWeights()).toBe(true);
  });

  test("takes the whole file from a server that ignores ranges", async () => {
    leavePart(weights().subarray(0, CUT));
    hub.intercept(({ server }, response) => server === "cdn" && response.end(weights()));
    await resolveModel(MODEL);
    expect(cdnRanges()).toHaveLength(1);
    expect(hasWeights()).toBe(true);
  });

  test("keeps nothing whose hash is wrong, and never reports the end", async () => {
    hub.intercept(({ server }, response) => server === "cdn" && response.end(Buffer.alloc(weights().length)));
    const events: Progress[] = [];
    await expect(resolveModel(MODEL, { onProgress: (event) => events.push(event) })).rejects.toThrow(
      "model.safetensors arrived damaged",
    );
    expect([storedWeights(), `${storedWeights()}.part`].filter(existsSync)).toEqual([]);
    expect(events.at(-1)!.done).toBeLessThan(events.at(-1)!.total);
  });

  test("of a preset asks for the pinned commit, and holds the hub to the pinned hash", async () => {
    const { commit, files } = PINS[PRESETS.standard.encoder]!;
    const urls = new Set<string | undefined>();
    hub.intercept((_, response) => urls.add(response.req.url) && response.end(Buffer.alloc(files[0]!.size)));
    await expect(downloadPreset("standard")).rejects.toThrow("config.json arrived damaged");
    expect([...urls]).toEqual([`/${PRESETS.standard.encoder}/resolve/${commit}/config.json`]);
    expect((await listModels()).presets.map(({ downloaded }) => downloaded)).toEqual([false, false, false, false]);
  });

  test("outlasts a passing server error", async () => {
    hub.intercept(
      ({ server }, response) => server === "cdn" && cdnRanges().length === 1 && response.writeHead(503).end(),
    );
    await resolveModel(MODEL);
    expect(cdnRanges()).toHaveLength(2);
    expect(hasWeights()).toBe(true);
  });

  test("is made once when two runs want it together", async () => {
    await Promise.all([resolveModel(MODEL), resolveModel(MODEL)]);
    expect(cdnRanges()).toHaveLength(1);
    expect(hasWeights()).toBe(true);
  });

  test("stops on a signal, and leaves no lock", async () => {
    const controller = new AbortController();
    const reason = new Error("stopped");
    hub.intercept(({ server }) => {
      if (server === "cdn") controller.abort(reason);
      return server === "cdn";
    });
    await expect(resolveModel(MODEL, { signal: controller.signal })).rejects.toBe(reason);
    expect(existsSync(`${modelDirectory(MODEL, COMMIT)}.lock`)).toBe(false);
  });

  test("sends the token to the hub, and not to where it redirects", async () => {
    vi.stubEnv("HF_TOKEN", "made-up-token");
    await resolveModel(MODEL);
    const sent = new Set(hub.requests.map(({ server, headers }) => `${server}: ${headers.authorization}`));
    expect([...sent]).toEqual(["hub: Bearer made-up-token", "cdn: undefined"]);
  });

  test("keeps the token back when a redirect is followed for a file's hash", async () => {
    vi.stubEnv("HF_TOKEN", "made-up-token");
    hub.intercept(
      ({ server, name }, response) =>
        server === "hub" &&
        name === "config.json" &&
        response.writeHead(307, { location: `${hub.cdn}${response.req.url}` }).end(),
    );
    await resolveModel(MODEL);
    const heads = hub.requests.filter(({ server, method }) => server === "cdn" && method === "HEAD");
    expect(heads.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });
});

describe("a rate limit", () => {
  test.each([
    ["RateLimit", () => '"resolvers";r=0;t=1'],
    ["Retry-After", () => "1"],
    ["Retry-After", () => new Date(Date.now() + 2000).toUTCString()],
  ])("is waited out for as long as %s says", async (header, value) => {
    let until = 0;
    let refusals = 0;
    hub.intercept((_, response) => {
      until ||= Date.now() + 950;
      return Date.now() < until && ++refusals && response.writeHead(429, { [header]: value() }).end();
    });
    const onWarning = vi.fn();
    await resolveModel(MODEL, { onWarning });
    expect([refusals, hasWeights()]).toEqual([1, true]);
    expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/asks for a wait of [12] s/)]]);
  });

  test("that would take an hour is an error at once", async () => {
    hub.intercept((_, response) => response.writeHead(429, { "retry-after": 3600 }).end());
    expect(await failure()).toContain("try again in 3600 seconds, or set HF_TOKEN");
    expect(hub.requests).toHaveLength(1);
  });
});

test.each([
  [{}, "Bearer saved-token"],
  [{ HF_TOKEN: "given-token" }, "Bearer given-token"],
  [{ HF_HUB_DISABLE_IMPLICIT_TOKEN: "1" }, undefined],
])("after hf auth login, with %j, the hub gets %s", async (variables, authorization) => {
  writeFileSync(join(home, "token"), "saved-token\n");
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  await resolveModel(MODEL);
  expect(hub.requests[0]!.headers.authorization).toBe(authorization);
});

describe("the cache", () => {
  test("serves a model with no request, by name and by commit, also with HF_HUB_OFFLINE", async () => {
    const folder = await resolveModel(MODEL);
    hub.requests.length = 0;
    expect(await resolveModel(MODEL)).toEqual(folder);
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    expect(await resolveModel(MODEL)).toEqual(folder);
    expect(await resolveModel(`${MODEL}@${COMMIT}`)).toEqual(folder);
    expect(hub.requests).toEqual([]);
  });

  test("replaces a file that has changed on the disk", async () => {
    await resolveModel(MODEL);
    writeFileSync(storedWeights(), Buffer.alloc(weights().length));
    utimesSync(storedWeights(), 0, 0);
    await resolveModel(MODEL);
    expect(hasWeights()).toBe(true);
  });

  test("takes a file that Python has downloaded", async () => {
    const snapshot = join(home, "hub", "models--owner--model", "snapshots", COMMIT);
    mkdirSync(snapshot, { recursive: true });
    writeFileSync(join(snapshot, WEIGHTS), weights());
    await resolveModel(MODEL);
    expect(cdnRanges()).toEqual([]);
    expect(hasWeights()).toBe(true);
  });
});

describe("one clear line", () => {
  test.each([MODEL, "standard"])("for %s with HF_HUB_OFFLINE, and no request", async (source) => {
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    expect(await failure(source)).toMatch(/not downloaded and HF_HUB_OFFLINE is set.*--model FOLDER/);
    expect(hub.requests).toEqual([]);
  });

  test("for an unknown model, with no retry", async () => {
    expect(await failure("owner/other")).toMatch(/owner\/other: the hub has no config\.json/);
    expect(hub.requests).toHaveLength(1);
  });

  test("for a model without safetensors", async () => {
    hub.files.delete(WEIGHTS);
    expect(await failure()).toContain("the hub has no model.safetensors");
  });

  test.each([401, 403])("for HTTP %i, with no retry", async (status) => {
    hub.intercept((_, response) => response.writeHead(status).end());
    expect(await failure()).toMatch(new RegExp(`HTTP ${status}.*set HF_TOKEN`));
    expect(hub.requests).toHaveLength(1);
  });

  test("for a hub that hangs up", async () => {
    hub.intercept((_, response) => response.destroy());
    expect(await failure()).toMatch(/the connection to 127\.0\.0\.1:\d+ failed/);
  });

  test("for a hub that stays silent", async () => {
    vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", "0.05");
    hub.intercept(() => true);
    expect(await failure()).toContain("stopped answering");
  });

  test("for a malformed token, without quoting it", async () => {
    vi.stubEnv("HF_TOKEN", "made-up\ntoken");
    const message = await failure();
    expect(message).toContain("HF_TOKEN holds characters");
    expect(message).not.toContain("made-up");
  });

  test("for a cache that can't be written", async () => {
    writeFileSync(join(home, "kpa"), "");
    expect(await failure()).toContain("Set HF_HOME to a writable folder");
  });

  test("for a name that is no preset, folder or hub id", async () => {
    await expect(resolveModel("standrad")).rejects.toBeInstanceOf(UsageError);
    await expect(downloadPreset("standrad")).rejects.toBeInstanceOf(UsageError);
  });
});

describe("a folder", () => {
  test("is used where it is", async () => {
    for (const name of ["config.json", "tokenizer.json", WEIGHTS]) writeFileSync(join(home, name), "");
    expect(await resolveModel(home)).toEqual({ id: home, revision: null, directory: home });
    expect(hub.requests).toEqual([]);
  });

  test("has its missing files named", async () => {
    writeFileSync(join(home, "config.json"), "{}");
    expect(await failure(home)).toContain("lacks tokenizer.json, model.safetensors.");
  });
});

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROUTES } from "../../../src/apps/server/routes.js";
import { sampleResult } from "../../report/sample.js";
import { saveProject } from "../../support/projects.js";
import { THREE_POINTS } from "../../support/responses.js";
import { MAIN, scratchFolder, startServer } from "../../support/server.js";

const FILE = THREE_POINTS.join("\n");
const TOKEN = "a-token-for-this-test";

test("another Host, another Origin and a large body are refused", async () => {
  const { url, send } = await startServer(scratchFolder(), ["--max-upload", "1"]);
  const statusAs = async (host: string) =>
    (await once(get(url, { headers: { host } }), "response"))[0].resume().statusCode;
  expect([await statusAs("localhost:1"), await statusAs("localhost.example")]).toEqual([200, 403]);
  for (const headers of [{ Origin: "http://site.example" }, { Origin: "null" }, { "Sec-Fetch-Site": "cross-site" }]) {
    expect((await send("POST", "?name=a.txt", FILE, headers)).status).toBe(403);
  }
  expect((await send("POST", "?name=a.txt", FILE, { Origin: url.slice(0, -1) })).status).toBe(201);
  const large = await send("POST", "?name=a.txt", "a".repeat(1e6 + 1));
  expect([large.status, (await large.json()).error]).toEqual([413, expect.stringContaining("--max-upload")]);
});

test("a token is needed beyond loopback, and then on every request", async () => {
  const dir = scratchFolder();
  const refused = spawnSync(process.execPath, [MAIN, "serve", "--dir", dir, "--host", "0.0.0.0"], {
    encoding: "utf8",
    timeout: 60_000,
  });
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("needs a token") });
  const { send } = await startServer(dir, ["--token", TOKEN]);
  const statusWith = async (token: string) =>
    (await send("GET", "", undefined, { Authorization: `Bearer ${token}` })).status;
  expect([(await send("GET", "")).status, await statusWith("wrong"), await statusWith(TOKEN)]).toEqual([401, 401, 200]);
});

test("a bad upload gets the command line's message, and is not kept", async () => {
  const [cwd, dir] = [scratchFolder(), scratchFolder()];
  const broken = 'id,text\n1,"Never closed\n2,Next\n';
  writeFileSync(join(cwd, "a.csv"), broken);
  const { stderr } = spawnSync(process.execPath, [MAIN, "analyze", "a.csv"], { cwd, encoding: "utf8" });
  const { error } = await (await startServer(dir)).ask("POST", "?name=a.csv", broken);
  expect(`error: ${error}\n`).toBe(stderr);
  expect(readdirSync(dir)).toEqual([]);
});

test("no request names a path", async () => {
  const parent = scratchFolder();
  const { send, ask } = await startServer(join(parent, "work"));
  const { id } = await ask("POST", "?name=../escaped.txt", FILE);
  expect(readdirSync(parent, { recursive: true }).sort()).toEqual([
    "work",
    join("work", id),
    join("work", id, "project.json"),
    join("work", id, "upload"),
  ]);
  expect((await send("GET", `/..%2Fwork%2F${id}`)).status).toBe(404);
  expect((await send("GET", `/${id}/exports/..%2Fupload`)).status).toBe(400);
  for (const settings of [{ model: parent }, { cache: parent }])
    expect((await send("POST", `/${id}/analysis`, settings)).status).toBe(400);
});

test("the OpenAPI description has every route", async () => {
  const { url } = await startServer(scratchFolder());
  const { openapi, paths } = await (await fetch(`${url}api/openapi.json`)).json();
  expect(openapi).toBe("3.1.0");
  for (const { path, method, summary } of Object.values(ROUTES)) expect(paths[path][method].summary).toBe(summary);
});

test("a project's life: a failed run, a run, edits that clash, exports and deletion", async () => {
  const dir = scratchFolder();
  const { send, ask, settled } = await startServer(dir, ["--model", "fast"]);
  const { id } = await ask("POST", "?name=a.txt", FILE);
  const edit = (body: object, query = "") => send("POST", `/${id}/edits${query}`, { topic: 0, ...body });
  expect((await edit({ type: "delete", keyPointId: "kp1" })).status).toBe(409);
  await send("POST", `/${id}/analysis`, { textColumns: ["missing"] });
  expect(await settled(id)).toMatchObject({ analysed: false, problem: expect.stringContaining('no column "missing"') });
  await send("POST", `/${id}/analysis`, { k: 3 });
  expect(await settled(id)).toMatchObject({ analysed: true, problem: null });
  expect((await send("POST", `/${id}/analysis`, {})).status).toBe(409);

  expect((await edit({ type: "delete", keyPointId: "kp3" }, "?revision=0")).status).toBe(200);
  expect((await edit({ type: "delete", keyPointId: "kp2" }, "?revision=0")).status).toBe(409);
  expect((await edit({ type: "delete", keyPointId: "kp3" })).status).toBe(400);
  const { responseId } = await ask("GET", `/${id}/audit/0`);
  expect((await edit({ type: "judge", responseId: responseId === "1" ? "2" : "1", keyPointIds: [] })).status).toBe(400);
  expect((await edit({ type: "judge", responseId, keyPointIds: [] })).status).toBe(200);
  expect((await ask("GET", `/${id}/exports/result.json`)).topics[0]).toMatchObject({
    keyPoints: { length: 2 },
    audit: { responses: 1 },
  });

  const path = join(dir, id, "project.json");
  writeFileSync(path, readFileSync(path, "utf8").replace('"version":1', '"version":2'));
  expect(await ask("GET", "")).toMatchObject([{ id, problem: expect.stringContaining("later version") }]);
  expect((await send("DELETE", `/${id}`)).status).toBe(204);
  expect(readdirSync(dir)).toEqual([]);
});

test("undone edits can be redone, until a new edit is made", async () => {
  const dir = scratchFolder();
  const id = saveProject(dir, sampleResult());
  const { ask, send } = await startServer(dir);
  const remove = (keyPointId: string) => ({ type: "delete", topic: 0, keyPointId });
  for (const keyPointId of ["kp1", "kp2"]) await send("POST", `/${id}/edits`, remove(keyPointId));
  for (const _ of [1, 2]) await send("DELETE", `/${id}/edits/last`);
  expect(await ask("POST", `/${id}/edits/redo`)).toMatchObject({ edits: [remove("kp1")], undone: [remove("kp2")] });
  expect(await ask("POST", `/${id}/edits`, remove("kp3"))).toMatchObject({ undone: [], revision: 6 });
  expect((await send("POST", `/${id}/edits/redo`)).status).toBe(409);
});

test("a damaged file is named, whatever is asked of its project", async () => {
  const dir = scratchFolder();
  const { send } = await startServer(dir);
  const [draft, count, exported] = [
    ["GET", "/draft"],
    ["GET", "/count"],
    ["GET", "/exports/result.md"],
  ];
  const others = [
    ["GET", "/audit/0"],
    ["POST", "/count"],
    ["POST", "/edits", { type: "delete", topic: 0, keyPointId: "kp1" }],
  ];
  const cases = [
    ["draft.json", "{}", [draft, exported, ...others]],
    ["draft.json", JSON.stringify(sampleResult()).replace('"responseId":"c"', '"responseId":"x"'), [draft]],
    ["draft.json", "", [draft]],
    ["counts.json", "{}", [count, exported]],
  ];
  for (const [file, content, requests] of cases) {
    const id = saveProject(dir, sampleResult());
    writeFileSync(join(dir, id, file), content);
    for (const [method, path, body] of requests) {
      const answer = await send(method, `/${id}${path}`, body);
      expect([answer.status, (await answer.json()).error]).toEqual([
        400,
        expect.stringContaining(`${id}/${file} is damaged`),
      ]);
    }
  }
  const id = saveProject(dir, sampleResult(), { edits: [{ type: "delete", topic: 0, keyPointId: "kp9" }] });
  expect((await (await send("GET", `/${id}/draft`)).json()).error).toContain("project.json is damaged");
});

test("questions keep the file's order, and the exported list gives the same counts with no flag", async () => {
  const dir = scratchFolder();
  const { send, ask, settled } = await startServer(dir, ["--model", "fast"]);
  const questions = ["What should change?", "And what else?"];
  const near = ["The flat is dear", "The street is bumpy", "I read a lot of books", "Housing is a worry"];
  const texts = [...THREE_POINTS, ...near];
  const file = [questions, ...texts.map((text, at) => [text, texts.at(-at)])].join("\n");
  const { id: first } = await ask("POST", "?name=a.csv", file);
  await send("PUT", `/${first}/settings`, { k: 3, strictness: "strict" });
  const { id, settings } = await ask("POST", `/${first}/copies`);
  await send("POST", `/${id}/analysis`, settings);
  await settled(id);
  const { topics } = await ask("GET", `/${id}/exports/result.json`);
  expect(topics.map(({ topic }) => topic)).toEqual(questions);

  writeFileSync(join(dir, "list.csv"), await (await send("GET", `/${id}/exports/key-points.csv`)).text());
  const flags = ["--key-points", join(dir, "list.csv"), "--format", "json"];
  const { stdout } = spawnSync(process.execPath, [MAIN, "match", "-", ...flags], { input: file, encoding: "utf8" });
  const again = JSON.parse(stdout);
  expect(again.run.options).toMatchObject({ strictness: "strict", model: "fast" });
  const counts = ({ keyPoints }) => keyPoints.map(({ id, count }) => [id, count]);
  expect(again.topics.toReversed().map(counts)).toEqual(topics.map(counts));
});

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { THREE_POINTS } from "../../support/responses.js";
import { scratchFolder, startServer } from "../../support/server.js";

const FAST = ["--model", "fast", "--threads", "1"];
const add = (text: string) => ({ type: "add", topic: 0, text, stance: null });

/** Loaded into the server, this kills it when it has written half of any file that holds the word. */
const DIE_WHILE_SAVING = `data:text/javascript,${encodeURIComponent(`
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  const write = fs.writeFileSync;
  fs.writeFileSync = (path, content, options) => {
    if (!content.includes("Fatal")) return write(path, content, options);
    write(path, content.slice(0, content.length / 2), options);
    process.kill(process.pid, "SIGKILL");
  };
  syncBuiltinESMExports();`)}`;

test("killed during an analysis, a save and a count, the server restarts with every confirmed edit", async () => {
  const dir = scratchFolder();
  let server = await startServer(dir, FAST);
  const responses = [...THREE_POINTS, ...Array.from({ length: 300 }, (_, at) => `Bench ${at} needs paint`)];
  const { id } = await server.ask("POST", "?name=a.txt", responses.join("\n"));
  await server.send("POST", `/${id}/analysis`, { k: 3 });
  await vi.waitUntil(async () => (await server.ask("GET", `/${id}`)).running?.total > 0, {
    timeout: 100_000,
    interval: 5,
  });
  await server.kill();

  server = await startServer(dir, FAST, ["--import", DIE_WHILE_SAVING]);
  expect(await server.ask("GET", `/${id}`)).toMatchObject({
    analysed: false,
    settings: { k: 3 },
    problem: expect.stringContaining("stopped"),
  });
  await server.send("POST", `/${id}/analysis`, { k: 3 });
  await server.settled(id);
  await server.send("POST", `/${id}/edits`, add("Paint the benches"));
  await expect(server.send("POST", `/${id}/edits`, add("Fatal"))).rejects.toThrow();
  await server.ended;
  expect(readdirSync(join(dir, id))).toContainEqual(expect.stringMatching(/^project\.json\.\d+$/));

  server = await startServer(dir, FAST);
  expect(readdirSync(join(dir, id)).sort()).toEqual(["draft.json", "project.json", "upload"]);
  await server.send("POST", `/${id}/count`);
  expect(await server.ask("POST", `/${id}/edits`, add("Open a cinema"))).toMatchObject({ running: { step: "count" } });
  await server.kill();

  server = await startServer(dir, FAST);
  expect(await server.ask("GET", `/${id}`)).toMatchObject({
    edits: [add("Paint the benches"), add("Open a cinema")],
    problem: expect.stringContaining("stopped"),
  });
  await server.send("POST", `/${id}/count`);
  expect(await server.settled(id)).toMatchObject({ problem: null });
  expect(await server.ask("GET", `/${id}/exports/result.json`)).toMatchObject({
    warnings: [],
    topics: [{ keyPoints: { length: 5 } }],
  });
});

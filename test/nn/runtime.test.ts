// Runs the built package.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { input } from "../../src/nn/graph.js";
import { matMul } from "../../src/nn/ops.js";
import { createPool } from "../../src/nn/runtime/pool.js";
import { scratchFolder } from "../support/server.js";

/** The runtime also keeps quiet under this variable, so a failing test sends nothing either. */
const node = (script: string, cwd = ".", env = {}) =>
  execFileSync(process.execPath, ["-e", script], {
    cwd,
    env: { ORT_RUNNING_UNIT_TESTS: "1", ...env },
    encoding: "utf8",
  });

test("telemetry is forbidden in the real environment, even when the library is called from a worker thread", () => {
  const inWorker = `import("./dist/nn/runtime/backend.js").then(async ({ detectBackend }) =>
    require("node:worker_threads").parentPort.postMessage(await detectBackend()))`;
  const script = `new (require("node:worker_threads").Worker)(${JSON.stringify(inWorker)}, { eval: true })
    .on("message", (backend) => console.log(backend, process.env.ORT_DISABLE_TELEMETRY))`;
  expect(node(script)).toBe("native 1\n");
});

test("a graph that can't be loaded fails every job with the runtime's error", async () => {
  const pool = await createPool({ out: { ...matMul(input("a"), input("a")), type: "NoSuchOperator" } }, { threads: 1 });
  const feeds = { a: { data: Float32Array.of(1), dims: [1, 1] } };
  for (const _ of ["first", "later"]) await expect(pool.run(feeds)).rejects.toThrow("NoSuchOperator");
  await pool.close();
});

test("graphs share threads, and one goes on when another is closed or can't be loaded", async () => {
  const square = matMul(input("a"), input("a"));
  const graphs = [square, matMul(square, input("a")), { ...square, type: "NoSuchOperator" }];
  const [squares, cubes, broken] = await Promise.all(graphs.map((out) => createPool({ out })));
  const feeds = { a: { data: Float32Array.of(3), dims: [1, 1] } };
  const runs = (pool) => Promise.all(Array.from({ length: 8 }, async () => (await pool.run(feeds)).out.data[0]));
  expect((await Promise.all([runs(squares), runs(cubes)])).map((own) => [...new Set(own)])).toEqual([[9], [27]]);
  await expect(broken.run(feeds)).rejects.toThrow("NoSuchOperator");
  await Promise.all([broken.close(), squares.close()]);
  expect(await runs(cubes)).toEqual(Array(8).fill(27));
  await cubes.close();
  expect(await runs(squares)).toEqual(Array(8).fill(9));
  await squares.close();
});

test.runIf(process.platform === "linux" && process.arch === "x64")(
  "the runtime stays native when npm deletes its package after the preinstall script",
  () => {
    const root = scratchFolder();
    for (const path of ["dist/nn/runtime", "scripts/keep-runtime.js"])
      cpSync(path, join(root, path), { recursive: true });
    writeFileSync(join(root, "package.json"), '{ "type": "module" }');
    mkdirSync(join(root, "node_modules"));
    const [common, native] = ["node_modules/onnxruntime-common", "node_modules/onnxruntime-node"];
    const backend = () =>
      node('import("./dist/nn/runtime/backend.js").then((m) => m.detectBackend()).then(console.log)', root);
    const preinstall = () => execFileSync(process.execPath, ["scripts/keep-runtime.js"], { cwd: root });
    symlinkSync(resolve(common), join(root, common));
    preinstall();
    expect(backend()).toBe("wasm\n");
    symlinkSync(resolve(native), join(root, native));
    preinstall();
    rmSync(join(root, native));
    expect(backend()).toBe("native\n");
  },
);

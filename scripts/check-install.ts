// Installs the package as its users do, each time in an empty folder, and analyses a few lines with it.
// The tarball is packed from the working tree; the git URL gives the last commit.
// Usage: npm run check-install

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Result } from "../src/core/result.js";

// Model-written answers.
const ANSWERS = [
  "The rent is too high.",
  "Rent is far too high here.",
  "Rents in this town are too high.",
  "We need more buses.",
  "The city needs more buses.",
  "There should be more buses.",
];

const root = new URL("../", import.meta.url);
const npmCli = process.env.npm_execpath ?? assert.fail("Run this with `npm run check-install`.");
const plainEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_config_)?onnxruntime|^kpa_/i.test(name)),
);
const scratch = mkdtempSync(join(tmpdir(), "kpa-install-"));

function npm(args: string[], cwd: string, variables: NodeJS.ProcessEnv = {}) {
  const env = { ...plainEnv, ...variables };
  const { status, stdout, stderr } = spawnSync(process.execPath, [npmCli, ...args], { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, `npm ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return { stdout, stderr };
}

/** Returns the runtime that the installed command used. */
function check(name: string, source: string, variables?: NodeJS.ProcessEnv): string {
  const folder = join(scratch, "user");
  mkdirSync(folder);
  // Without one, npm would install into any project above the temporary folder.
  writeFileSync(join(folder, "package.json"), "{}\n");
  npm(["install", source], folder, variables);

  writeFileSync(join(folder, "answers.txt"), ANSWERS.join("\n"));
  const { stdout, stderr } = npm(["exec", "--no", "--", "kpa", "analyze", "answers.txt", "--format", "json"], folder);
  const { run, topics } = JSON.parse(stdout) as Result;
  const counts = topics.flatMap(({ keyPoints }) => keyPoints.map(({ count }) => count));
  assert.deepEqual(counts, [3, 3], `${name}: expected a key point for rent and one for buses`);
  const { backend } = run.runtime;
  assert.equal(/WebAssembly/.test(stderr), backend === "wasm", `${name}: the hint must come with the fallback only`);

  console.log(`${name}: works, on the ${backend} runtime`);
  rmSync(folder, { recursive: true });
  return backend;
}

try {
  npm(["pack", "--pack-destination", scratch], fileURLToPath(root));
  const tarball = join(scratch, readdirSync(scratch)[0]!);
  assert.equal(check("tarball", tarball), "native");
  assert.equal(check("git URL", `git+${root.href.replace(/\/$/, "")}`), "native");
  // The install script of onnxruntime-node fails on this value, as it does when it can't fetch its GPU libraries.
  const failing = { ONNXRUNTIME_NODE_INSTALL: "none-such" };
  if (process.platform === "linux" && process.arch === "x64") {
    assert.equal(check("tarball, with a failing GPU download", tarball, failing), "native");
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

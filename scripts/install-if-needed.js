// Brings node_modules into line with package-lock.json, and does nothing if it already is.
// Plain JavaScript with no dependencies, because it runs before any are installed.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const root = new URL("../", import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), "utf8"));

function installedVersion(path) {
  try {
    return readJson(`${path}/package.json`).version;
  } catch {
    return null;
  }
}

/** Most optional packages are for one platform each. The runtime is missing where its install script has failed. */
function isNeeded(path, { optional, os }) {
  if (path === "node_modules/onnxruntime-node") return os?.includes(process.platform) ?? true;
  return path !== "" && (!optional || /^node_modules\/(bullmq|ioredis)$/.test(path));
}

const upToDate = Object.entries(readJson("package-lock.json").packages).every(
  ([path, locked]) => !isNeeded(path, locked) || installedVersion(path) === locked.version,
);

if (!upToDate) {
  // No dependency needs its install script. That of onnxruntime-node only fetches CUDA libraries, and where it
  // can't, npm drops the package and the native runtime with it.
  const { status } = spawnSync("npm install --no-save --ignore-scripts --include=dev --include=optional", {
    cwd: root,
    shell: true, // On Windows, npm is a batch file.
    stdio: ["ignore", process.stderr, process.stderr],
  });
  process.exitCode = status ?? 1;
}

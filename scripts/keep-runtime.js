// The package's preinstall script. On Linux x64, onnxruntime-node's own install script fetches GPU libraries that kpa
// doesn't use, and if that fails, npm deletes the package, whose CPU library is complete. npm unpacks every package and
// runs every preinstall script before that one, so this keeps hard links to the files that kpa needs. They take no
// space while the originals are there. src/nn/runtime/backend.ts loads them if the package has gone.

import { copyFileSync, linkSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const kept = fileURLToPath(new URL("../.runtime", import.meta.url));
const NEEDED = /^(package\.json|dist\/.*\.js|bin\/[^/]+\/linux\/x64\/[^/]+)$/;

if (process.platform === "linux" && process.arch === "x64") {
  try {
    const source = dirname(createRequire(import.meta.url).resolve("onnxruntime-node/package.json"));
    rmSync(kept, { recursive: true, force: true });
    for (const name of readdirSync(source, { recursive: true }).filter((name) => NEEDED.test(name))) {
      mkdirSync(dirname(join(kept, name)), { recursive: true });
      try {
        linkSync(join(source, name), join(kept, name));
      } catch {
        copyFileSync(join(source, name), join(kept, name));
      }
    }
  } catch {
    // Optional packages were left out. kpa still runs, on WebAssembly.
  }
}

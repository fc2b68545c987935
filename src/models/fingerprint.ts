import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { join } from "node:path";
import type { ModelRecord, Run } from "../core/result.js";
import { VERSION } from "../core/version.js";
import { OPTIONAL_FILES, REQUIRED_FILES } from "./pins.js";

/** Equal for two models only if they give the same answers. A model in a folder is known by its files, not its path. */
export async function fingerprint(record: ModelRecord, runtime: Run["runtime"]): Promise<string> {
  const { role, id, revision, adapter } = record;
  const hash = createHash("sha256").update(
    JSON.stringify([VERSION, role, revision && id, revision, adapter?.hash, runtime]),
  );
  const files = revision ? [] : [...REQUIRED_FILES, ...OPTIONAL_FILES].map((name) => join(id, name));
  for (const path of files.filter(existsSync)) {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  }
  return hash.digest("hex").slice(0, 32);
}

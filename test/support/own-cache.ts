// Each test file, with the processes that it starts, has an empty cache of its own and never touches the user's.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "kpa-cache-"));
process.env.KPA_CACHE_DIR = folder;
delete process.env.KPA_CACHE_MB;
afterAll(() => rmSync(folder, { recursive: true, force: true }));

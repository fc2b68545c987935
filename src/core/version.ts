import { createRequire } from "node:module";

/** Read from package.json, which is one folder up from both `src` and `dist`, so that a release changes one file. */
export const VERSION = (createRequire(import.meta.url)("../../package.json") as { version: string }).version;

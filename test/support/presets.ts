import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { BASES, PINS } from "../../src/models/pins.js";
import { isPreset, PRESETS, type PresetName } from "../../src/models/presets.js";

/** `fast` shares its base models with `standard`, so by default the tests download nothing else. */
export const testedPresets: PresetName[] =
  process.env.KPA_TEST_PRESETS === "all" ? Object.keys(PRESETS).filter(isPreset) : ["standard", "fast"];

/** The hub ids that the tested presets use. The multilingual verifier is a larger and slower twin of the English one. */
export const testedModels: string[] = Object.keys(PINS).filter(
  (id) =>
    id !== BASES.multilingualNli &&
    testedPresets.some((name) => PRESETS[name].encoder === id || PRESETS[name].verifier === id),
);

/** What PyTorch gave for a model, as written by scripts/fixtures/models.py. */
export function reference<T = Record<string, unknown>>(id: string): T {
  return JSON.parse(readFileSync(new URL(`../fixtures/reference/${posix.basename(id)}.json`, import.meta.url), "utf8"));
}

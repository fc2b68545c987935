import { downloadPreset, listModels } from "../../src/models/store.js";
import { testedPresets } from "./presets.js";

/** Runs once before all tests, so that none of them spends its time limit on a download. */
export async function setup(): Promise<void> {
  for (const name of testedPresets) {
    // Listed afresh each time, because presets share models.
    const preset = (await listModels()).presets.find((stored) => stored.name === name)!;
    if (preset.downloaded) continue;
    console.error(`Downloading the ${name} preset (up to ${Math.round(preset.bytes / 1e6)} MB), once only.`);
    await downloadPreset(name);
  }
}

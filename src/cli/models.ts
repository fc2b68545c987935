import type { Command } from "commander";
import { UsageError } from "../errors.js";
import { printable } from "../report/printable.js";
import { say } from "./stderr.js";

export function addModelsCommand(program: Command): void {
  program
    .command("models")
    .description("list the model presets, or download one")
    .action(list)
    .command("download")
    .description("download a preset, so that it works offline")
    .argument("[preset]", "a name from `kpa models`", "standard")
    .action(download);
}

async function list(): Promise<void> {
  const [{ listModels }, { formatBytes }] = await Promise.all([import("../models/store.js"), import("./progress.js")]);
  const { directory, presets } = await listModels();
  const blocks = presets.map(({ name, description, downloaded, bytes, models }) =>
    [
      `${name} (${formatBytes(bytes)}, ${downloaded ? "downloaded" : "not downloaded"})`,
      `  ${description}`,
      ...models.map(({ role, id }) => `  ${role}: ${id}`),
    ].join("\n"),
  );
  process.stdout.write(`${blocks.join("\n\n")}\n\nModels are kept in ${printable(directory)}\n`);
}

async function download(preset: string): Promise<void> {
  const { isPreset, PRESETS } = await import("../models/presets.js");
  if (!isPreset(preset)) {
    throw new UsageError(`There is no preset "${preset}". The presets are ${Object.keys(PRESETS).join(", ")}.`);
  }
  const { downloadPreset } = await import("../models/store.js");
  const { progressReporter } = await import("./progress.js");
  await downloadPreset(preset, { onProgress: progressReporter() });
  say(`The ${preset} preset is ready, and works offline.`);
}

import type { Command } from "commander";
import { formatCount, printable } from "../../core/printable.js";
import { say, warn } from "./stderr.js";

export function addModelsCommand(program: Command): void {
  const models = program
    .command("models")
    .description("list the model presets, download one, or clear the cache")
    .action(list);
  models
    .command("download")
    .description("download a preset, so that it works offline")
    .argument("[preset]", "a name from `kpa models`, or `names` for the model that --publish uses", "standard")
    .action(download);
  models.command("clear-cache").description("delete cached vectors and verdicts; downloaded models stay").action(clear);
}

async function list(): Promise<void> {
  const [{ describeCache, listModels }, { formatBytes }] = await Promise.all([
    import("../../models/store.js"),
    import("./progress.js"),
  ]);
  const { directory, presets } = await listModels();
  const blocks = presets.map(({ name, description, downloaded, bytes, models }) =>
    [
      `${name} (${formatBytes(bytes)}, ${downloaded ? "downloaded" : "not downloaded"})`,
      `  ${description}`,
      ...models.map(({ role, id }) => `  ${role}: ${id}`),
    ].join("\n"),
  );
  const cache = describeCache();
  const places = [
    `Models are kept in ${printable(directory)}`,
    `The cache is in ${printable(cache.directory)}`,
    `  ${await contents(cache)}, with a limit of ${formatBytes(cache.limit)}`,
  ];
  process.stdout.write(`${blocks.join("\n\n")}\n\n${places.join("\n")}\n`);
}

async function clear(): Promise<void> {
  const { clearCache } = await import("../../models/store.js");
  const cleared = clearCache();
  say(`Cleared ${await contents(cleared)} from ${cleared.directory}`);
}

async function contents({ entries, bytes }: { entries: number; bytes: number }): Promise<string> {
  const { formatBytes } = await import("./progress.js");
  return `${formatCount(entries)} ${entries === 1 ? "entry" : "entries"} (${formatBytes(bytes)})`;
}

async function download(preset: string): Promise<void> {
  const { downloadPreset } = await import("../../models/store.js");
  const { progressReporter } = await import("./progress.js");
  await downloadPreset(preset, { onProgress: progressReporter(), onWarning: warn });
  say(`The ${preset === "names" ? "model that finds names" : `${preset} preset`} is ready, and works offline.`);
}

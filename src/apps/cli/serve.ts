import { type Command, InvalidArgumentError, Option } from "commander";
import type { ServeOptions } from "../server/serve.js";
import { positiveInteger } from "./flags.js";
import { addLlmFlags } from "./llm-flags.js";
import { say } from "./stderr.js";

function portNumber(value: string): number {
  if (!/^\d{1,5}$/.test(value) || Number(value) > 65_535)
    throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(value);
}

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("analyse files and review their key points in a browser")
    .option("--dir <folder>", "where uploads, results and edits are kept", "kpa-projects")
    .option("--port <n>", "port to listen on; 0 takes any free one", portNumber, 8377)
    .option("--host <address>", "address to listen on; any but loopback needs a token", "127.0.0.1")
    .addOption(new Option("--token <secret>", "a secret that every request must carry").env("KPA_TOKEN"))
    .option("--max-upload <MB>", "the largest file to accept", positiveInteger, 100)
    .option("--model <name>", "the usual model: a preset, a hub id or a folder (default: standard)")
    .option("--threads <n>", "threads to use (default: every core)", positiveInteger)
    .option("--no-cache", "neither read nor write the cache; counting again is then slow");
  addLlmFlags(command).action(async (flags: ServeOptions) => {
    const { serve } = await import("../server/serve.js");
    const { url, folder } = await serve({ ...flags, onNotice: say });
    say(`Work is saved in ${folder}. Open this link, and press Ctrl-C here to stop.`);
    process.stdout.write(`${url}\n`);
  });
}

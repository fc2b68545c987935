// Starts llama.cpp's server on loopback, with SmolLM2 converted from its safetensors. `llama-server` and
// `llama-quantize` must be on the PATH. Run by itself, it serves until Ctrl-C, for bench/llm.ts.
// Usage: tsx scripts/llama-server.ts [--model HUB_ID] [--port N] [--threads N]

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { resolveModel } from "../src/models/hub.js";
import { writeGguf } from "./llama-gguf.js";

const { values } = parseArgs({
  options: {
    model: { type: "string", default: "HuggingFaceTB/SmolLM2-360M-Instruct" },
    port: { type: "string", default: "8391" },
    threads: { type: "string", default: "1" },
  },
});

/** The model in 8 bits. It is kept beside the download. */
async function convert(id: string): Promise<string> {
  const { directory } = await resolveModel(id);
  const [whole, draft, done] = ["bf16", "draft", "q8_0"].map((name) => join(directory, `${name}.gguf`)) as [
    string,
    string,
    string,
  ];
  if (existsSync(done)) return done;
  writeGguf(directory, whole);
  execFileSync("llama-quantize", [whole, draft, "Q8_0", values.threads], { stdio: "ignore" });
  rmSync(whole);
  renameSync(draft, done);
  return done;
}

export async function startLlama(key?: string): Promise<{ flags: string[]; stop(): Promise<unknown> }> {
  const { model, port, threads } = values;
  const settings = [
    "--host",
    "127.0.0.1",
    "--port",
    port,
    "--threads",
    threads,
    "--ctx-size",
    "4096",
    "--parallel",
    "1",
  ];
  const server = spawn("llama-server", [
    "--model",
    await convert(model),
    ...settings,
    "--cache-ram",
    "0",
    ...(key ? ["--api-key", key] : []),
  ]);
  const ended = once(server, "exit");
  process.once("exit", () => server.kill());
  let log = "";
  for (const stream of [server.stdout, server.stderr])
    stream.on("data", (chunk) => (log = (log + chunk).slice(-20_000)));
  // Its own word, and not an answer on the port, which another program may hold.
  while (!/server is listening/.test(log)) {
    if (await Promise.race([ended, sleep(200)])) throw new Error(`llama-server ended:\n${log}`);
  }
  return {
    flags: ["--llm", `http://127.0.0.1:${port}/v1`, "--llm-model", model.split("/").at(-1)!],
    async stop() {
      server.kill();
      return ended;
    },
  };
}

if (import.meta.url === pathToFileURL(process.argv[1]!).href) console.log((await startLlama()).flags.join(" "));

import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";

export interface Peer {
  /** Seconds that the peer took for a task of `peer.py`, without loading its model. */
  time(request: { task: string } & Record<string, unknown>): Promise<number>;
  ask<Reply>(request: object): Promise<Reply>;
  close(): void;
}

/** KPA_PYTHON if it is set; otherwise .venv, which is made and filled on first use. */
export function findPython(): string {
  if (process.env.KPA_PYTHON) return process.env.KPA_PYTHON;
  const python = process.platform === "win32" ? ".venv/Scripts/python.exe" : ".venv/bin/python";
  if (!existsSync(python)) execFileSync("python3", ["-m", "venv", ".venv"], { stdio: "inherit" });
  execFileSync(python, ["-m", "pip", "install", "--quiet", "-r", "scripts/requirements.txt"], { stdio: "inherit" });
  return python;
}

export function startPeer(script = "bench/peer.py"): Peer {
  const env = { ...process.env, HF_HUB_DISABLE_PROGRESS_BARS: "1", TRANSFORMERS_VERBOSITY: "error" };
  const child = spawn(findPython(), [script], { stdio: ["pipe", "pipe", "inherit"], env });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function ask<Reply>(request: object): Promise<Reply> {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const reply = await replies.next();
    if (reply.done) throw new Error("The Python peer stopped; its error is above.");
    return JSON.parse(reply.value) as Reply;
  }
  return { time: ask<number>, ask, close: () => child.stdin.end() };
}

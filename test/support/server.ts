// The built `kpa serve`, on a free loopback port.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";

export const MAIN = fileURLToPath(new URL("../../dist/apps/cli/main.js", import.meta.url));

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "kpa-serve-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function startServer(dir: string, flags: string[] = [], nodeFlags: string[] = []) {
  const child = spawn(process.execPath, [...nodeFlags, MAIN, "serve", "--port", "0", "--dir", dir, ...flags]);
  const ended = once(child, "exit");
  const kill = () => child.kill("SIGKILL") && ended;
  onTestFinished(kill);
  const link = String(await once(child.stdout, "data")).trim();
  const url = link.split("#")[0]!;

  const send = (method: string, path: string, body?: string | Uint8Array | object, headers = {}) => {
    const isJson = body !== undefined && typeof body !== "string" && !(body instanceof Uint8Array);
    return fetch(`${url}api/projects${path}`, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: { ...(isJson && { "Content-Type": "application/json" }), ...headers },
    });
  };
  const ask = async (...request: Parameters<typeof send>) => (await send(...request)).json();
  const settled = (id: string) =>
    vi.waitUntil(async () => ask("GET", `/${id}`).then((state) => state.running === null && state), {
      timeout: 200_000,
      interval: 50,
    });
  return { link, url, send, ask, settled, kill, ended };
}

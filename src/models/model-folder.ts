// Where downloaded models live, and how a file there is known to be sound without hashing it on every run.

import { createHash } from "node:crypto";
import { constants, createReadStream, readFileSync, type Stats } from "node:fs";
import { copyFile, link, mkdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { replaceFile } from "../core/replace-file.js";
import type { Pin, PinnedFile } from "./pins.js";

function hubHome(): string {
  const { HF_HOME, XDG_CACHE_HOME } = process.env;
  const home = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "huggingface");
  return resolve(home.replace(/^~(?=$|[/\\])/, homedir));
}

/** The token that `hf auth login` saved; empty if there is none. */
export function savedToken(): string {
  try {
    return readFileSync(process.env.HF_TOKEN_PATH || join(hubHome(), "token"), "utf8").trim();
  } catch {
    return "";
  }
}

/** Beside Python's cache and not in it: that one has its own locks and symbolic links, and tools that prune it. */
export function cacheDirectory(): string {
  return join(hubHome(), "kpa");
}

export function modelDirectory(id: string, commit: string): string {
  return join(cacheDirectory(), id.replace("/", "--"), commit);
}

export function statOrNull(path: string): Promise<Stats | null> {
  return stat(path).catch(() => null);
}

export async function hasPinnedBytes(path: string, file: PinnedFile, signal?: AbortSignal): Promise<boolean> {
  if ((await statOrNull(path))?.size !== file.size) return false;
  const hash = file.hash.length === 40 ? createHash("sha1").update(`blob ${file.size}\0`) : createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) {
    signal?.throwIfAborted();
    hash.update(chunk);
  }
  return hash.digest("hex") === file.hash;
}

/** Hashes a file only if it has been touched since it last passed, which a stamp beside it records. */
export async function isSound(directory: string, file: PinnedFile, signal?: AbortSignal): Promise<boolean> {
  const path = join(directory, file.name);
  const stats = await statOrNull(path);
  if (stats?.size !== file.size) return false;
  if ((await readFile(stampPath(path), "utf8").catch(() => null)) === stamp(file, stats)) return true;
  if (!(await hasPinnedBytes(path, file, signal))) return false;
  // A read-only cache still works; it is only hashed again next time.
  await writeFile(stampPath(path), stamp(file, stats)).catch(() => {});
  return true;
}

/** Gives checked bytes their final name in one step, so that no reader sees a part of them. */
export async function publish(checked: string, path: string, file: PinnedFile): Promise<void> {
  await writeFile(stampPath(path), stamp(file, await stat(checked)));
  await rename(checked, path);
}

const stampPath = (path: string) => `${path}.checked`;
const stamp = (file: PinnedFile, stats: Stats) => `${file.hash} ${stats.mtimeMs}\n`;

/** Takes a file from the cache of Python's `huggingface_hub`, by a hard link where the disk allows one. */
export async function adoptFromPython(
  id: string,
  commit: string,
  file: PinnedFile,
  signal?: AbortSignal,
): Promise<boolean> {
  const cache = process.env.HF_HUB_CACHE || join(hubHome(), "hub");
  const source = join(cache, `models--${id.replace("/", "--")}`, "snapshots", commit, file.name);
  if (!(await hasPinnedBytes(source, file, signal))) return false;
  const path = join(modelDirectory(id, commit), file.name);
  const copy = `${path}.copy`;
  await rm(copy, { force: true });
  await link(await realpath(source), copy).catch(() => copyFile(source, copy, constants.COPYFILE_FICLONE));
  await publish(copy, path, file);
  return true;
}

function pinPath(id: string, revision: string): string {
  return `${modelDirectory(id, encodeURIComponent(revision))}.json`;
}

/** What `revision` meant when this machine first asked the hub; null if it hasn't, or the record is unreadable. */
export async function recallPin(id: string, revision: string): Promise<Pin | null> {
  try {
    const pin = JSON.parse(await readFile(pinPath(id, revision), "utf8")) as Pin;
    return typeof pin.commit === "string" && Array.isArray(pin.files) ? pin : null;
  } catch {
    return null;
  }
}

/** Records it under the commit too, so that the revision named in a result can be asked for offline. */
export async function rememberPin(id: string, revision: string, pin: Pin): Promise<void> {
  for (const name of new Set([pin.commit, revision])) {
    const path = pinPath(id, name);
    await mkdir(dirname(path), { recursive: true });
    await replaceFile(path, JSON.stringify(pin));
  }
}

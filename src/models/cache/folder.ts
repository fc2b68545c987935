// A cache's folder holds a subfolder of segments for each model. Only files with a segment's name are ever deleted,
// and any of them may vanish at any time, since other processes work here too.

import { lstatSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { compare, sum } from "../../core/collections.js";
import { parseName, type Segment } from "./segment.js";

/** What an entry counts for at least. It bounds the number of entries, and with it the index's memory. */
const ENTRY_BYTES = 200;
/** A draft lives for milliseconds, unless its writer was killed. */
const STALE_MS = 600_000;

export interface SegmentFile extends Segment {
  draft: boolean;
  bytes: number;
  usedAt: number;
}

/** For work on files whose failure costs nothing but speed or space. */
export function attempt<Out>(action: () => Out): Out | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function listSegments(folder: string): SegmentFile[] {
  return (attempt(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const path = join(folder, name);
    const parsed = parseName(name);
    const stats = parsed && attempt(() => lstatSync(path));
    return parsed && stats?.isFile() ? [{ path, ...parsed, bytes: stats.size, usedAt: stats.mtimeMs }] : [];
  });
}

function listAll(root: string): SegmentFile[] {
  return (attempt(() => readdirSync(root, { withFileTypes: true })) ?? [])
    .filter((entry) => entry.isDirectory() && /^[0-9a-f]{32}$/.test(entry.name))
    .flatMap(({ name }) => listSegments(join(root, name)));
}

export const charge = ({ bytes, count }: { bytes: number; count: number }): number =>
  Math.max(bytes, count * ENTRY_BYTES);

export function remove({ path }: Segment): void {
  attempt(() => rmSync(path));
}

/** Deletes stale drafts, and then the least recently used segments of any model until the rest are within `limit`. */
export function prune(root: string, limit: number): void {
  let kept = 0;
  for (const file of listAll(root).sort((a, b) => b.usedAt - a.usedAt || compare(a.path, b.path))) {
    if (!file.draft) kept += charge(file);
    if (file.draft ? Date.now() - file.usedAt > STALE_MS : kept > limit) remove(file);
  }
}

export function measure(root: string): { bytes: number; entries: number } {
  const files = listAll(root);
  return {
    bytes: sum(files.map(({ bytes }) => bytes)),
    entries: sum(files.map(({ count, draft }) => (draft ? 0 : count))),
  };
}

export function clear(root: string): void {
  const files = listAll(root);
  for (const { path } of files) rmSync(path, { force: true });
  for (const folder of new Set(files.map(({ path }) => dirname(path)))) attempt(() => rmdirSync(folder));
}

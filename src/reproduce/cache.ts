// What a model has said, kept on disk, so that a stopped run resumes and no input is run twice. A file belongs to one
// model and only grows, by a line an input; a line that a stop cut short is ignored.

import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { chunks } from "../collections.js";

export type Remember = <Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  compute: (fresh: Item[]) => Promise<ArrayLike<number>[]>,
) => Promise<Float32Array[]>;

export const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 24);

/** `step` inputs are computed between writes. `onStep` hears how many of a call's new inputs are done. */
export function openCache(path: string, step: number, onStep?: (done: number, total: number) => void): Remember {
  const known = new Map<string, Float32Array>();
  const stored = existsSync(path) ? readFileSync(path, "latin1") : "";
  for (const [, key, bytes] of stored.matchAll(/^(\w{24}) ([\w+/=]*)\.$/gm)) {
    known.set(key!, new Float32Array(new Uint8Array(Buffer.from(bytes!, "base64")).buffer));
  }

  return async (items, keyOf, compute) => {
    const keys = items.map((item) => digest(keyOf(item)));
    const fresh = [...new Map(items.map((item, i) => [keys[i]!, item] as const).filter(([key]) => !known.has(key)))];
    for (const [index, batch] of chunks(fresh, step).entries()) {
      onStep?.(index * step, fresh.length);
      const results = await compute(batch.map(([, item]) => item));
      const lines = batch.map(([key], i) => {
        const values = Float32Array.from(results[i]!);
        known.set(key, values);
        return `\n${key} ${Buffer.from(values.buffer).toString("base64")}.`;
      });
      appendFileSync(path, lines.join(""));
    }
    if (fresh.length > 0) onStep?.(fresh.length, fresh.length);
    return keys.map((key) => known.get(key)!);
  };
}

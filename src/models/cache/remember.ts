// Answers from a store where it can, and computes the rest in slices. Each slice is saved, so a killed run resumes.

import { chunks } from "../../core/collections.js";
import type { Monitor } from "../../core/progress.js";
import type { Key, Store } from "./store.js";

/** A second slice is always under way, so the model's threads have work while the first is saved. */
const LANES = 2;

export interface Codec<Out> {
  encode(answer: Out): ArrayBufferView;
  decode(bytes: ArrayBufferLike): Out;
}

export interface Task<Item, Out> extends Codec<Out> {
  /** All that the answer depends on, as something that JSON can hold. */
  identify(item: Item): unknown;
  compute(items: Item[], monitor: Monitor): Promise<Out[]>;
  /** Items between saves. Default: 4096. */
  slice?: number;
}

export const VECTORS: Codec<Float32Array> = {
  encode: (vector) => vector,
  decode: (bytes) => new Float32Array(bytes),
};

export const NUMBERS: Codec<number> = {
  encode: (value) => Float64Array.of(value),
  decode: (bytes) => new Float64Array(bytes)[0]!,
};

export async function remember<Item, Out>(
  store: Store,
  items: readonly Item[],
  task: Task<Item, Out>,
  { signal, onProgress }: Monitor = {},
): Promise<Out[]> {
  signal?.throwIfAborted();
  const keys = items.map((item) => store.keyOf(task.identify(item)));
  const answers = store.get(keys).map((bytes) => bytes && task.decode(bytes));
  const firsts = new Map<Key, number>();
  for (const [place, key] of keys.entries()) {
    if (answers[place] === undefined && !firsts.has(key)) firsts.set(key, place);
  }

  const slices = chunks([...firsts.values()], task.slice ?? 4096);
  const isLong = slices.length > 1;
  let done = items.length - firsts.size;
  const lane = async (): Promise<void> => {
    for (let places = slices.shift(); places; places = slices.shift()) {
      let counted = 0;
      const report: Monitor["onProgress"] = (progress) => {
        done += progress.done - counted;
        counted = progress.done;
        onProgress?.({ ...progress, done, total: items.length });
      };
      const fresh = await task.compute(
        places.map((place) => items[place]!),
        { signal, onProgress: onProgress && report },
      );
      for (const [i, place] of places.entries()) answers[place] = fresh[i];
      store.put(
        places.map((place) => keys[place]!),
        fresh.map(task.encode),
      );
      if (isLong) store.flush();
    }
  };
  // After a failure no slice starts, and the one under way ends before the caller can close the model.
  const lanes = Array.from({ length: LANES }, () => lane().finally(() => slices.splice(0)));
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
  return keys.map((key, place) => answers[place] ?? answers[firsts.get(key)!]!);
}

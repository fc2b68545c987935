// Models that answer from the cache where they can, with the very bits that they would have computed.

import { join, resolve } from "node:path";
import { UsageError } from "../core/errors.js";
import { type Codec, NUMBERS, remember, VECTORS } from "./cache/remember.js";
import { Store } from "./cache/store.js";
import type { Coder } from "./coder.js";
import type { Encoder } from "./encoder.js";
import { fingerprint } from "./fingerprint.js";
import type { LoadedModel } from "./model.js";
import { cacheDirectory } from "./model-folder.js";
import type { Scorer } from "./scorers.js";
import type { Verdict, Verifier } from "./verifier.js";

export interface CacheOptions {
  /** True for the default folder, or a folder. Default: false. */
  cache?: boolean | string;
  onWarning?: (message: string) => void;
}

const VERDICTS: Codec<Verdict> = {
  encode: ({ match, different, opposite }) => Float64Array.of(match, different, opposite),
  decode(bytes) {
    const values = new Float64Array(bytes);
    return { match: values[0]!, different: values[1]!, opposite: values[2]! };
  },
};

export function defaultCacheFolder(): string {
  return resolve(process.env.KPA_CACHE_DIR || join(cacheDirectory(), "cache"));
}

/** In bytes. */
export function cacheLimit(): number {
  const given = process.env.KPA_CACHE_MB || "2000";
  if (Number.isFinite(Number(given)) && Number(given) > 0) return Number(given) * 1e6;
  throw new UsageError(
    `KPA_CACHE_MB is ${JSON.stringify(given)}. Set it to a number of megabytes above 0, such as 2000.`,
  );
}

export function cachedEncoder<M extends Encoder & LoadedModel>(model: M, options: CacheOptions): Promise<M> {
  return cached<Encoder, M>(model, options, (store) => ({
    embed: (texts, monitor) =>
      remember(
        store,
        texts,
        { ...VECTORS, identify: String, compute: (fresh, own) => model.embed(fresh, own) },
        monitor,
      ),
  }));
}

export function cachedVerifier<M extends Verifier & LoadedModel>(model: M, options: CacheOptions): Promise<M> {
  return cached<Verifier, M>(model, options, (store) => ({
    verify: (pairs, monitor) =>
      remember(
        store,
        pairs,
        {
          ...VERDICTS,
          identify: ({ text, keyPoint }) => [text, keyPoint],
          compute: (fresh, own) => model.verify(fresh, own),
        },
        monitor,
      ),
  }));
}

export function cachedCoder<M extends Coder & LoadedModel>(model: M, options: CacheOptions): Promise<M> {
  return cached<Coder, M>(model, options, (store) => ({
    code: (tasks, monitor) =>
      remember(
        store,
        tasks,
        {
          ...VECTORS,
          identify: ({ question, text, labels }) => [question, text, labels],
          compute: (fresh, own) => model.code(fresh, own),
        },
        monitor,
      ),
  }));
}

export function cachedScorer<M extends Scorer & LoadedModel>(model: M, options: CacheOptions): Promise<M> {
  return cached<Scorer, M>(model, options, (store) => ({
    score: (texts, topic, monitor) =>
      remember(
        store,
        texts,
        { ...NUMBERS, identify: (text) => [text, topic], compute: (fresh, own) => model.score(fresh, topic, own) },
        monitor,
      ),
  }));
}

/** A run's models share a listener, which should hear of a folder's trouble once. */
const warned = new WeakMap<object, Set<string>>();

/** For the answers of the model that `identity` stands for. Null if nothing is to be cached. */
export function openStore(identity: string, { cache, onWarning }: CacheOptions): Store | null {
  if (!cache) return null;
  const root = cache === true ? defaultCacheFolder() : resolve(cache);
  return new Store(identity, {
    root,
    limit: cacheLimit(),
    onUnwritable({ code }) {
      if (!onWarning || warned.get(onWarning)?.has(root)) return;
      warned.set(onWarning, new Set(warned.get(onWarning)).add(root));
      onWarning(
        `Can't write to the cache in ${root} (${code}), so a rerun won't be faster. Free some space, or set KPA_CACHE_DIR to another folder.`,
      );
    },
  });
}

async function cached<Methods, M extends Methods & LoadedModel>(
  model: M,
  options: CacheOptions,
  wrap: (store: Store) => Methods,
): Promise<M> {
  const store = options.cache && openStore(await fingerprint(model.record, model.runtime), options);
  if (!store) return model;
  return {
    ...model,
    ...wrap(store),
    async close() {
      store.close();
      await model.close();
    },
  };
}

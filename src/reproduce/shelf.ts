// The models of the tables, by name. Each is loaded, or first trained, when a table asks for it, and answers from the
// cache where it can.

import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { chunks } from "../collections.js";
import { isAdapter, shipped } from "../models/adapter.js";
import { loadBartScore } from "../models/bart-score.js";
import { type CrossEncoder, loadCrossEncoder } from "../models/cross-encoder.js";
import { type Encoder, loadEncoder } from "../models/encoder.js";
import type { LoadedModel, LoadOptions } from "../models/model.js";
import { BASES } from "../models/pins.js";
import { type AspectTagger, loadArgumentQuality, loadAspectTagger, type Scorer } from "../models/scorers.js";
import type { Monitor } from "../progress.js";
import { modelText } from "../text/tidy.js";
import { thesisCrossEncoder } from "../train/recipes/papers.js";
import { trainRecipe } from "../train/train.js";
import { digest, openCache, type Remember } from "./cache.js";
import type { CROSS_ENCODERS, ENCODERS, ModelName, OPTIONAL_MODELS } from "./names.js";

export interface Shelf {
  encoder(name: (typeof ENCODERS)[number]): Encoder;
  crossEncoder(name: (typeof CROSS_ENCODERS | typeof OPTIONAL_MODELS)[number]): CrossEncoder;
  quality: Scorer;
  tagger: AspectTagger;
  /** Whether the user gave this model. */
  given(name: ModelName): boolean;
  /** Frees the threads of all that are loaded. */
  close(): Promise<void>;
}

export interface ShelfOptions extends Monitor {
  /** The folder of data sets. */
  data: string;
  /** The folder for the cache and for trained models. It must have a folder `cache`. */
  work: string;
  /** A hub id or a folder to stand for a model. */
  use?: Partial<Record<ModelName, string>>;
  threads?: number;
  onReport?: (line: string) => void;
}

const SOURCES: Partial<Record<ModelName, string>> = {
  minilm: BASES.minilm,
  mpnet: BASES.mpnet,
  bert: thesisCrossEncoder.base,
  standard: "standard",
  "thesis-encoder": shipped("thesis-encoder"),
  selector: shipped("verifier"),
  verifier: shipped("verifier"),
};
const UNSHIPPED: ModelName[] = ["thesis-encoder-contrastive", "thesis-cross-encoder", "alshomary-matcher"];

export function openShelf(options: ShelfOptions): Shelf {
  const { data, work, use = {}, threads, signal, onProgress, onReport } = options;
  const loaded = new Map<ModelName, Promise<{ model: LoadedModel; remember: Remember }>>();
  const caches = new Map<string, Remember>();

  async function sourceOf(name: ModelName): Promise<string | undefined> {
    if (use[name] !== undefined || !UNSHIPPED.includes(name)) return use[name] ?? SOURCES[name];
    const output = join(work, "adapters", name);
    if (!isAdapter(output)) {
      onReport?.(`Training ${name} into ${output}.`);
      await trainRecipe(name, data, { output, threads, signal, onProgress, onReport });
    }
    return output;
  }

  function open<Model extends LoadedModel>(
    name: ModelName,
    load: (source: string, options: LoadOptions) => Promise<Model>,
  ) {
    const start = async () => {
      // A loader has its own default for a source that is missing here.
      const model = await load((await sourceOf(name))!, { threads, signal, onProgress });
      const path = join(work, "cache", `${await fingerprint(model)}.txt`);
      const report = (done: number, total: number): void =>
        onProgress?.({ stage: "verify", label: `Running ${name}`, done, total });
      if (!caches.has(path)) caches.set(path, openCache(path, name === "bartscore" ? 128 : 2048, report));
      return { model, remember: caches.get(path)! };
    };
    if (!loaded.has(name)) loaded.set(name, start());
    return loaded.get(name) as Promise<{ model: Model; remember: Remember }>;
  }

  const boxed = (scores: number[]): number[][] => scores.map((score) => [score]);
  const unboxed = (rows: Float32Array[]): number[] => rows.map(([score]) => score!);
  return {
    encoder: (name) => ({
      async embed(texts) {
        const { model, remember } = await open(name, loadEncoder);
        return remember(
          texts.map((text) => modelText(text)),
          String,
          (fresh) => model.embed(fresh, { signal }),
        );
      },
    }),
    crossEncoder: (name) => ({
      async score(pairs) {
        const { model, remember } = await open(name, name === "bartscore" ? loadBartScore : loadCrossEncoder);
        const read = pairs.map(({ text, keyPoint }) => ({ text: modelText(text), keyPoint: modelText(keyPoint) }));
        return unboxed(
          await remember(read, JSON.stringify, async (fresh) => boxed(await model.score(fresh, { signal }))),
        );
      },
    }),
    quality: {
      async score(texts, topic) {
        const { model, remember } = await open("argument-quality", loadArgumentQuality);
        const keyOf = (text: string): string => JSON.stringify([text, topic]);
        return unboxed(
          await remember(texts, keyOf, async (fresh) => boxed(await model.score(fresh, topic, { signal }))),
        );
      },
    },
    tagger: {
      async tag(texts) {
        const { model, remember } = await open("aspects", loadAspectTagger);
        const offsets = await remember(texts, String, async (fresh) =>
          (await model.tag(fresh, { signal })).map((spans) => spans.flatMap(({ start, end }) => [start, end])),
        );
        return offsets.map((flat) => chunks([...flat], 2).map(([start, end]) => ({ start: start!, end: end! })));
      },
    },
    given: (name) => use[name] !== undefined,
    async close() {
      const settled = await Promise.allSettled(loaded.values());
      loaded.clear();
      for (const outcome of settled) if (outcome.status === "fulfilled") await outcome.value.model.close();
    },
  };
}

/** It changes with the weights and with the arithmetic, and not with where an adapter is kept. */
async function fingerprint({ record: { role, id, revision, adapter }, runtime }: LoadedModel): Promise<string> {
  const weights = createHash("sha256");
  if (revision === null) await pipeline(createReadStream(join(id, "model.safetensors")), weights);
  const base = revision === null ? weights.digest("hex") : `${id}@${revision}`;
  return `${role}-${digest(JSON.stringify([base, adapter?.hash, runtime]))}`;
}

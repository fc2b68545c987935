// The models of the tables, by name. Each is loaded, or first trained, when a table asks for it, and answers from the
// cache where it can.

import { cp } from "node:fs/promises";
import { join } from "node:path";
import { chunks, memoize } from "../../core/collections.js";
import type { Monitor } from "../../core/progress.js";
import { isAdapter, shipped } from "../../models/adapter.js";
import { loadBartScore } from "../../models/bart-score.js";
import { remember, VECTORS } from "../../models/cache/remember.js";
import { Store } from "../../models/cache/store.js";
import { type CrossEncoder, loadCrossEncoder } from "../../models/cross-encoder.js";
import { type Encoder, loadEncoder, loadFirstTokenEncoder } from "../../models/encoder.js";
import { fingerprint } from "../../models/fingerprint.js";
import type { LoadedModel, LoadOptions } from "../../models/model.js";
import { BASES } from "../../models/pins.js";
import { type AspectTagger, loadArgumentQuality, loadAspectTagger, type Scorer } from "../../models/scorers.js";
import { modelText } from "../../text/tidy.js";
import { type CROSS_ENCODERS, type ENCODERS, type ModelName, type OPTIONAL_MODELS, RECIPE_OF } from "./names.js";

export interface TableModels {
  /** With a seed, the recipe of that name is trained anew from it. */
  encoder(name: (typeof ENCODERS)[number], seed?: number): Encoder;
  crossEncoder(name: (typeof CROSS_ENCODERS | typeof OPTIONAL_MODELS)[number]): CrossEncoder;
  quality: Scorer;
  tagger: AspectTagger;
  /** Whether the user gave this model. */
  given(name: ModelName): boolean;
  /** Frees the threads of all that are loaded. */
  close(): Promise<void>;
}

export interface ModelOptions extends Monitor {
  /** The folder of data sets. */
  data: string;
  /** The folder for the cache and for trained models. */
  work: string;
  /** A hub id or a folder to stand for a model. */
  use?: Partial<Record<ModelName, string>>;
  threads?: number;
  onReport?: (line: string) => void;
  /** Runs the recipe of a model that is not shipped. */
  train(
    recipe: string,
    data: string,
    options: Pick<ModelOptions, "threads" | "onReport" | keyof Monitor> & { output: string; seed?: number },
  ): Promise<unknown>;
}

/** Answers are rounded to float32, whether they are new or were stored. */
type Remember = <Item>(
  items: readonly Item[],
  identify: (item: Item) => unknown,
  compute: (fresh: Item[], monitor: Monitor) => Promise<ArrayLike<number>[]>,
) => Promise<Float32Array[]>;

const BERT = "thesis-cross-encoder";

const SOURCES: Partial<Record<ModelName, string>> = {
  minilm: BASES.minilm,
  mpnet: BASES.mpnet,
  bert: BASES.bert,
  "bert-first-token": BASES.bert,
  standard: "standard",
  "thesis-encoder": shipped("thesis-encoder"),
  verifier: shipped("verifier"),
};

const withSeed = (name: string, seed?: number): string => (seed === undefined ? name : `${name}-seed-${seed}`);

export function openModels(options: ModelOptions): TableModels {
  const { data, work, use = {}, threads, signal, onProgress, onReport } = options;
  const loaded = new Map<string, Promise<{ model: LoadedModel; store: Store; remember: Remember }>>();
  const root = join(work, "cache");
  const storeOf = memoize(
    (model: string) =>
      new Store(model, {
        root,
        limit: Number.POSITIVE_INFINITY,
        onUnwritable: ({ code }) => onReport?.(`Can't write to ${root} (${code}), so a stopped run won't resume.`),
      }),
  );

  async function sourceOf(name: ModelName, seed?: number): Promise<string | undefined> {
    if (seed !== undefined) return trained(name, seed);
    if (use[name] !== undefined) return use[name];
    if (name === "selector") return sourceOf(BERT);
    const recipe = RECIPE_OF[name];
    return recipe === undefined ? SOURCES[name] : trained(recipe);
  }

  /** The folder of a recipe's adapter, which is trained if it isn't there. */
  async function trained(recipe: string, seed?: number): Promise<string> {
    const output = join(work, "adapters", withSeed(recipe, seed));
    if (isAdapter(output)) return output;
    // This recipe goes on from BERT, which it would train a second time if its folder had no copy.
    if (recipe === "thesis-duplicates") await cp(await trained(BERT), join(output, BERT), { recursive: true });
    onReport?.(`Training ${recipe} into ${output}.`);
    // The paraphrases are written into the work folder.
    const folder = recipe === "thesis-paraphrases" ? work : data;
    await options.train(recipe, folder, { output, seed, threads, signal, onProgress, onReport });
    return output;
  }

  function open<Model extends LoadedModel>(
    name: ModelName,
    load: (source: string, options: LoadOptions) => Promise<Model>,
    seed?: number,
  ) {
    const start = async () => {
      // A loader has its own default for a source that is missing here.
      const model = await load((await sourceOf(name, seed))!, { threads, signal, onProgress });
      const store = storeOf(await fingerprint(model.record, model.runtime));
      const slice = name === "bartscore" ? 128 : 2048;
      const monitor: Monitor = {
        signal,
        onProgress: (progress) => onProgress?.({ ...progress, stage: "verify", label: `Running ${name}` }),
      };
      const recall: Remember = (items, identify, run) => {
        const compute = async (fresh: (typeof items)[number][], own: Monitor) =>
          (await run(fresh, own)).map((values) => Float32Array.from(values));
        return remember(store, items, { ...VECTORS, identify, compute, slice }, monitor);
      };
      return { model, store, remember: recall };
    };
    const key = withSeed(name, seed);
    if (!loaded.has(key)) loaded.set(key, start());
    return loaded.get(key) as Promise<{ model: Model; store: Store; remember: Remember }>;
  }

  const boxed = (scores: number[]): number[][] => scores.map((score) => [score]);
  const unboxed = (rows: Float32Array[]): number[] => rows.map(([score]) => score!);
  return {
    encoder: (name, seed) => ({
      async embed(texts) {
        const firstToken = name === "bert-first-token";
        const { model, remember } = await open(name, firstToken ? loadFirstTokenEncoder : loadEncoder, seed);
        return remember(
          texts.map((text) => modelText(text)),
          // A model has one store, however it is pooled.
          (text) => (firstToken ? [text, name] : text),
          (fresh, monitor) => model.embed(fresh, monitor),
        );
      },
    }),
    crossEncoder: (name) => ({
      async score(pairs) {
        const { model, remember } = await open(name, name === "bartscore" ? loadBartScore : loadCrossEncoder);
        const read = pairs.map(({ text, keyPoint }) => ({ text: modelText(text), keyPoint: modelText(keyPoint) }));
        return unboxed(
          await remember(
            read,
            (pair) => pair,
            async (fresh, monitor) => boxed(await model.score(fresh, monitor)),
          ),
        );
      },
    }),
    quality: {
      async score(texts, topic) {
        const { model, remember } = await open("argument-quality", loadArgumentQuality);
        return unboxed(
          await remember(
            texts,
            (text) => [text, topic],
            async (fresh, monitor) => boxed(await model.score(fresh, topic, monitor)),
          ),
        );
      },
    },
    tagger: {
      async tag(texts) {
        const { model, remember } = await open("aspects", loadAspectTagger);
        const offsets = await remember(texts, String, async (fresh, monitor) =>
          (await model.tag(fresh, monitor)).map((spans) => spans.flatMap(({ start, end }) => [start, end])),
        );
        return offsets.map((flat) => chunks([...flat], 2).map(([start, end]) => ({ start: start!, end: end! })));
      },
    },
    given: (name) => use[name] !== undefined,
    async close() {
      const settled = await Promise.allSettled(loaded.values());
      loaded.clear();
      for (const outcome of settled) {
        if (outcome.status === "rejected") continue;
        outcome.value.store.close();
        await outcome.value.model.close();
      }
    },
  };
}

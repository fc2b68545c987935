import { KpaError } from "../core/errors.js";
import type { Monitor } from "../core/progress.js";
import { createNetwork } from "../nn/network.js";
import { normalize, type Vector } from "../nn/vectors.js";
import { shipped } from "./adapter.js";
import { loadCheckpoint } from "./checkpoint.js";
import type { ModelFolder } from "./hub.js";
import { asStage, describeModel, type LoadedModel, type LoadOptions } from "./model.js";
import { readModelJson } from "./model-json.js";
import { isPreset, PRESETS } from "./presets.js";
import { type Probes, shippedProbes } from "./probes.js";

export interface Encoder {
  /** A unit vector for each text. A text's vector does not depend on the other texts. */
  embed(texts: readonly string[], monitor?: Monitor): Promise<Vector[]>;
  /** Only the shipped encoders have them. */
  probes?: Probes;
}

/** Loads a sentence encoder from a hub id, a folder or an adapter; a preset's name stands for its encoder. */
export function loadEncoder(source: string, options: LoadOptions = {}): Promise<Encoder & LoadedModel> {
  return loadPooled(source, options, readPooling);
}

/** The same, with the first token's vector for a text's, however the model would pool. */
export function loadFirstTokenEncoder(source: string, options: LoadOptions = {}): Promise<Encoder & LoadedModel> {
  return loadPooled(source, options, async () => "first");
}

async function loadPooled(
  source: string,
  options: LoadOptions,
  poolingOf: typeof readPooling,
): Promise<Encoder & LoadedModel> {
  const adapter = isPreset(source) ? PRESETS[source].adapter : null;
  const checkpoint = await loadCheckpoint(adapter ? shipped(adapter) : source, "encoder", options);
  const network = await createNetwork(checkpoint.transformer, await poolingOf(checkpoint.folder), options);
  return {
    ...describeModel("encoder", checkpoint, network),
    probes: checkpoint.adapter ? shippedProbes(checkpoint.adapter.name) : undefined,
    async embed(texts, monitor = {}) {
      const stage = asStage(monitor, { stage: "embed", label: "Reading sentences", total: texts.length });
      const sequences = texts.map((text) => checkpoint.tokenizer.encode(text));
      return (await network.run(sequences, stage)).map(normalize);
    },
  };
}

/** How sentence-transformers would pool this model. A plain transformers model gets the mean, as it does there. */
export async function readPooling(folder: ModelFolder): Promise<"mean" | "first"> {
  const modules = (await readModelJson<{ type: string }[]>(folder, "modules.json")) ?? [];
  const settings = (await readModelJson<Record<string, unknown>>(folder, "1_Pooling/config.json")) ?? {};
  const flags = Object.keys(settings).filter((key) => key.startsWith("pooling_mode_") && settings[key] === true);
  const mode = String(settings.pooling_mode ?? (flags.join("+").replaceAll("pooling_mode_", "") || "mean"));
  const extra = modules.find(({ type }) => !/\.(Transformer|Pooling|Normalize)$/.test(type));
  if (!extra && /^mean(_tokens)?$/.test(mode)) return "mean";
  if (!extra && /^cls(_token)?$/.test(mode)) return "first";
  throw new KpaError(
    `${folder.id} uses ${extra?.type ?? `${mode} pooling`}, which kpa can't run. Use an encoder with mean or CLS pooling alone.`,
  );
}

import { join } from "node:path";
import { KpaError } from "../core/errors.js";
import type { Monitor } from "../core/progress.js";
import type { Config } from "../nn/architectures/architecture.js";
import { type Adaptation, adaptWeights } from "../nn/lora.js";
import { defineTransformer, type Transformer } from "../nn/transformer.js";
import { type Adapter, checkBase, isAdapter, type Role, readAdapter } from "./adapter.js";
import { type ModelFolder, resolveModel } from "./hub.js";
import { readModelJson } from "./model-json.js";
import { openSafetensors } from "./safetensors.js";
import { loadTokenizer, type Tokenizer } from "./tokenizer.js";

/** A model's files, read but not yet running. */
export interface Checkpoint {
  folder: ModelFolder;
  /** With the adapter folded in, if there is one. */
  transformer: Transformer;
  tokenizer: Tokenizer;
  adapter: Adapter | null;
}

export interface CheckpointOptions extends Monitor {
  /** An adapter's folder, to apply to the model. */
  adapter?: string;
}

const SIZES = ["hidden_size", "num_hidden_layers", "num_attention_heads", "max_position_embeddings"] as const;

/** `source` is a hub id, a model's folder, or an adapter, which brings the base model that it names. */
export async function loadCheckpoint(source: string, role: Role, options: CheckpointOptions = {}): Promise<Checkpoint> {
  const own = isAdapter(source) ? await readAdapter(source) : null;
  const adapter = options.adapter === undefined ? own : await readAdapter(options.adapter);
  if (adapter && adapter.role !== role) {
    throw new KpaError(`${adapter.name} is an adapter for the role "${adapter.role}". Give one for "${role}" here.`);
  }
  const base = await loadBase(own ? baseSource(own) : source, options);
  if (!adapter) return base;
  checkBase(adapter, base.folder, base.transformer.weights);
  return { ...adapt(base, adapter, adapter.labels), adapter };
}

export const baseSource = ({ base }: Adapter): string => (base.revision ? `${base.id}@${base.revision}` : base.id);

/** `labels` name the outputs of a head that the adaptation brings. */
export function adapt(base: Checkpoint, adaptation: Adaptation, labels: readonly string[]): Checkpoint {
  const { weights, config } = base.transformer;
  const id2label = labels.length > 0 ? Object.fromEntries(labels.entries()) : config.id2label;
  return {
    ...base,
    transformer: { ...base.transformer, config: { ...config, id2label }, weights: adaptWeights(weights, adaptation) },
  };
}

export async function loadBase(source: string, monitor: Monitor = {}, longest = Infinity): Promise<Checkpoint> {
  const folder = await resolveModel(source, monitor);
  const config = await readModelJson<Config>(folder, "config.json");
  const missing = SIZES.find((field) => !Number.isInteger(config?.[field]));
  if (!config || missing) {
    throw new KpaError(
      `The config.json of ${folder.id} has no "${missing}". Use a BERT, RoBERTa, XLM-RoBERTa, MPNet or DeBERTa-v3 model.`,
    );
  }
  const weights = openSafetensors(join(folder.directory, "model.safetensors"));
  const transformer = defineTransformer(folder.id, config, weights);
  const settings = await readModelJson<{ max_seq_length?: number }>(folder, "sentence_bert_config.json");
  const maxLength = Math.min(transformer.architecture.maxLength, settings?.max_seq_length ?? longest, longest);
  const tokenizer = await (folder.revision ? pinnedTokenizer : loadTokenizer)(folder.directory, maxLength);
  return { folder, transformer, tokenizer, adapter: null };
}

const tokenizers = new Map<string, WeakRef<Tokenizer>>();

/** Several adapters share a base model, whose files can't change if it has a revision. */
async function pinnedTokenizer(directory: string, maxLength: number): Promise<Tokenizer> {
  const key = `${maxLength} ${directory}`;
  const tokenizer = tokenizers.get(key)?.deref() ?? (await loadTokenizer(directory, maxLength));
  tokenizers.set(key, new WeakRef(tokenizer));
  return tokenizer;
}

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { KpaError } from "../errors.js";
import type { Config } from "../nn/architectures/architecture.js";
import { defineTransformer, type Transformer } from "../nn/transformer.js";
import type { Monitor } from "../progress.js";
import { type ModelFolder, resolveModel } from "./hub.js";
import { openSafetensors } from "./safetensors.js";
import { loadTokenizer, type Tokenizer } from "./tokenizer.js";

/** A model as it is published: its files, read but not yet running. */
export interface Checkpoint {
  folder: ModelFolder;
  transformer: Transformer;
  tokenizer: Tokenizer;
}

const SIZES = ["hidden_size", "num_hidden_layers", "num_attention_heads", "max_position_embeddings"] as const;

/** `source` is a hub id or a folder. */
export async function loadCheckpoint(source: string, monitor: Monitor = {}): Promise<Checkpoint> {
  const folder = await resolveModel(source, monitor);
  const config = await readModelJson<Config>(folder, "config.json");
  const missing = SIZES.find((field) => !Number.isInteger(config?.[field]));
  if (!config || missing) {
    throw new KpaError(
      `The config.json of ${folder.id} has no "${missing}". Use a BERT, RoBERTa, XLM-RoBERTa, MPNet or DeBERTa-v3 model.`,
    );
  }
  const transformer = defineTransformer(
    folder.id,
    config,
    openSafetensors(join(folder.directory, "model.safetensors")),
  );
  const settings = await readModelJson<{ max_seq_length?: number }>(folder, "sentence_bert_config.json");
  const maxLength = Math.min(transformer.architecture.maxLength, settings?.max_seq_length ?? Number.POSITIVE_INFINITY);
  return { folder, transformer, tokenizer: await loadTokenizer(folder.directory, maxLength) };
}

/** Null if the model has no such file. */
export async function readModelJson<Content>({ directory }: ModelFolder, name: string): Promise<Content | null> {
  const path = join(directory, name);
  try {
    return JSON.parse(await readFile(path, "utf8")) as Content;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw new KpaError(`Can't read ${path} as JSON. Get the model's files again.`, { cause: error });
  }
}

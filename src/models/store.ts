// What `kpa models` shows and does.

import { KpaError, UsageError } from "../core/errors.js";
import { clear, measure } from "./cache/store.js";
import { cacheLimit, defaultCacheFolder } from "./cached.js";
import { resolveModel } from "./hub.js";
import { cacheDirectory, isSound, modelDirectory } from "./model-folder.js";
import { BASES, PINS, pinnedBytes } from "./pins.js";
import { isPreset, PRESETS, type Preset, type PresetName } from "./presets.js";
import type { HubMonitor } from "./remote.js";

export interface StoredModel {
  role: "encoder" | "verifier";
  id: string;
  revision: string;
  /** The size of the whole download, whether or not it has been made. */
  bytes: number;
  downloaded: boolean;
}

export interface StoredPreset {
  name: PresetName;
  description: string;
  downloaded: boolean;
  bytes: number;
  models: StoredModel[];
}

export interface ModelList {
  directory: string;
  presets: StoredPreset[];
}

/** Reads the disk only, so it works offline. */
export async function listModels(): Promise<ModelList> {
  const presets: StoredPreset[] = [];
  for (const name of Object.keys(PRESETS).filter(isPreset)) {
    const models = await Promise.all(modelsOf(PRESETS[name]).map(inspect));
    presets.push({
      name,
      description: PRESETS[name].description,
      downloaded: models.every((model) => model.downloaded),
      bytes: models.reduce((sum, model) => sum + model.bytes, 0),
      models,
    });
  }
  return { directory: cacheDirectory(), presets };
}

/** Fetches all that a preset needs, ahead of working offline. "names" is the model that masks them for publication. */
export async function downloadPreset(name: string, monitor?: HubMonitor): Promise<void> {
  if (name === "names") {
    await resolveModel(BASES.names, monitor);
    return;
  }
  if (!isPreset(name)) {
    throw new UsageError(`There is no preset ${JSON.stringify(name)}. Choose from ${Object.keys(PRESETS).join(", ")}.`);
  }
  for (const { id } of modelsOf(PRESETS[name])) await resolveModel(id, monitor);
}

export interface CacheSummary {
  directory: string;
  bytes: number;
  /** Vectors, verdicts and scores, of all models. */
  entries: number;
  /** In bytes. */
  limit: number;
}

export function describeCache(folder = defaultCacheFolder()): CacheSummary {
  return { directory: folder, ...measure(folder), limit: cacheLimit() };
}

/** Deletes the cache's own files, and says what they held. Downloaded models and any other files stay. */
export function clearCache(folder = defaultCacheFolder()): Omit<CacheSummary, "limit"> {
  const held = measure(folder);
  try {
    clear(folder);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new KpaError(`Can't clear the cache in ${folder} (${code}). Check that you may write to that folder.`);
  }
  return { directory: folder, ...held };
}

type Role = Pick<StoredModel, "role" | "id">;

function modelsOf({ encoder, verifier, themes }: Preset): Role[] {
  const models: Role[] = [{ role: "encoder", id: encoder }];
  if (verifier) models.push({ role: "verifier", id: verifier });
  if (themes.encoder === "encoder-themes" && encoder !== BASES.minilm)
    models.push({ role: "encoder", id: BASES.minilm });
  return models;
}

async function inspect({ role, id }: Role): Promise<StoredModel> {
  const pin = PINS[id]!;
  const sound = await Promise.all(pin.files.map((file) => isSound(modelDirectory(id, pin.commit), file)));
  return { role, id, revision: pin.commit, bytes: pinnedBytes(pin), downloaded: sound.every(Boolean) };
}

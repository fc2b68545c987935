// A preset whose answers are kept on disk, because resamples ask for the same texts and pairs again and again.

import { loadModels, type Models } from "../src/index.js";

export function cachedModels(preset: string, folder: string, threads?: number): Promise<Models> {
  return loadModels(preset, { threads, cache: folder });
}

// A worker is a set of models, loaded once, that counts for every run with the same models.

import { createCounter } from "../../assign/count.js";
import { loadModels, type ModelOptions, type Models } from "../../models/models.js";
import { parseAddress } from "./connection.js";
import { identify } from "./roster.js";
import { serve } from "./serve.js";
import type { RunningWorker, WorkerEvents } from "./types.js";

export interface WorkerOptions extends ModelOptions, WorkerEvents {
  /** A preset, a hub id or a folder; or the result of `loadModels`, which is then yours to close. Default: "standard". */
  model?: string | Models;
}

/** Resolves once the worker takes jobs. From then on it waits out any loss of Redis, until it is closed. */
export async function startWorker(url: string, options: WorkerOptions = {}): Promise<RunningWorker> {
  const address = parseAddress(url);
  const { model = "standard" } = options;
  const models = typeof model === "string" ? await loadModels(model, options) : model;
  const release = async (): Promise<void> => (models === model ? undefined : models.close());
  try {
    const worker = await serve(address, await identify(models), createCounter(models), options);
    return { close: () => worker.close().finally(release) };
  } catch (error) {
    await release();
    throw error;
  }
}

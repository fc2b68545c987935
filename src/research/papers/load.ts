// The models that a method needs beyond those that count.

import type { ModelRecord } from "../../core/result.js";
import { shipped } from "../../models/adapter.js";
import { loadCrossEncoder } from "../../models/cross-encoder.js";
import { loadEncoder } from "../../models/encoder.js";
import type { LoadedModel, LoadOptions } from "../../models/model.js";
import type { Models } from "../../models/models.js";
import { loadArgumentQuality, loadAspectTagger } from "../../models/scorers.js";
import { type ModelSources, modelsOf, type PaperMethod, plainName } from "./settings.js";
import type { PaperModels } from "./task.js";

export interface LoadedPaperModels extends Partial<PaperModels> {
  records: ModelRecord[];
  close(): Promise<void>;
}

export interface PaperModelOptions extends Partial<ModelSources>, Omit<LoadOptions, "adapter"> {}

/** Whether the method clusters arguments with the thesis's encoder, unless it is given another. */
export const isThesisMethod = (method: PaperMethod): boolean => plainName(method).startsWith("sf");

/** Loads what `method` calls: the models that `options` names, else those that are `lent`, else the shipped ones. */
export async function loadPaperModels(
  method: PaperMethod,
  options: PaperModelOptions = {},
  lent: Partial<Pick<Models, "encoder" | "verifier">> = {},
): Promise<LoadedPaperModels> {
  const { encoder, verifier } = lent;
  const shared: Partial<PaperModels> = {
    encoder,
    crossEncoder: verifier
      ? { score: async (pairs, monitor) => (await verifier.verify(pairs, monitor)).map(({ match }) => match) }
      : undefined,
  };
  const loaders = {
    encoder: (source = isThesisMethod(method) ? shipped("thesis-encoder") : "standard") => loadEncoder(source, options),
    crossEncoder: (source = shipped("verifier")) => loadCrossEncoder(source, options),
    qualityModel: (source?: string) => loadArgumentQuality(source, options),
    aspectModel: (source?: string) => loadAspectTagger(source, options),
  };

  const own: [keyof PaperModels, LoadedModel][] = [];
  const close = async (): Promise<void> => {
    await Promise.all(own.map(([, model]) => model.close()));
  };
  try {
    for (const name of modelsOf(method)) {
      if (options[name] !== undefined || !shared[name]) own.push([name, await loaders[name](options[name])]);
    }
  } catch (error) {
    await close();
    throw error;
  }
  const records = own.map(([, { record }]) => ({ ...record, role: `selection ${record.role}` }));
  return { ...shared, ...Object.fromEntries(own), records, close };
}

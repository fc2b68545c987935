import { join } from "node:path";
import { KpaError } from "../errors.js";
import type { ModelRecord, Run } from "../result.js";
import { statOrNull } from "./cache.js";
import type { Calibration } from "./calibration.js";
import { type Encoder, loadEncoder } from "./encoder.js";
import type { LoadedModel, LoadOptions } from "./model.js";
import { isPreset, PRESETS, type Preset } from "./presets.js";
import { rescaleFor } from "./rescale.js";
import { loadVerifier, type Verifier } from "./verifier.js";

/** Everything that a run needs. Any part can be replaced: `{ ...models, encoder: mine }`. */
export interface Models {
  /** The preset, hub id or folder that they were loaded by. */
  name: string;
  encoder: Encoder;
  verifier: Verifier | null;
  calibration: Calibration;
  englishOnly: boolean;
  records: ModelRecord[];
  runtime: Run["runtime"];
  /** Frees the models' threads. */
  close(): Promise<void>;
}

export interface ModelOptions extends LoadOptions {
  onWarning?: (message: string) => void;
}

/**
 * `name` is a preset, or an encoder's hub id or folder, which runs with the standard verifier. A folder may instead
 * hold two, `encoder` and `verifier`, and then nothing is downloaded.
 */
export async function loadModels(name = "standard", options: ModelOptions = {}): Promise<Models> {
  if (isPreset(name)) {
    const preset = PRESETS[name];
    const encoder = await loadEncoder(preset.encoder, options);
    return assemble(name, preset, encoder, preset.verifier ? await loadVerifier(preset.verifier, options) : null);
  }
  const part = async (role: string): Promise<string | null> =>
    (await statOrNull(join(name, role)))?.isDirectory() ? join(name, role) : null;
  const encoder = await loadEncoder((await part("encoder")) ?? name, options);
  const own = await part("verifier");
  const verifier = own ? await loadVerifier(own, options) : await standardVerifier(encoder, options);
  const like = verifier ? PRESETS.standard : PRESETS.fast;
  const calibration = await rescaleFor(encoder, like.calibration);
  return assemble(name, { calibration, englishOnly: verifier !== null && !own }, encoder, verifier);
}

/** Someone who gives a folder may have no network, and then a rougher result serves them better than none. */
async function standardVerifier(encoder: LoadedModel, options: ModelOptions): Promise<(Verifier & LoadedModel) | null> {
  try {
    return await loadVerifier(PRESETS.standard.verifier!, options);
  } catch (error) {
    if (!(error instanceof KpaError) || encoder.record.revision !== null) throw error;
    options.onWarning?.(
      `Can't get the verifier ${PRESETS.standard.verifier}, so counts are rougher. Put its files in ${join(encoder.record.id, "verifier")}.`,
    );
    return null;
  }
}

function assemble(
  name: string,
  { calibration, englishOnly }: Pick<Preset, "calibration" | "englishOnly">,
  encoder: Encoder & LoadedModel,
  verifier: (Verifier & LoadedModel) | null,
): Models {
  const parts = verifier ? [encoder, verifier] : [encoder];
  return {
    ...{ name, encoder, verifier, calibration, englishOnly },
    records: parts.map(({ record }) => record),
    runtime: encoder.runtime,
    async close() {
      await Promise.all(parts.map((model) => model.close()));
    },
  };
}

import { join } from "node:path";
import { checkArgument, checkOptions, FUNCTION, type Kinds, oneOf, TEXT, whole } from "../core/arguments.js";
import { memoize } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { ModelRecord, Run } from "../core/result.js";
import { isAdapter, readAdapter, shipped } from "./adapter.js";
import { type CacheOptions, cachedCoder, cachedEncoder, cachedScorer, cachedVerifier } from "./cached.js";
import { shippedCalibration, shippedThemeCalibration, type ThemeCalibration } from "./calibration.js";
import { type Coder, loadCoder } from "./coder.js";
import { type Encoder, loadEncoder } from "./encoder.js";
import type { LoadedModel, LoadOptions } from "./model.js";
import { statOrNull } from "./model-folder.js";
import { isPreset, PRESETS, type Preset, type ThemeModels } from "./presets.js";
import { rescaleFor } from "./rescale.js";
import type { Scoring } from "./score-pairs.js";
import { loadKeyPointQuality, loadStance, type Scorer } from "./scorers.js";
import { loadVerifier, type Verifier } from "./verifier.js";

const SCORERS = { "key-point-quality": loadKeyPointQuality, stance: loadStance };
export type ScorerName = keyof typeof SCORERS;

/** Everything that a run needs. Any part can be replaced: `{ ...models, encoder: mine }`. */
export interface Models extends Scoring, Pick<Preset, "nonAnswerScores"> {
  /** The preset, hub id or folder that they were loaded by. */
  name: string;
  encoder: Encoder;
  englishOnly: boolean;
  /** Whether a model rates the wording of key points. */
  judgesWording: boolean;
  /** Loads one of the shipped scorers when it is first asked for. */
  scorer(name: ScorerName): Promise<Scorer & LoadedModel>;
  /** Loads the model that reads themes and sentiment, when it is first asked for. Without it, cosine alone finds themes. */
  coder?(): Promise<Coder & LoadedModel>;
  /** Loads an encoder that goes by subject, and not by claim. Without it, `encoder` serves for themes too. */
  themeEncoder?(): Promise<Encoder & LoadedModel>;
  /** Default: one for a plain encoder and no coder. */
  themeCalibration?: ThemeCalibration;
  records: ModelRecord[];
  runtime: Run["runtime"];
  /** Frees the models' threads. */
  close(): Promise<void>;
}

export interface ModelOptions extends Omit<LoadOptions, "adapter">, CacheOptions {}

export const MODEL_OPTIONS: Kinds<ModelOptions> = {
  threads: whole(1),
  precision: oneOf("int8", "fp32"),
  cache: ["true, false or a folder", (value) => typeof value === "boolean" || typeof value === "string"],
  signal: ["an AbortSignal, such as controller.signal", (value) => value instanceof AbortSignal],
  onProgress: FUNCTION,
  onWarning: FUNCTION,
};

interface Parts extends Pick<Models, "calibration" | "englishOnly"> {
  encoder: Encoder & LoadedModel;
  verifier: (Verifier & LoadedModel) | null;
}

/**
 * `name` is a preset; a folder from `kpa train`, which takes its place in the standard preset; an encoder's hub id or
 * folder, which runs with the standard verifier; or a folder that holds two models, `encoder` and `verifier`.
 */
export async function loadModels(name = "standard", options: ModelOptions = {}): Promise<Models> {
  checkArgument("The model", name, ["a preset, a hub id or a folder", TEXT[1]]);
  // A run passes all its options here, and has already warned of unknown ones.
  checkOptions(options, MODEL_OPTIONS);
  const parts = await loadParts(name, options);
  const encoder = await cachedEncoder(parts.encoder, options);
  const verifier = parts.verifier && (await cachedVerifier(parts.verifier, options));
  const running: LoadedModel[] = verifier ? [encoder, verifier] : [encoder];
  const { threads, precision, onProgress } = options;
  const later = { threads, precision, onProgress };
  /** Loads a model when it is first asked for. */
  const onDemand = <Model extends LoadedModel>(load: () => Promise<Model>): (() => Promise<Model>) => {
    let loading: Promise<Model> | undefined;
    return () => {
      loading ??= load().then((loaded) => {
        running.push(loaded);
        return loaded;
      });
      return loading;
    };
  };
  const scorers = memoize((scorer: ScorerName) =>
    onDemand(async () => cachedScorer(await SCORERS[scorer](undefined, later), options)),
  );
  const preset = isPreset(name) ? PRESETS[name] : undefined;
  const { coder, encoder: themeEncoder, calibration } = preset?.themes ?? themesFor(parts);
  return {
    ...{ name, ...parts, encoder, verifier },
    judgesWording:
      preset?.judgesWording ?? (parts.englishOnly && parts.verifier?.record.id === PRESETS.standard.verifier),
    scorer: (scorer) => scorers(scorer)(),
    ...(coder && { coder: onDemand(async () => cachedCoder(await loadCoder(shipped(coder), later), options)) }),
    ...(themeEncoder && {
      themeEncoder: onDemand(async () => cachedEncoder(await loadEncoder(shipped(themeEncoder), later), options)),
    }),
    nonAnswerScores: isPreset(name) ? PRESETS[name].nonAnswerScores : undefined,
    themeCalibration: shippedThemeCalibration(calibration),
    records: running.map(({ record }) => record),
    runtime: parts.encoder.runtime,
    async close() {
      await Promise.all(running.map((model) => model.close()));
    },
  };
}

/** Someone who gives an encoder's folder may have no network, so nothing more is downloaded for their themes. */
function themesFor({ encoder, verifier, englishOnly }: Parts): ThemeModels {
  if (!englishOnly || verifier?.record.id !== PRESETS.standard.verifier)
    return { encoder: null, coder: null, calibration: "plain-cosine" };
  return encoder.record.revision
    ? PRESETS.standard.themes
    : { encoder: null, coder: "coder", calibration: "plain-encoder" };
}

async function loadParts(name: string, options: ModelOptions): Promise<Parts> {
  if (isPreset(name)) {
    const { verifier, verifierAdapter = "verifier", englishOnly } = PRESETS[name];
    return {
      encoder: await loadEncoder(name, options),
      verifier: verifier ? await loadVerifier(shipped(verifierAdapter), options) : null,
      calibration: shippedCalibration(name),
      englishOnly,
    };
  }
  const adapter = isAdapter(name) ? await readAdapter(name) : null;
  if (adapter?.role === "verifier") {
    return {
      verifier: await loadVerifier(name, options),
      encoder: await loadEncoder("standard", options),
      calibration: adapter.calibration ?? shippedCalibration("standard"),
      englishOnly: true,
    };
  }
  const part = async (role: string): Promise<string | null> =>
    (await statOrNull(join(name, role)))?.isDirectory() ? join(name, role) : null;
  const encoder = await loadEncoder((await part("encoder")) ?? name, options);
  const own = await part("verifier");
  const verifier = own ? await loadVerifier(own, options) : await standardVerifier(encoder, options);
  const like = !verifier ? "plain-cosine" : verifier.record.adapter ? "plain-encoder" : "plain-both";
  const calibration = (verifier && adapter?.calibration) || (await rescaleFor(encoder, shippedCalibration(like)));
  return { encoder, verifier, calibration, englishOnly: verifier !== null && !own };
}

/** Someone who gives a folder may have no network, and then a rougher result serves them better than none. */
async function standardVerifier(encoder: LoadedModel, options: ModelOptions): Promise<Parts["verifier"]> {
  try {
    return await loadVerifier(shipped("verifier"), options);
  } catch (error) {
    if (!(error instanceof KpaError) || encoder.record.revision !== null) throw error;
    options.onWarning?.(
      `Can't get the verifier ${PRESETS.standard.verifier}, so counts are rougher. Put its files in ${join(encoder.record.id, "verifier")}.`,
    );
    return null;
  }
}

// An adapter is a folder in PEFT's layout: adapter_config.json and adapter_model.safetensors. Ours add kpa.json,
// which says what the adapter is for.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { KpaError } from "../core/errors.js";
import type { Adaptation } from "../nn/lora.js";
import type { Weights } from "../nn/weights.js";
import type { ModelFolder } from "./hub.js";
import { readModelJson } from "./model-json.js";
import { encodeSafetensors, openSafetensors } from "./safetensors.js";

const ROLES = ["encoder", "verifier", "cross-encoder", "quality", "stance", "aspects", "coder"] as const;
export type Role = (typeof ROLES)[number];

/** Whether a model gives outputs for each token. */
export const tagsTokens = (role: Role): boolean => role === "aspects" || role === "coder";

const PREFIX = "base_model.model.";
const WEIGHTS = "adapter_model.safetensors";

const configSchema = z.object({
  peft_type: z.literal("LORA"),
  base_model_name_or_path: z.string().min(1),
  revision: z.string().nullish(),
  task_type: z.string().nullish(),
  r: z.number().int().positive(),
  lora_alpha: z.number(),
  use_rslora: z.boolean().nullish(),
  use_dora: z.literal(false).nullish(),
  rank_pattern: z.strictObject({}).nullish(),
  alpha_pattern: z.strictObject({}).nullish(),
});

const notesSchema = z.object({
  format: z.literal("kpa-adapter"),
  version: z.literal(1),
  role: z.enum(ROLES),
  /** The names of the head's outputs. */
  labels: z.array(z.string()),
  /** The base model's id again, by which an adapter_config.json that was pointed at another model is noticed. */
  trainedOn: z.string().optional(),
  /** For an encoder or a verifier, beside the other model of the `standard` preset. */
  calibration: z
    .object({
      weights: z.array(z.number()).readonly(),
      thresholds: z.object({ loose: z.number(), normal: z.number(), strict: z.number() }),
      floor: z.number(),
    })
    .optional(),
  /** Whether a verifier was trained on a sentence with its neighbours and its question. */
  readsContext: z.boolean().optional(),
  training: z.record(z.string(), z.unknown()).optional(),
});

export type AdapterNotes = Omit<z.infer<typeof notesSchema>, "format" | "version">;

export interface Adapter extends Adaptation, AdapterNotes {
  /** A shipped adapter's name, or the folder as it was given. */
  name: string;
  /** SHA-256 of its weights. */
  hash: string;
  base: Pick<ModelFolder, "id" | "revision">;
  rank: number;
}

const SHIPPED = "kpa:";

/** The source that names an adapter in this package's `adapters` folder. */
export const shipped = (name: string): string => SHIPPED + name;

export const shippedPath = (name: string): string => fileURLToPath(new URL(`../../adapters/${name}`, import.meta.url));

const directoryOf = (source: string): string =>
  /^kpa:[\w-]+$/.test(source) ? shippedPath(source.slice(SHIPPED.length)) : source;

const hasConfig = (source: string): boolean => existsSync(join(directoryOf(source), "adapter_config.json"));

export const isAdapter = (source: string): boolean => source.startsWith(SHIPPED) || hasConfig(source);

export async function readAdapter(source: string): Promise<Adapter> {
  const directory = directoryOf(source);
  const path = join(directory, WEIGHTS);
  if (!hasConfig(source) || !existsSync(path)) {
    throw new KpaError(
      `${source} lacks adapter_config.json or ${WEIGHTS}. Give a folder written by kpa train or PEFT.`,
    );
  }
  const read = async <Content>(name: string, schema: z.ZodType<Content>): Promise<Content> => {
    const parsed = schema.safeParse((await readModelJson({ directory }, name)) ?? undefined);
    if (parsed.success) return parsed.data;
    const field = parsed.error.issues[0]!.path.join(".");
    throw new KpaError(
      `kpa can't use the "${field}" in ${join(source, name)}. Give a plain LoRA adapter, or update kpa if a newer one wrote it.`,
    );
  };
  const config = await read("adapter_config.json", configSchema);
  const notes = await read("kpa.json", notesSchema.optional());
  const named = config.base_model_name_or_path;
  // The base may have been moved, or copied to a folder.
  if (notes?.trainedOn && notes.trainedOn !== named && !existsSync(named)) {
    throw new KpaError(
      `The adapter ${source} was trained on ${notes.trainedOn}, not on ${named}. Put that back in its adapter_config.json.`,
    );
  }
  const stored = openSafetensors(path);
  return {
    ...(notes ?? { role: config.task_type === "SEQ_CLS" ? "verifier" : "encoder", labels: [] }),
    name: source,
    hash: createHash("sha256")
      .update(await readFile(path))
      .digest("hex"),
    base: { id: config.base_model_name_or_path, revision: config.revision ?? null },
    rank: config.r,
    scale: config.lora_alpha / (config.use_rslora ? Math.sqrt(config.r) : config.r),
    tensors: new Map(stored.names.map((name) => [name.replace(PREFIX, ""), stored.tensor(name)])),
  };
}

/** A model in a folder has no name on the hub to compare, so only its shapes are checked. */
export function checkBase(adapter: Adapter, folder: ModelFolder, weights: Weights): void {
  const { id, revision } = adapter.base;
  const label = (model: Adapter["base"]): string => (model.revision ? `${model.id}@${model.revision}` : model.id);
  const named = !folder.revision || (id === folder.id && (!revision || revision === folder.revision));
  const fits = [...adapter.tensors].every(([name, { dims }]) => {
    const [, module, side] = /^(.*)\.lora_([AB])\.weight$/.exec(name) ?? [];
    if (!module) return /^classifier\.|pooler\./.test(name);
    const axis = side === "A" ? 1 : 0;
    return weights.names.includes(`${module}.weight`) && weights.shape(`${module}.weight`)[axis] === dims[axis];
  });
  if (named && fits) return;
  throw new KpaError(
    `The adapter ${adapter.name} ${named ? "does not fit" : `was trained on ${label(adapter.base)}, not on`} ${label(folder)}. Use it with its own base model, or train one for this model.`,
  );
}

export async function writeAdapter(folder: string, adapter: Omit<Adapter, "name" | "hash">): Promise<void> {
  const { base, rank, scale, tensors, ...notes } = adapter;
  const modules = (pattern: RegExp): string[] => [
    ...new Set([...tensors.keys()].flatMap((name) => pattern.exec(name)?.[1] ?? [])),
  ];
  const heads = modules(/^(?!.*\.lora_)(classifier|.*pooler)\./);
  const config = {
    peft_type: "LORA",
    task_type: notes.role === "encoder" ? "FEATURE_EXTRACTION" : tagsTokens(notes.role) ? "TOKEN_CLS" : "SEQ_CLS",
    base_model_name_or_path: base.id,
    revision: base.revision,
    r: rank,
    lora_alpha: scale * rank,
    lora_dropout: 0,
    bias: "none",
    target_modules: modules(/\.layer\.\d+\.(.*)\.lora_A\.weight$/),
    layers_to_transform: modules(/\.layer\.(\d+)\./).map(Number),
    modules_to_save: heads.length > 0 ? heads : null,
    inference_mode: true,
  };
  const json = (content: unknown): string => `${JSON.stringify(content, null, 2)}\n`;
  const prefixed = new Map([...tensors].map(([name, tensor]) => [PREFIX + name, tensor]));
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, WEIGHTS), encodeSafetensors(prefixed, "F16"));
  await writeFile(join(folder, "kpa.json"), json({ format: "kpa-adapter", version: 1, trainedOn: base.id, ...notes }));
  await writeFile(join(folder, "adapter_config.json"), json(config));
}

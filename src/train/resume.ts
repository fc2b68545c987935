// The optimiser's state on disk. A file's name holds a hash of the run, so no run resumes from another's state.

import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { replaceFile } from "../core/replace-file.js";
import { encodeSafetensors, openSafetensors } from "../models/safetensors.js";
import type { OptimizerState } from "./optimizer.js";

const ARRAYS = ["values", "first", "second"] as const;

export const statePath = (folder: string, run: string): string => join(folder, `resume-${run}.safetensors`);

export async function saveState(path: string, state: OptimizerState): Promise<void> {
  const tensors = new Map<string, { data: Float32Array; dims: number[] }>(
    ARRAYS.map((name) => [name, { data: state[name], dims: [state[name].length] }]),
  );
  tensors.set("step", { data: Float32Array.of(state.step), dims: [1] });
  await replaceFile(path, encodeSafetensors(tensors, "F32"));
}

/** Leaves the state as it is if nothing was saved. */
export function restoreState(path: string, state: OptimizerState): void {
  if (!existsSync(path)) return;
  const saved = openSafetensors(path);
  for (const name of ARRAYS) state[name].set(saved.tensor(name).data);
  state.step = saved.tensor("step").data[0]!;
}

export async function removeStates(folder: string): Promise<void> {
  const saved = (await readdir(folder)).filter((name) => /^resume-\w+\.safetensors(\.\w+)?$/.test(name));
  for (const name of saved) await rm(join(folder, name));
}

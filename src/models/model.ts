import type { Network, NetworkOptions, RunOptions } from "../nn/network.js";
import type { Monitor, Progress } from "../progress.js";
import type { ModelRecord, Run } from "../result.js";
import type { Checkpoint } from "./checkpoint.js";

export interface LoadOptions extends NetworkOptions, Monitor {}

/** What every running model has besides its own method. */
export interface LoadedModel {
  record: ModelRecord;
  runtime: Run["runtime"];
  /** Frees the model's threads. It starts them again if it is used later. */
  close(): Promise<void>;
}

export function describeModel(role: string, { folder }: Checkpoint, network: Network): LoadedModel {
  return {
    record: { role, id: folder.id, revision: folder.revision },
    runtime: { backend: network.backend, precision: network.precision },
    close: network.close,
  };
}

/** Passes a network's progress on as one stage of a run. */
export function asStage({ signal, onProgress }: Monitor, stage: Omit<Progress, "done">): RunOptions {
  if (stage.total > 0) onProgress?.({ ...stage, done: 0 });
  return { signal, onDone: (done) => onProgress?.({ ...stage, done }) };
}

import type { Monitor, Progress } from "../core/progress.js";
import type { ModelRecord, Run } from "../core/result.js";
import type { Network, NetworkOptions, RunOptions } from "../nn/network.js";
import type { Checkpoint, CheckpointOptions } from "./checkpoint.js";

export interface LoadOptions extends NetworkOptions, CheckpointOptions {}

/** What every running model has besides its own method. */
export interface LoadedModel {
  record: ModelRecord;
  runtime: Run["runtime"];
  /** Frees the model's threads. It starts them again if it is used later. */
  close(): Promise<void>;
}

export function describeModel(role: string, { folder, adapter }: Checkpoint, network: Network): LoadedModel {
  return {
    record: {
      role,
      id: folder.id,
      revision: folder.revision,
      ...(adapter && { adapter: { name: adapter.name, hash: adapter.hash } }),
    },
    runtime: { backend: network.backend, precision: network.precision },
    close: network.close,
  };
}

/** Passes a network's progress on as one stage of a run. */
export function asStage({ signal, onProgress }: Monitor, stage: Omit<Progress, "done">): RunOptions {
  if (stage.total > 0) onProgress?.({ ...stage, done: 0 });
  return { signal, onDone: (done) => onProgress?.({ ...stage, done }) };
}

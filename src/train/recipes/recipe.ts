import { createHash } from "node:crypto";
import type { Job, Settings, TrainingData } from "../trainer.js";

/** How one adapter is made. */
export interface Recipe extends Omit<Job, "data"> {
  description: string;
  /** A recipe to run first, and to go on from. */
  after?: string;
  /** `data` is the folder of data sets. */
  load(data: string): Promise<TrainingData>;
}

export const DEFAULTS: Omit<Settings, "base" | "loss"> = {
  rank: 16,
  frozenBlocks: 0,
  epochs: 1,
  rate: 5e-4,
  batchTokens: 1024,
  maxTokens: 96,
  seed: 1,
  precision: "int8",
};

/** Whether a key point, with all its pairs, is kept out of training. It goes by the text, so all recipes agree. */
export function isHeldOut(keyPoint: string, share = 0.1): boolean {
  return createHash("sha1").update(keyPoint.toLowerCase()).digest().readUInt32BE(0) < share * 2 ** 32;
}

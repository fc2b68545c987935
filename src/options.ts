import type { Counter } from "./methods/count-job.js";
import type { MethodOptions } from "./methods/papers/parameters.js";
import type { PaperMethod } from "./methods/papers/settings.js";
import type { Models } from "./models/models.js";
import type { Monitor } from "./progress.js";
import type { Stance, Strictness } from "./result.js";

/** One row of input. A plain string stands for `{ text }`. */
export interface ResponseInput {
  text: string;
  /** Default: the row. */
  id?: string | number;
  /** Default: the position in the list, from 1. */
  row?: number;
  /** Default: the `topic` option. Each topic is analysed on its own. */
  topic?: string | null;
  stance?: Stance | null;
  /** Values to carry into the result. */
  fields?: Record<string, string>;
  /** A survey weight, zero or more. Counts stay as they are, and weighted shares are added. Give one to every row or to none. */
  weight?: number;
  /** A reason to list this row as skipped and leave it out of the counts. */
  skip?: string;
}

/** A key point to count against. A plain string stands for `{ text }`. */
export interface KeyPointInput {
  text: string;
  /** Default: "kp1", "kp2", … in the order given. */
  id?: string;
  /** The topic that it belongs to. Default: every topic. */
  topic?: string | null;
  stance?: Stance | null;
  /** The id, or the text, of a more general key point in the list. */
  parent?: string | null;
  /** Other wordings. A response that matches any of them counts under this key point. */
  merged?: readonly string[];
}

export interface Workers {
  /** Called once, before any work, with the models that the workers must also have. `close` is called however the run ends. */
  connect(
    models: Models,
    monitor: Monitor & { onWarning?: (message: string) => void },
  ): Promise<Counter & { close(): Promise<void> }>;
}

export interface MatchOptions extends Monitor {
  /** The question or motion, for responses that carry none. */
  topic?: string;
  /** Names in the responses' `fields`. Each key point gets a share in each of their groups. */
  by?: readonly string[];
  /** "auto" has a model decide the side of each response that has none. The topic must be a motion. */
  stance?: "auto";
  /** Counts a random sample of this many responses in each topic, and gives each share an interval. Default: all. */
  sample?: number;
  /** How sure a match must be. Default: "normal". */
  strictness?: Strictness;
  /** A preset, a hub id or a folder; or the result of `loadModels`, to load once for many calls. Default: "standard". */
  model?: string | Models;
  /** Default: every core. The result does not depend on it. */
  threads?: number;
  /** Keeps the answers of models loaded by name on disk: true for the default folder, or a folder. Default: false. */
  cache?: boolean | string;
  /** Counts on other machines, as `redisWorkers(url)` does. Key points are still chosen here. */
  workers?: Workers;
  /** Count "N/A", "no comment" and the like as responses. Default: false. */
  keepNonAnswers?: boolean;
  /** Called with each entry of the result's `warnings`, as soon as it is known, and with hints on speed. */
  onWarning?: (message: string) => void;
}

export interface AnalyzeOptions extends MatchOptions, MethodOptions {
  /** How key points are chosen. A paper's method takes its parameters as options. Default: "default". */
  method?: "default" | PaperMethod;
  /** Key points for each topic, counting both sides. Fewer only if the responses run out. Default: automatic. */
  k?: number;
  /** Key points to keep. What they miss is added, up to `k` in all. For the default method only. */
  keyPoints?: readonly (string | KeyPointInput)[];
}

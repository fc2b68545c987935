import type { Counter } from "../assign/count-job.js";
import type { CodedRow, KeyPointInput, ThemeInput } from "../core/inputs.js";
import type { Monitor } from "../core/progress.js";
import type { Strictness } from "../core/result.js";
import type { LlmOptions } from "../models/llm/options.js";
import type { Models } from "../models/models.js";

export interface Workers {
  /** Called once, before any work, with the models that the workers must also have. `close` is called however the run ends. */
  connect(
    models: Models,
    monitor: Monitor & { onWarning?: (message: string) => void },
  ): Promise<Counter & { close(): Promise<void> }>;
}

export interface MatchOptions extends Monitor, LlmOptions {
  /** The question or motion, for responses that carry none. */
  topic?: string;
  /** Themes to count against. `analyze` finds key points within them. */
  codebook?: readonly (string | ThemeInput)[];
  /** Responses that a person has coded against the codebook. They keep their codes, and teach the rest. */
  learnFrom?: readonly CodedRow[];
  /** Names in the responses' `fields`. Each key point gets a share in each of their groups. */
  by?: readonly string[];
  /** "auto" has a model decide the side of each response that has none. The topic must be a motion. */
  stance?: "auto";
  /** Counts a random sample of this many responses in each topic, and gives each share an interval. Default: all. */
  sample?: number;
  /** How sure a match must be. Default: "normal". */
  strictness?: Strictness;
  /** Has the slow models read every response, even above 5,000, where quick ones settle the clear cases. Default: false. */
  verifyAll?: boolean;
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

export interface DiscoveryOptions extends MatchOptions {
  /** Key points for each topic, counting both sides. Fewer only if the responses run out. Default: automatic. */
  k?: number;
  /** Themes for each topic; 0 for none. Default: automatic. */
  themes?: number;
  /** Key points to keep. What they miss is added, up to `k` in all. For the default method only. */
  keyPoints?: readonly (string | KeyPointInput)[];
}

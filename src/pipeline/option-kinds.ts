// What each option of `match` and `analyze` may be. The stages that read a list check its items.

import { FLAG, isObject, type Kinds, LIST, NAMES, oneOf, TEXT, whole } from "../core/arguments.js";
import { LLM_OPTIONS } from "../models/llm/options.js";
import { MODEL_OPTIONS } from "../models/models.js";
import type { DiscoveryOptions, MatchOptions } from "./options.js";

export const MATCH_OPTIONS: Kinds<MatchOptions> = {
  ...MODEL_OPTIONS,
  ...LLM_OPTIONS,
  topic: TEXT,
  codebook: LIST,
  learnFrom: LIST,
  by: NAMES,
  stance: oneOf("auto"),
  sample: whole(1),
  strictness: oneOf("loose", "normal", "strict"),
  verifyAll: FLAG,
  model: [
    "a preset, a hub id, a folder, or what loadModels resolves to",
    (value) => typeof value === "string" || (isObject(value) && isObject(value.encoder)),
  ],
  workers: ["what redisWorkers(url) returns", (value) => isObject(value) && typeof value.connect === "function"],
  keepNonAnswers: FLAG,
};

export const DISCOVERY_OPTIONS: Kinds<DiscoveryOptions> = {
  ...MATCH_OPTIONS,
  k: whole(1),
  themes: whole(0),
  keyPoints: LIST,
};

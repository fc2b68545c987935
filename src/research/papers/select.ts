// Choosing key points by one of the papers' methods, without counting them.

import { KpaError, UsageError } from "../../core/errors.js";
import type { Monitor } from "../../core/progress.js";
import { clusteringLimit } from "../cluster/names.js";
import { aspectSummary } from "./aspects.js";
import { barHaim } from "./bar-haim.js";
import { graphSummary } from "./pagerank.js";
import { settingsFor } from "./parameters.js";
import { type Argument, inTextOrder, phrases, type Quotation, sentences } from "./quotations.js";
import { randomDraw } from "./random.js";
import { SCORING_FUNCTIONS } from "./scoring-functions.js";
import { modelsOf, type PaperMethod, type Parameters, type PlainMethod, plainName, type Settings } from "./settings.js";
import type { PaperModels, Task } from "./task.js";

const METHODS: { [Method in PlainMethod]: (task: Task, settings: Settings<Method>) => Promise<Quotation[]> } = {
  ...SCORING_FUNCTIONS,
  pagerank: graphSummary,
  "pagerank-code": graphSummary,
  aspects: aspectSummary,
  "bar-haim": barHaim,
  random: randomDraw,
};

/** Sentences a topic. At the first, a cross-encoder reads some hundred thousand pairs. */
const MOST_CROSS_ENCODED = 3000;
const MOST_NODES = 5000;
const ASPECTS_A_SENTENCE = 3;

export interface SelectOptions extends Partial<Parameters>, Monitor {
  topic?: string | null;
  /** The most key points to return. Default: one for each cluster, or up to ten a side. */
  k?: number | null;
}

/** Throws if the method, whose work grows with the square of its input, would take too long. It needs no model. */
export function refuseTooLarge(method: PaperMethod, args: readonly Argument[], options: SelectOptions = {}): void {
  const { clustering, damping } = settingsFor(method, options);
  const most = Math.min(
    modelsOf(method).includes("crossEncoder") ? MOST_CROSS_ENCODED : Infinity,
    damping === undefined ? Infinity : MOST_NODES,
    clustering ? Math.floor(clusteringLimit(clustering) / (method === "aspects" ? ASPECTS_A_SENTENCE : 1)) : Infinity,
  );
  if (most === Infinity) return;
  const [unit, split] = method === "sf9" ? ["phrases", phrases] : ["sentences", sentences];
  let count = 0;
  for (const argument of args) {
    count += split(argument).length;
    if (count <= most) continue;
    throw new KpaError(
      `The ${method} method compares ${unit} in pairs and takes at most ${most.toLocaleString("en")} a topic, but these ${args.length.toLocaleString("en")} responses have more. Use the default method (leave out --method).`,
    );
  }
}

/** One topic's key points, best first, as the paper would choose them. That may be fewer than `k`. */
export async function selectKeyPoints(
  method: PaperMethod,
  args: readonly Argument[],
  models: Partial<PaperModels>,
  options: SelectOptions = {},
): Promise<Quotation[]> {
  refuseTooLarge(method, args, options);
  const missing = modelsOf(method).find((name) => !models[name]);
  if (missing) throw new UsageError(`The ${method} method needs models.${missing}. Get it from loadPaperModels.`);
  const { topic = null, k = null, signal, onProgress } = options;
  const task = { topic, k, args: inTextOrder(args), models: models as PaperModels, monitor: { signal, onProgress } };
  if (task.args.length === 0) return [];
  const chosen = await METHODS[plainName(method)](task, settingsFor(method, options) as Parameters);
  return chosen.slice(0, k ?? undefined);
}

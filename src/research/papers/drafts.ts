// A paper's method as `analyze` uses it. Its filters and clusters can leave fewer key points than were asked for, and
// `analyze` promises that many while responses last, so the rest come from the same method without its limits.

import type { Draft } from "../../assign/codes.js";
import { learnCasing } from "../../text/casing.js";
import { tidyKeyPoint } from "../../text/tidy.js";
import { settingsFor } from "./parameters.js";
import { type Argument, distinct } from "./quotations.js";
import { type SelectOptions, selectKeyPoints } from "./select.js";
import type { PaperMethod, Parameters } from "./settings.js";
import type { PaperModels } from "./task.js";

function relaxed(method: PaperMethod, options: SelectOptions, k: number): SelectOptions {
  const loose: Partial<Parameters> = {
    ...{ clustering: "ward", clusters: k, distance: null },
    ...{ minQuality: 0, minWords: 0, maxWords: 1000, pronouns: "keep", maxSimilarity: 1 },
  };
  const own = settingsFor(method, options);
  return { ...options, ...Object.fromEntries(Object.entries(loose).filter(([name]) => name in own)) };
}

export async function draftByPaper(
  method: PaperMethod,
  args: readonly Argument[],
  models: Partial<PaperModels>,
  options: SelectOptions,
  warn: (message: string) => void,
): Promise<Draft[]> {
  const published = await selectKeyPoints(method, args, models, options);
  const wanted = options.k ?? 1;
  let chosen = published;
  if (chosen.length < wanted) {
    const more = await selectKeyPoints(method, args, models, relaxed(method, options, wanted));
    chosen = distinct([...chosen, ...more]).slice(0, options.k ?? undefined);
  }
  if (published.length < wanted && args.length > published.length) {
    const added = chosen.length - published.length;
    warn(
      `The ${method} method found ${published.length} of the key points as it was set, and ${added} without its limits.`,
    );
  }

  const texts = new Map(args.map(({ id, text }) => [id, text]));
  const casing = learnCasing([...texts.values()]);
  return chosen.map(({ responseId, start, end, stance }) => ({
    id: null,
    label: null,
    wordings: [tidyKeyPoint(texts.get(responseId)!.slice(start, end), casing)],
    stance,
    parent: null,
    source: { responseId, start, end },
  }));
}

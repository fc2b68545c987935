// The figures of Khosravani's thesis and of Alshomary et al., measured again.

import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { KpaError } from "../../core/errors.js";
import { analyze } from "../../pipeline/analyze.js";
import { readDebate } from "../datasets/debate.js";
import { type Context, testTopics } from "./context.js";
import { type ModelOptions, openModels } from "./models.js";
import type { Sizes, TableName } from "./names.js";
import { paraphrasesOf, type RephraseOptions } from "./rephrase.js";
import type { Table } from "./table.js";
import { ablation } from "./tables/ablation.js";
import { austin } from "./tables/austin.js";
import { checks } from "./tables/checks.js";
import { clusterings, encoders } from "./tables/clustering.js";
import { coverageSetTables } from "./tables/coverage-sets.js";
import { debate } from "./tables/debate.js";
import { duplicates } from "./tables/duplicates.js";
import { graph } from "./tables/graph.js";
import { leftOut } from "./tables/left-out.js";
import { matching } from "./tables/matching.js";
import { pairs } from "./tables/pairs.js";
import { paraphrases } from "./tables/paraphrases.js";
import { predicted } from "./tables/predicted.js";
import { selection } from "./tables/selection.js";
import { summaries } from "./tables/summaries.js";

export const TABLES: Record<TableName, (context: Context) => Promise<Table[]>> = {
  encoders,
  clusterings,
  selection,
  ablation,
  summaries,
  "left-out": leftOut,
  "coverage-sets": coverageSetTables,
  predicted,
  pairs,
  duplicates,
  paraphrases,
  debate,
  matching,
  graph,
  checks,
  austin,
};

export interface ReproduceOptions extends ModelOptions, RephraseOptions, Sizes, Pick<Context, "debate"> {}

/** Yields each table when it is done. A note that several tables share comes only with the first. */
export async function* reproduce(names: readonly TableName[], options: ReproduceOptions): AsyncGenerator<Table> {
  const { data, threads, signal, onProgress } = options;
  const context: Context = {
    data,
    debate: options.debate,
    sizes: options,
    models: openModels(options),
    analyze: (texts) => analyze(texts, { threads, signal, onProgress }),
    paraphrases: () => paraphrasesOf(options),
  };
  // A wrong folder should show now, and not an hour in.
  if (names.some((name) => name !== "debate")) await testTopics(context);
  if (context.debate !== undefined) await readDebate(context.debate);
  await mkdir(join(options.work, "cache"), { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    throw new KpaError(`Can't make a folder in ${options.work} (${error.code}). Give another with --work.`);
  });
  // So should a language model that can't be reached.
  if (names.includes("paraphrases")) await context.paraphrases();
  const stated = new Set<string>();
  for (const name of names) {
    try {
      for (const table of await TABLES[name](context)) {
        yield { ...table, notes: table.notes.filter((note) => !stated.has(note)) };
        for (const note of table.notes) stated.add(note);
      }
    } finally {
      await context.models.close();
    }
  }
}

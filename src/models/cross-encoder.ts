// Any model that reads two texts together, as one number a pair.

import { KpaError } from "../core/errors.js";
import type { Monitor } from "../core/progress.js";
import { createNetwork } from "../nn/network.js";
import { softmax } from "../nn/vectors.js";
import { isAdapter, readAdapter } from "./adapter.js";
import { type Checkpoint, loadCheckpoint } from "./checkpoint.js";
import { asStage, describeModel, type LoadedModel, type LoadOptions } from "./model.js";
import { type Pair, verdictColumns } from "./verifier.js";

export interface CrossEncoder {
  /** The probability of a match, or a regression model's raw value. The model reads `text` first. */
  score(pairs: readonly Pair[], monitor?: Monitor): Promise<number[]>;
}

const MATCH_LABEL = /^(?:match|matching|entailment|paraphrase|duplicate|equivalent)$/i;

/** Loads a model of two classes, a three-way verifier, an adapter of either, or a regression model such as BLEURT. */
export async function loadCrossEncoder(
  source: string,
  options: LoadOptions = {},
): Promise<CrossEncoder & LoadedModel & { regression: boolean }> {
  const adapter = options.adapter ?? (isAdapter(source) ? source : null);
  const role = adapter !== null && (await readAdapter(adapter)).role === "verifier" ? "verifier" : "cross-encoder";
  const checkpoint = await loadCheckpoint(source, role, options);
  const column = matchColumn(checkpoint);
  const network = await createNetwork(checkpoint.transformer, "sequence", options);
  return {
    ...describeModel(role, checkpoint, network),
    regression: column === null,
    async score(pairs, monitor = {}) {
      const stage = asStage(monitor, { stage: "verify", label: "Scoring pairs", total: pairs.length });
      const sequences = pairs.map(({ text, keyPoint }) => checkpoint.tokenizer.encodePair(text, keyPoint));
      return (await network.run(sequences, stage)).map((row) => (column === null ? row[0]! : softmax(row)[column]!));
    },
  };
}

/** Null for a model with one output. */
function matchColumn(checkpoint: Checkpoint): number | null {
  const { weights, config } = checkpoint.transformer;
  const head = ["classifier.weight", "classifier.out_proj.weight"].find((name) => weights.names.includes(name));
  if (!head) {
    throw new KpaError(
      `${checkpoint.folder.id} has no head that scores a pair. Use a cross-encoder, or train one with kpa train thesis-cross-encoder.`,
    );
  }
  const outputs = weights.shape(head)[0];
  if (outputs === 1) return null;
  if (outputs === 2) return MATCH_LABEL.test(config.id2label?.[0] ?? "") ? 0 : 1;
  return verdictColumns(checkpoint).match;
}

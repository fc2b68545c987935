// BARTScore (Yuan et al. 2021): the mean log-probability of one text's tokens as a summary of another.

import { join } from "node:path";
import { z } from "zod";
import { compare, groupBy, mean } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { Monitor } from "../core/progress.js";
import { bartLogProbabilities } from "../nn/architectures/bart.js";
import type { Tensor } from "../nn/graph.js";
import { floatLayers, int8Layers } from "../nn/layers.js";
import type { NetworkOptions } from "../nn/network.js";
import { createPool } from "../nn/runtime/pool.js";
import type { Weights } from "../nn/weights.js";
import { targetTrees, treeMask } from "./bart-batch.js";
import type { CrossEncoder } from "./cross-encoder.js";
import { resolveModel } from "./hub.js";
import { asStage, type LoadedModel } from "./model.js";
import { readModelJson } from "./model-json.js";
import { openSafetensors } from "./safetensors.js";
import { loadTokenizer } from "./tokenizer.js";

const BART_CNN = "facebook/bart-large-cnn@37f520fa929c961707657b28798b30c003dd100b";
/** Each row has a logit for every word of the vocabulary, so this many take about 100 MB. */
const BATCH_ROWS = 512;
const UNKNOWN_TOKEN = 3;
const WORD_TABLES = ["model.shared.weight", "model.decoder.embed_tokens.weight", "model.encoder.embed_tokens.weight"];

const size = z.number().int().positive();
const configSchema = z.object({
  model_type: z.literal("bart"),
  activation_function: z.literal("gelu").optional(),
  tie_word_embeddings: z.literal(true).optional(),
  d_model: size,
  encoder_layers: size,
  decoder_layers: size,
  encoder_attention_heads: size,
  decoder_attention_heads: size,
  max_position_embeddings: size,
  decoder_start_token_id: z.number().int(),
  scale_embedding: z.boolean().optional(),
});

/**
 * A pair's `text` is the source and its `keyPoint` the target. Scores are below 0. Pass many pairs in one call: those
 * with one source run together, which in int8 can move a score slightly.
 */
export async function loadBartScore(
  source = BART_CNN,
  options: NetworkOptions & Monitor = {},
): Promise<CrossEncoder & LoadedModel> {
  const { precision = "int8", threads } = options;
  const folder = await resolveModel(source, options);
  const config = configSchema.safeParse(await readModelJson(folder, "config.json")).data;
  const stored = openSafetensors(join(folder.directory, "model.safetensors"));
  const table = WORD_TABLES.find((name) => stored.names.includes(name));
  if (!config || !table) {
    throw new KpaError(`${folder.id} is not a BART model that generates text. Use one like facebook/bart-large-cnn.`);
  }
  const vocabulary = stored.shape(table)[0]!;
  const tokenizer = await loadTokenizer(folder.directory, config.max_position_embeddings);
  const layers = (precision === "int8" ? int8Layers : floatLayers)(withHead(stored, table));
  // One session has all the threads: its products are large enough to split, and each copy would take a gigabyte.
  const pool = await createPool(
    { output: bartLogProbabilities(config, layers) },
    { threads, maxWorkers: 1, keepsMemory: true },
  );

  // bart-large-cnn's tokenizer knows "<mask>", for which the model has no row.
  const encode = (text: string): number[] =>
    tokenizer.encode(text).ids.map((id) => (id < vocabulary ? id : UNKNOWN_TOKEN));
  const words = (ids: readonly number[]): Tensor => {
    const data = new Float32Array(ids.length * config.d_model);
    for (const [row, id] of ids.entries()) data.set(stored.row(table, id), row * config.d_model);
    return { data, dims: [ids.length, config.d_model] };
  };

  const scoreTargets = async (text: string, keyPoints: string[], signal?: AbortSignal): Promise<number[]> => {
    const [sourceIds, targets] = [encode(text), keyPoints.map(encode)];
    const scores: number[] = [];
    for (const tree of targetTrees(targets, config.decoder_start_token_id, BATCH_ROWS)) {
      signal?.throwIfAborted();
      const own = targets.slice(scores.length);
      const { output } = await pool.run({
        encoderWords: words(sourceIds),
        encoderPositions: list([...sourceIds.keys()]),
        decoderWords: words(tree.tokens),
        decoderPositions: list(tree.ancestors.map(({ length }) => length - 1)),
        mask: { data: treeMask(tree), dims: [tree.tokens.length, tree.tokens.length] },
        picks: list(tree.paths.flatMap((path, target) => path.map((row, i) => row * vocabulary + own[target]![i]!))),
      });
      const picked = [...output!.data];
      for (const { length } of tree.paths) scores.push(mean(picked.splice(0, length)));
    }
    return scores;
  };

  return {
    record: { role: "bartscore", id: folder.id, revision: folder.revision },
    runtime: { backend: pool.backend, precision },
    close: pool.close,
    async score(pairs, monitor = {}) {
      const stage = asStage(monitor, { stage: "verify", label: "Scoring with BART", total: pairs.length });
      const scores = new Array<number>(pairs.length);
      let done = 0;
      for (const [text, group] of groupBy(pairs.entries(), ([, pair]) => pair.text)) {
        // Sorted, so that targets that begin alike fall in one batch, whatever order they came in.
        group.sort(([, a], [, b]) => compare(a.keyPoint, b.keyPoint));
        const keyPoints = group.map(([, pair]) => pair.keyPoint);
        for (const [i, score] of (await scoreTargets(text, keyPoints, stage.signal)).entries()) {
          scores[group[i]![0]] = score;
        }
        done += group.length;
        stage.onDone?.(done);
      }
      return scores;
    },
  };
}

const list = (values: readonly number[]): Tensor => ({ data: Int32Array.from(values), dims: [values.length] });

/** A checkpoint stores the head's weight as the word embeddings, and leaves out a bias that is all zeros. */
function withHead(stored: Weights, table: string): Weights {
  return {
    ...stored,
    tensor(name) {
      if (name !== "lm_head.bias") return stored.tensor(name === "lm_head.weight" ? table : name);
      const data = stored.names.includes("final_logits_bias")
        ? stored.tensor("final_logits_bias").data
        : new Float32Array(stored.shape(table)[0]!);
      return { data, dims: [data.length] };
    },
  };
}

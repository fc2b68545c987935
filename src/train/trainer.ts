// One training run, from examples to an adapter.

import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { mean } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { Monitor } from "../core/progress.js";
import { type Random, seededRandom } from "../core/random.js";
import { type Adapter, checkBase, isAdapter, type Role, readAdapter, tagsTokens } from "../models/adapter.js";
import { adapt, baseSource, type Checkpoint, loadBase } from "../models/checkpoint.js";
import { readPooling } from "../models/encoder.js";
import type { Precision } from "../nn/layers.js";
import { blockOf } from "../nn/lora.js";
import { fitTemperature, type Predicted, predict, type Scores, scoreCells } from "./dev-scores.js";
import { type Example, toUnit } from "./examples.js";
import { createLearner, type Learner } from "./learner.js";
import type { LossName } from "./losses.js";
import { adamW, schedule, startOptimizer } from "./optimizer.js";
import { planEpoch } from "./plan.js";
import { restoreState, saveState, statePath } from "./resume.js";

const SAVE_EVERY_MS = 30_000;
/** A temperature fitted on fewer cases does more harm than good. */
const LEAST_FOR_TEMPERATURE = 200;

export interface Settings {
  /** A hub id or a model's folder; or an adapter, to go on from where it stopped. */
  base: string;
  loss: LossName;
  rank: number;
  /** How many of the lowest transformer blocks a new adapter leaves alone, which makes training faster. */
  frozenBlocks: number;
  epochs: number;
  /** The peak learning rate. */
  rate: number;
  /** Tokens in a step. */
  batchTokens: number;
  /** Longer texts are cut to this many tokens. */
  maxTokens: number;
  seed: number;
  /** Of the frozen layers. */
  precision: Precision;
}

export interface TrainingData {
  /** Called for each epoch, so that each can draw other examples. */
  train(random: Random): Example[];
  dev: Example[];
}

export interface Job extends Settings {
  role: Role;
  /** The names of the head's outputs; none for an encoder. */
  labels: string[];
  data: TrainingData;
  /** Whether the examples are passages. Default: as for the adapter that it goes on from. */
  readsContext?: boolean;
  /** Whether a classifier's logits are divided by a temperature that is fitted on dev. Default: true. */
  calibrated?: boolean;
}

export interface TrainOptions extends Monitor {
  /** The folder for the adapter, and for the state that a stopped run resumes from. */
  output: string;
  threads?: number;
  /** Called with a line on resuming, and with the scores after each epoch. */
  onReport?: (line: string) => void;
}

export async function fit(job: Job, options: TrainOptions): Promise<Omit<Adapter, "name" | "hash">> {
  const { role, labels, data, readsContext, calibrated = true, ...settings } = job;
  const { signal, onProgress, onReport } = options;
  const start = isAdapter(job.base) ? await readAdapter(job.base) : null;
  if (start && start.role !== role) {
    throw new KpaError(`${job.base} is an adapter for the role "${start.role}". Start from one for "${role}".`);
  }
  const base = await loadBase(start ? baseSource(start) : job.base, options, job.maxTokens);
  if (start) checkBase(start, base.folder, base.transformer.weights);
  const head = role === "encoder" ? await readPooling(base.folder) : tagsTokens(role) ? "token" : "sequence";
  const { rank, scale } = start ?? { rank: job.rank, scale: 2 };
  const frozenBlocks = start
    ? Math.min(...[...start.tensors.keys()].map(blockOf).filter(Number.isInteger))
    : job.frozenBlocks;
  if (frozenBlocks >= base.transformer.config.num_hidden_layers) {
    throw new KpaError(`${base.folder.id} has no blocks above the ${frozenBlocks} frozen ones. Lower --frozen-blocks.`);
  }

  const random = seededRandom(job.seed);
  const units = (examples: Example[]) => examples.map((example) => toUnit(example, base.tokenizer));
  const epochs = Array.from({ length: job.epochs }, () =>
    planEpoch(units(data.train(random)), job.batchTokens, random),
  );
  const dev = units(data.dev);
  const total = epochs.flat().length;
  const hash = createHash("sha256").update(JSON.stringify([settings, start?.hash, base.folder.revision]));
  for (const step of epochs.flat()) hash.update(JSON.stringify(step));
  const path = statePath(options.output, hash.digest("hex").slice(0, 16));
  await mkdir(options.output, { recursive: true });

  const { loss, precision } = job;
  const shape = {
    head,
    loss,
    precision,
    rank,
    scale,
    frozenBlocks,
    outputs: labels.length,
    threads: options.threads,
  } as const;
  const learner = await createLearner(base.transformer, shape);
  initialise(learner, base, labels, start, random);
  const state = startOptimizer(learner.values);
  restoreState(path, state);
  if (state.step > 0) onReport?.(`Resuming at step ${state.step} of ${total}.`);

  const predictDev = async (): Promise<Predicted[]> =>
    dev.length > 0 ? predict(adapt(base, learner.adaptation, labels).transformer, head, dev, options) : [];
  let cells: Predicted[] | undefined;
  let savedAt = performance.now();
  let first = 0;
  try {
    for (const [epoch, steps] of epochs.entries()) {
      const losses: number[] = [];
      for (const step of steps.slice(Math.max(0, state.step - first))) {
        if (signal?.aborted || performance.now() - savedAt > SAVE_EVERY_MS) {
          await saveState(path, state);
          savedAt = performance.now();
          signal?.throwIfAborted();
        }
        const result = await learner.gradient(step);
        if (!Number.isFinite(result.loss)) throw new KpaError("Training diverged. Start again with a lower --rate.");
        adamW(state, result.gradient, job.rate * schedule(state.step, total));
        losses.push(result.loss);
        onProgress?.({ stage: "train", label: `Epoch ${epoch + 1} of ${job.epochs}`, done: state.step, total });
      }
      first += steps.length;
      if (losses.length === 0) continue;
      await saveState(path, state);
      cells = await predictDev();
      const scores = cells.length > 0 ? scoreCells(cells, loss, labels) : {};
      onReport?.(`Epoch ${epoch + 1}: training loss ${mean(losses).toFixed(4)}${describeScores(scores)}`);
    }
    cells ??= await predictDev();
  } finally {
    await learner.close();
  }

  const canCalibrate =
    loss === "cross-entropy" && cells.filter(({ target }) => target > 0.5).length >= LEAST_FOR_TEMPERATURE;
  const temperature = calibrated && canCalibrate ? fitTemperature(cells) : 1;
  for (const [name, { data }] of learner.adaptation.tensors) {
    if (/^classifier\.(out_proj\.)?(weight|bias)$/.test(name)) data.set(data.map((value) => value / temperature));
  }
  const { id, revision } = base.folder;
  const scores = cells.length > 0 ? scoreCells(cells, loss, labels) : {};
  return {
    ...learner.adaptation,
    ...{ role, labels, rank, base: { id: revision ? id : resolve(id), revision } },
    readsContext: readsContext ?? start?.readsContext,
    training: { ...settings, rank, frozenBlocks, steps: total, temperature, dev: scores },
  };
}

const describeScores = (scores: Scores): string =>
  Object.entries(scores)
    .map(([name, value]) => `, dev ${name} ${value.toFixed(4)}`)
    .join("");

/** B starts at zero, so that training starts from the model as it is. A head is kept if its labels are the same. */
function initialise(
  { adaptation }: Learner,
  { transformer }: Checkpoint,
  labels: readonly string[],
  start: Adapter | null,
  random: Random,
): void {
  const sameHead =
    Object.values(transformer.config.id2label ?? {})
      .join()
      .toLowerCase() === labels.join();
  for (const [name, { data, dims }] of adaptation.tensors) {
    const inherited = sameHead && transformer.weights.names.includes(name) ? transformer.weights.tensor(name) : null;
    const given = start?.tensors.get(name) ?? inherited;
    if (given) data.set(given.data);
    else if (dims.length === 2 && !name.includes(".lora_B.")) {
      const bound = (name.includes(".lora_A.") ? 1 : 0.25) / Math.sqrt(dims[1]!);
      data.set(data.map(() => (2 * random() - 1) * bound));
    }
  }
}

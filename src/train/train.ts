import { rm } from "node:fs/promises";
import { join } from "node:path";
import { UsageError } from "../core/errors.js";
import { type AdapterNotes, isAdapter, writeAdapter } from "../models/adapter.js";
import { assertTrainable } from "../research/datasets/leakage.js";
import { isPairLoss, PAIR_LOSSES } from "./losses.js";
import { RECIPES } from "./recipes/index.js";
import { removeStates } from "./resume.js";
import { fit, type Job, type Settings, type TrainOptions } from "./trainer.js";

export type TrainSettings = TrainOptions & Partial<Settings>;

/** Trains one of `RECIPES` on the data sets in the folder `data`, and writes the adapter to `options.output`. */
export async function trainRecipe(name: string, data: string, options: TrainSettings): Promise<AdapterNotes> {
  const recipe = RECIPES.get(name);
  if (!recipe) throw new UsageError(`There is no recipe "${name}". Choose from ${[...RECIPES.keys()].join(", ")}.`);
  const { description, load, after, ...defaults } = recipe;
  const settings = override(defaults, options);
  const { train, dev } = await load(data);
  const checked: Job["data"]["train"] = (random) => {
    const examples = train(random);
    assertTrainable(examples);
    return examples;
  };
  const start = after === undefined ? settings.base : join(options.output, after);
  if (after !== undefined && !isAdapter(start)) await trainRecipe(after, data, { ...options, output: start });
  const adapter = await fit({ ...settings, base: start, data: { train: checked, dev } }, options);
  const notes = {
    role: adapter.role,
    labels: adapter.labels,
    training: { recipe: name, ...adapter.training, base: settings.base },
  };
  await writeAdapter(options.output, { ...adapter, ...notes });
  await removeStates(options.output);
  if (after !== undefined) await rm(start, { recursive: true });
  return notes;
}

export function override<Defaults extends Settings>(defaults: Defaults, given: Partial<Settings>): Defaults {
  const { base, loss, rank, frozenBlocks, epochs, rate, batchTokens, maxTokens, seed, precision } = given;
  for (const [name, value] of Object.entries({ rank, epochs, batchTokens, maxTokens })) {
    if (value !== undefined && !(Number.isInteger(value) && value >= 1)) {
      throw new UsageError(`${name} must be a whole number of 1 or more, not ${value}.`);
    }
  }
  if (rate !== undefined && !(rate > 0 && rate < 1)) throw new UsageError(`rate must be between 0 and 1, not ${rate}.`);
  if (loss !== undefined && loss !== defaults.loss && !(isPairLoss(loss) && isPairLoss(defaults.loss))) {
    const allowed = isPairLoss(defaults.loss) ? Object.keys(PAIR_LOSSES).join(", ") : defaults.loss;
    throw new UsageError(`This model can't be trained with the loss "${loss}". Choose from ${allowed}.`);
  }
  const chosen = Object.entries({
    base,
    loss,
    rank,
    frozenBlocks,
    epochs,
    rate,
    batchTokens,
    maxTokens,
    seed,
    precision,
  });
  return { ...defaults, ...Object.fromEntries(chosen.filter(([, value]) => value !== undefined)) };
}

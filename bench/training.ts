// Our LoRA training against PyTorch with PEFT in fp32: the same batches of pairs, rank 16 on every linear layer, AdamW.
// Usage: tsx bench/training.ts

import { seededRandom } from "../src/core/random.js";
import { loadBase } from "../src/models/checkpoint.js";
import { BASES } from "../src/models/pins.js";
import { recipeFile } from "../src/research/datasets/files.js";
import { readPairs } from "../src/research/datasets/pairs.js";
import { toUnit } from "../src/train/examples.js";
import { createLearner } from "../src/train/learner.js";
import { adamW, startOptimizer } from "../src/train/optimizer.js";
import { planEpoch } from "../src/train/plan.js";
import { pairExample } from "../src/train/recipes/pair-examples.js";
import { startPeer } from "./peer.js";
import { race, seconds } from "./race.js";

const STEPS = 4;
const { transformer, tokenizer, folder } = await loadBase(BASES.nli);
const units = (await readPairs(recipeFile("written-pairs.csv"))).map((pair) => toUnit(pairExample(pair), tokenizer));
const random = seededRandom(1);
const steps = planEpoch(units, 1024, random).slice(0, STEPS);
// The peer gets each shard as a batch of its own, so it pads no more than we do.
const items = steps.map((step) =>
  step.map((shard) =>
    shard.map(({ sequences, terms }) => ({ ids: sequences[0]!.ids, target: terms.map(({ target }) => target) })),
  ),
);
const peer = startPeer();
const request = { task: "train", model: folder.directory };
await peer.time({ ...request, items: items.slice(0, 1) });

for (const precision of ["fp32", "int8"] as const) {
  const shape = { head: "sequence", loss: "cross-entropy", rank: 16, scale: 2, outputs: 3, precision } as const;
  const learner = await createLearner(transformer, shape);
  learner.values.set(learner.values.map(() => 0.02 * (random() - 0.5)));
  const state = startOptimizer(learner.values);
  await learner.gradient(steps[0]!);
  await race({
    name: `train ${BASES.nli} in ${precision}, pairs`,
    items: steps.flat(2).length,
    ours: () =>
      seconds(async () => {
        for (const step of steps) adamW(state, (await learner.gradient(step)).gradient, 5e-4);
      }),
    theirs: () => peer.time({ ...request, items }),
  });
  await learner.close();
}
peer.close();
console.log(`Peak memory of kpa: ${(process.resourceUsage().maxRSS / 2 ** 20).toFixed(2)} GB`);

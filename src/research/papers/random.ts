// The baseline that any method should beat: whole arguments, drawn at random.

import { seededRandom, shuffled } from "../../core/random.js";
import { distinct, type Quotation, whole } from "./quotations.js";
import type { Settings } from "./settings.js";
import type { Task } from "./task.js";

const USUAL_COUNT = 10;

export async function randomDraw({ args, k }: Task, { seed }: Settings<"random">): Promise<Quotation[]> {
  return distinct(shuffled(args.flatMap(whole), seededRandom(seed))).slice(0, k ?? USUAL_COUNT);
}

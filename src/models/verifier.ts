import { KpaError } from "../core/errors.js";
import type { Monitor } from "../core/progress.js";
import { createNetwork } from "../nn/network.js";
import { softmax } from "../nn/vectors.js";
import { shipped } from "./adapter.js";
import { type Checkpoint, loadCheckpoint } from "./checkpoint.js";
import { asStage, describeModel, type LoadedModel, type LoadOptions } from "./model.js";

export interface Pair {
  text: string;
  keyPoint: string;
}

/** Probabilities that add up to 1. */
export interface Verdict {
  /** The text makes the key point. */
  match: number;
  different: number;
  /** The text argues against the key point. */
  opposite: number;
}

export interface Verifier {
  verify(pairs: readonly Pair[], monitor?: Monitor): Promise<Verdict[]>;
  /** Whether it was trained on a sentence with its neighbours and its question. Otherwise it is given the sentence alone. */
  readsContext?: boolean;
  /** Whether a word is in its vocabulary. One that isn't may be misspelt. */
  knowsWord?: (word: string) => boolean;
}

/** Loads a three-way cross-encoder: a model for natural language inference, with the text as its premise. */
export async function loadVerifier(
  source = shipped("verifier"),
  options: LoadOptions = {},
): Promise<Verifier & LoadedModel> {
  const checkpoint = await loadCheckpoint(source, "verifier", options);
  const columns = verdictColumns(checkpoint);
  const network = await createNetwork(checkpoint.transformer, "sequence", options);
  return {
    ...describeModel("verifier", checkpoint, network),
    readsContext: checkpoint.adapter?.readsContext ?? false,
    knowsWord: (word) => checkpoint.tokenizer.count(word) === 1,
    async verify(pairs, monitor = {}) {
      const stage = asStage(monitor, { stage: "verify", label: "Checking matches", total: pairs.length });
      const sequences = pairs.map(({ text, keyPoint }) => checkpoint.tokenizer.encodePair(text, keyPoint));
      return (await network.run(sequences, stage)).map(softmax).map((probabilities) => ({
        match: probabilities[columns.match]!,
        different: probabilities[columns.different]!,
        opposite: probabilities[columns.opposite]!,
      }));
    },
  };
}

/** Which of the model's outputs is which verdict. */
export function verdictColumns({ folder, transformer }: Checkpoint): Record<keyof Verdict, number> {
  const column = (label: string): number => {
    const found = Object.entries(transformer.config.id2label ?? {}).find(([, name]) => name.toLowerCase() === label);
    if (found) return Number(found[0]);
    throw new KpaError(`${folder.id} has no "${label}" label, so it can't verify matches. Use a three-way NLI model.`);
  };
  return { match: column("entailment"), different: column("neutral"), opposite: column("contradiction") };
}

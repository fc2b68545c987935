// The coder reads a response once, beside its question and a list of labels, and says of each label whether the
// response is about it and with what sentiment. It is a cross-encoder with an output for each token; a label's answer
// is the mean over its tokens, as in GLiClass (Stepanov et al. 2025).

import type { Monitor } from "../core/progress.js";
import { createNetwork } from "../nn/network.js";
import { shipped } from "./adapter.js";
import { loadCheckpoint } from "./checkpoint.js";
import { asStage, describeModel, type LoadedModel, type LoadOptions } from "./model.js";
import type { ListTokens, Tokenizer } from "./tokenizer.js";

export const CODER_OUTPUTS = ["absent", "positive", "negative", "neutral"] as const;

/** Asked of a text alone, this label is "neutral" if the text gives no opinion, and "absent" if it gives one. */
export const NON_ANSWER = "No answer given";

/** The most tokens that are read of each. */
const MOST_TOKENS = { question: 18, text: 128, label: 16 };

export interface CodingTask {
  question: string | null;
  text: string;
  /** Each may go on with a description. */
  labels: readonly string[];
}

export interface Coder {
  /** For each task, a logit for each of `CODER_OUTPUTS`, label after label. */
  code(tasks: readonly CodingTask[], monitor?: Monitor): Promise<Float32Array[]>;
}

export function encodeTask({ question, text, labels }: CodingTask, tokenizer: Tokenizer): ListTokens {
  const asked =
    question === null
      ? []
      : [
          { text: question, most: MOST_TOKENS.question },
          { text: "|", most: 1 },
        ];
  return tokenizer.encodeList(
    [...asked, { text, most: MOST_TOKENS.text }],
    labels.map((label) => ({ text: `| ${label}`, most: MOST_TOKENS.label })),
  );
}

export async function loadCoder(source = shipped("coder"), options: LoadOptions = {}): Promise<Coder & LoadedModel> {
  const checkpoint = await loadCheckpoint(source, "coder", options);
  const network = await createNetwork(checkpoint.transformer, "token", options);
  const width = CODER_OUTPUTS.length;
  return {
    ...describeModel("coder", checkpoint, network),
    async code(tasks, monitor = {}) {
      const stage = asStage(monitor, { stage: "verify", label: "Reading themes", total: tasks.length });
      const sequences = tasks.map((task) => encodeTask(task, checkpoint.tokenizer));
      return (await network.run(sequences, stage)).map((logits, task) => {
        const { items } = sequences[task]!;
        const means = new Float32Array(items.length * width);
        for (const [label, { start, end }] of items.entries()) {
          for (let cell = start * width; cell < end * width; cell++)
            means[label * width + (cell % width)]! += logits[cell]! / (end - start);
        }
        return means;
      });
    },
  };
}

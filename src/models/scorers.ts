// Models that judge one text: its quality, its stance and its aspects.

import type { Monitor } from "../core/progress.js";
import { createNetwork } from "../nn/network.js";
import type { Head } from "../nn/transformer.js";
import { softmax } from "../nn/vectors.js";
import type { TextSpan } from "../text/spans.js";
import { findWords } from "../text/words.js";
import { type Role, shipped } from "./adapter.js";
import { loadCheckpoint } from "./checkpoint.js";
import { asStage, describeModel, type LoadedModel, type LoadOptions } from "./model.js";

export interface Scorer {
  /** From 0 to 1 for each text. */
  score(texts: readonly string[], topic?: string | null, monitor?: Monitor): Promise<number[]>;
}

export interface AspectTagger {
  /** For each text, the phrases that say what it is about. */
  tag(texts: readonly string[], monitor?: Monitor): Promise<TextSpan[][]>;
}

async function load(source: string, role: Role, head: Head, options: LoadOptions) {
  const checkpoint = await loadCheckpoint(source, role, options);
  const network = await createNetwork(checkpoint.transformer, head, options);
  return { ...checkpoint, network, model: describeModel(role, checkpoint, network) };
}

async function loadScorer(
  source: string,
  role: "quality" | "stance",
  read: (outputs: Float32Array) => number,
  options: LoadOptions,
): Promise<Scorer & LoadedModel> {
  const { tokenizer, network, model } = await load(source, role, "sequence", options);
  return {
    ...model,
    async score(texts, topic, monitor = {}) {
      const sequences = texts.map((text) => (topic ? tokenizer.encodePair(text, topic) : tokenizer.encode(text)));
      const stage = asStage(monitor, { stage: "select", label: `Judging ${role}`, total: texts.length });
      return (await network.run(sequences, stage)).map(read);
    },
  };
}

const clamped = ([value]: Float32Array): number => Math.min(1, Math.max(0, value!));

/** How good an argument is, as IBM-Rank-30k's judges would rate it. Most score above 0.7. The topic is optional. */
export function loadArgumentQuality(
  source = shipped("argument-quality"),
  options: LoadOptions = {},
): Promise<Scorer & LoadedModel> {
  return loadScorer(source, "quality", clamped, options);
}

/** How well a text serves as a key point. It reads no topic. */
export async function loadKeyPointQuality(
  source = shipped("key-point-quality"),
  options: LoadOptions = {},
): Promise<Scorer & LoadedModel> {
  const scorer = await loadScorer(source, "quality", clamped, options);
  return { ...scorer, score: (texts, _topic, monitor) => scorer.score(texts, null, monitor) };
}

/** The probability that a text is for the topic, which must be a motion such as "We should ban zoos". */
export function loadStance(source = shipped("stance"), options: LoadOptions = {}): Promise<Scorer & LoadedModel> {
  return loadScorer(source, "stance", (logits) => softmax(logits)[1]!, options);
}

export async function loadAspectTagger(
  source = shipped("aspects"),
  options: LoadOptions = {},
): Promise<AspectTagger & LoadedModel> {
  const { tokenizer, network, model } = await load(source, "aspects", "token", options);
  return {
    ...model,
    async tag(texts, monitor = {}) {
      const words = texts.map(findWords);
      const sequences = words.map((own) => tokenizer.encodeWords(own.map(({ key }) => key)));
      const stage = asStage(monitor, { stage: "select", label: "Tagging aspects", total: texts.length });
      return (await network.run(sequences, stage)).map((logits, index) => {
        const phrases: TextSpan[] = [];
        let open = false;
        words[index]!.forEach(({ start, end }, word) => {
          const token = sequences[index]!.wordIndex.indexOf(word);
          const [outside = 1, begin = 0, inside = 0] =
            token < 0 ? [] : softmax(logits.subarray(3 * token, 3 * token + 3));
          const tagged = outside < 0.5;
          if (tagged && open && inside > begin) phrases.at(-1)!.end = end;
          else if (tagged) phrases.push({ start, end });
          open = tagged;
        });
        return phrases;
      });
    },
  };
}

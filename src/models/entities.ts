// A model that tells, for each word of an English sentence, whether it is part of a person's or a place's name.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { sum } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { Monitor } from "../core/progress.js";
import type { Config } from "../nn/architectures/architecture.js";
import { createNetwork, type NetworkOptions } from "../nn/network.js";
import { defineTransformer } from "../nn/transformer.js";
import { softmax } from "../nn/vectors.js";
import { type ModelFolder, resolveModel } from "./hub.js";
import { asStage } from "./model.js";
import { readModelJson } from "./model-json.js";
import { BASES } from "./pins.js";
import { HubFault, type HubMonitor } from "./remote.js";
import { openSafetensors } from "./safetensors.js";
import { casedBertPipeline } from "./tokenizer/cased-bert.js";
import { tokenizerOf } from "./tokenizer.js";

/** Probabilities. What is left of 1 is that of an ordinary word. */
export interface WordTag {
  person: number;
  place: number;
  /** An organisation, a product, a nationality or the like. */
  other: number;
}

export interface EntityTagger {
  /** Each sentence is a list of words and punctuation marks, of any length. */
  tag(sentences: readonly (readonly string[])[], monitor?: Monitor): Promise<WordTag[][]>;
  /** A spelling's place in the model's vocabulary, which runs from common to rare. Infinity if it has none. */
  rank(word: string): number;
  close(): Promise<void>;
}

/** Downloads the model the first time. */
export async function fetchEntityModel(monitor: HubMonitor = {}): Promise<ModelFolder> {
  try {
    return await resolveModel(BASES.names, monitor);
  } catch (error) {
    if (!(error instanceof KpaError && error.cause instanceof HubFault)) throw error;
    throw new KpaError(
      `Can't get the model that finds names, ${BASES.names}: ${error.cause.message}. Run "kpa models download names" where there is a network, or add --keep-names to publish with names showing.`,
      { cause: error.cause },
    );
  }
}

export async function loadEntityTagger(options: NetworkOptions & HubMonitor = {}): Promise<EntityTagger> {
  const folder = await fetchEntityModel(options);
  const config = (await readModelJson<Config>(folder, "config.json"))!;
  const lines = (await readFile(join(folder.directory, "vocab.txt"), "utf8")).trimEnd().split("\n");
  const vocabulary = new Map(lines.map((token, id) => [token, id]));
  const transformer = defineTransformer(
    folder.id,
    config,
    openSafetensors(join(folder.directory, "model.safetensors")),
  );
  const { maxLength } = transformer.architecture;
  const tokenizer = tokenizerOf(casedBertPipeline(vocabulary), maxLength);
  const network = await createNetwork(transformer, "token", options);
  const labels = Object.values(config.id2label!);

  /** Halves a sentence until the model can read each part whole. */
  const partsOf = (words: readonly string[]): string[][] =>
    words.length < 2 || sum(words.map(tokenizer.count)) <= maxLength - 2
      ? [[...words]]
      : [words.slice(0, words.length >> 1), words.slice(words.length >> 1)].flatMap(partsOf);

  /** The model was trained on each word's first token. */
  function tagOf(logits: Float32Array, token: number): WordTag {
    const odds = token < 0 ? [] : softmax(logits.subarray(labels.length * token, labels.length * (token + 1)));
    const of = (kind: string): number => sum(labels.map((label, at) => (label.endsWith(kind) ? (odds[at] ?? 0) : 0)));
    return { person: of("PER"), place: of("LOC"), other: of("ORG") + of("MISC") };
  }

  return {
    async tag(sentences, monitor = {}) {
      const parts = sentences.flatMap((words, sentence) => partsOf(words).map((own) => ({ words: own, sentence })));
      const sequences = parts.map(({ words }) => tokenizer.encodeWords(words));
      const stage = asStage(monitor, { stage: "verify", label: "Looking for names", total: parts.length });
      const tags = sentences.map((): WordTag[] => []);
      for (const [at, logits] of (await network.run(sequences, stage)).entries()) {
        const { words, sentence } = parts[at]!;
        tags[sentence]!.push(...words.map((_, word) => tagOf(logits, sequences[at]!.wordIndex.indexOf(word))));
      }
      return tags;
    },
    rank: (word) => vocabulary.get(word) ?? Infinity,
    close: network.close,
  };
}

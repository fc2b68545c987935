// @huggingface/tokenizers, with the stages replaced where it departs from the Rust library that models are trained with.

import { Tokenizer } from "@huggingface/tokenizers";
import { memoise } from "./memo.js";
import { precompiledNormalizer } from "./precompiled.js";
import { type UnigramConfig, unigram } from "./unigram.js";

interface Stage {
  type: string;
  normalizers?: Stage[];
  pretokenizers?: Stage[];
  precompiled_charsmap?: string | null;
  handle_chinese_chars?: boolean;
  lowercase?: boolean;
  replacement?: string;
  split?: boolean;
}

export interface TokenizerJson {
  normalizer: Stage | null;
  pre_tokenizer: Stage | null;
  post_processor: Stage | null;
  model: UnigramConfig | { type?: "WordPiece" | "BPE" };
}

type Normalize = (text: string) => string;

/** The part of the library that we use. Its own declarations don't resolve under Node's module rules. */
interface Library {
  normalizer: Normalize | null;
  model: ((words: string[]) => string[]) & { tokens_to_ids: Map<string, number>; unk_token_id: number };
  post_processor:
    | ((first: string[], second: string[] | null) => { tokens: string[]; token_type_ids?: number[] })
    | null;
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
  token_to_id(token: string): number | undefined;
}

/** One place in a model's input: a special token, or where the first (0) or second (1) text goes. */
export type Slot = { typeId: number } & ({ id: number } | { text: 0 | 1 });

export interface Pipeline {
  /** Without special tokens, untruncated. */
  pieces(text: string): number[];
  single: Slot[];
  pair: Slot[];
}

const WORD_MEMO_CHARACTERS = 400_000;

export function buildPipeline(json: TokenizerJson): Pipeline {
  const { model } = json;
  // The library gets a unigram model with no vocabulary to index, and ours takes its place.
  const library = open(model.type === "Unigram" ? { ...json, model: { ...model, vocab: [["", 0]], unk_id: 0 } } : json);
  if (model.type === "Unigram") library.model = unigramModel(model, json.pre_tokenizer, library.model.tokens_to_ids);
  const normalize = normalizer(json.normalizer);
  // The library splits at JavaScript's white space, which lacks Unicode's next-line character.
  library.normalizer = findStage(json.pre_tokenizer, "WhitespaceSplit")
    ? (text) => normalize(text).replaceAll("\u0085", " ")
    : normalize;
  return {
    pieces: (text) => library.encode(text, { add_special_tokens: false }).ids,
    single: layout(library, json, false),
    pair: layout(library, json, true),
  };
}

function open(json: object): Library {
  return new Tokenizer(json, {}) as Library;
}

function findStage(preTokenizer: Stage | null, type: string): Stage | null {
  return (preTokenizer?.pretokenizers ?? [preTokenizer]).find((stage) => stage?.type === type) ?? null;
}

function unigramModel(config: UnigramConfig, preTokenizer: Stage | null, added: Map<string, number>): Library["model"] {
  const { ids, split } = unigram(config);
  const splitWord = memoise(split, WORD_MEMO_CHARACTERS);
  // The library's Metaspace doesn't cut the text into words, as the reference does.
  const metaspace = findStage(preTokenizer, "Metaspace");
  const mark = metaspace && metaspace.split !== false ? (metaspace.replacement ?? "▁") : null;
  const words = (text: string) =>
    mark ? text.split(mark).flatMap((word, i) => (i > 0 ? mark + word : word || [])) : [text];
  for (const [token, id] of added) if (token) ids.set(token, id);
  const encode = (texts: string[]) => texts.flatMap(words).flatMap((word) => splitWord(word));
  return Object.assign(encode, { tokens_to_ids: ids, unk_token_id: config.unk_id });
}

function normalizer(stage: Stage | null): Normalize {
  if (!stage) return (text) => text;
  if (stage.type === "Precompiled" && stage.precompiled_charsmap)
    return precompiledNormalizer(stage.precompiled_charsmap);
  if (stage.type === "Sequence") {
    const stages = [...(stage.normalizers ?? [])];
    // transformers, like SentencePiece, strips after the table, which can itself turn a last character into a space.
    if (stages[0]?.type === "Strip" && stages[1]?.type === "Precompiled") stages.splice(0, 2, stages[1], stages[0]);
    const steps = stages.map(normalizer);
    return (text) => steps.reduce((result, step) => step(result), text);
  }
  const stock = open({
    normalizer: stage,
    model: { type: "WordPiece", vocab: {} },
    added_tokens: [],
    pre_tokenizer: null,
    post_processor: null,
    decoder: null,
  }).normalizer!;
  return stage.type === "BertNormalizer" ? (text) => stock(correctForBert(text, stage)) : stock;
}

const RARE_IDEOGRAPHS = /[\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;

/** The library misses ideographs beyond U+FFFF, and JavaScript lower-cases a word's last Σ to ς where Rust gives σ. */
function correctForBert(text: string, { handle_chinese_chars, lowercase }: Stage): string {
  const spaced = handle_chinese_chars ? text.replace(RARE_IDEOGRAPHS, " $& ") : text;
  return lowercase ? spaced.replaceAll("Σ", "σ") : spaced;
}

/** Learns where the special tokens go by passing placeholders through the post-processor. */
function layout(library: Library, json: TokenizerJson, isPair: boolean): Slot[] {
  const [first, second] = ["\0first", "\0second"];
  const processed = library.post_processor?.([first], isPair ? [second] : null);
  const tokens = processed?.tokens ?? (isPair ? [first, second] : [first]);
  // RoBERTa's family has one token type, but the library gives the second text another.
  const typeIds = json.post_processor?.type === "RobertaProcessing" ? [] : (processed?.token_type_ids ?? []);
  return tokens.map((token, i) => {
    const typeId = typeIds[i] ?? 0;
    if (token === first || token === second) return { typeId, text: token === first ? 0 : 1 };
    const id = library.token_to_id(token);
    if (id === undefined) throw new Error(`the special token ${token} is not in the vocabulary`);
    return { typeId, id };
  });
}

// The tokenizer of a cased BERT that was saved before tokenizer.json existed, and has only vocab.txt.

import { buildPipeline, type Pipeline } from "./pipeline.js";

/** The settings are those of transformers' `BertTokenizerFast` with `do_lower_case=False`. */
export function casedBertPipeline(vocabulary: ReadonlyMap<string, number>): Pipeline {
  const special = (token: string) => [token, vocabulary.get(token)];
  const json = {
    added_tokens: [],
    normalizer: { type: "BertNormalizer", clean_text: true, handle_chinese_chars: true, lowercase: false },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: special("[CLS]"), sep: special("[SEP]") },
    decoder: null,
    model: {
      type: "WordPiece" as const,
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      max_input_chars_per_word: 100,
      vocab: Object.fromEntries(vocabulary),
    },
  };
  return buildPipeline(json);
}

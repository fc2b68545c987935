// What several tables must say beside their figures.

import type { Context } from "./context.js";

export const LORA =
  "Our versions of the papers' models are LoRA adapters on the upper six blocks, trained for one or two epochs on 20 topics and run in int8. The papers tuned every weight, for up to ten epochs, on 24 topics.";

export const NO_BLEURT = "BLEURT's weights could not be downloaded. Give a copy with `--use bleurt=FOLDER`.";

export const NO_ROBERTA =
  "No RoBERTa cross-encoder was trained. `kpa train thesis-cross-encoder --base FacebookAI/roberta-base` makes one for `--use roberta=FOLDER`.";

export const OVER_REFERENCES =
  "A method's interval resamples the reference key points. Random's is the range of single draws, of 1,000.";

export const selectorNote = ({ models }: Context): string =>
  `Matches are counted by ${models.given("selector") ? "the cross-encoder given as `selector`" : "kpa's verifier, where the papers used their own models (`--use selector=FOLDER` takes another)"}, and quality by kpa's model in place of IBM's service.`;

/** The notes on the optional models that the user did not give. */
export const absent = ({ models }: Context, ...names: ("bleurt" | "roberta")[]): string[] =>
  names.filter((name) => !models.given(name)).map((name) => (name === "bleurt" ? NO_BLEURT : NO_ROBERTA));

/** What a row calls the thesis's cross-encoder, so that another model's figures don't pass for BERT's. */
export const bertName = ({ models }: Context): string =>
  models.given("thesis-cross-encoder") ? "BERT's stand-in" : "BERT";

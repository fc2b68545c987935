// What several tables must say beside their figures.

import type { Context } from "./context.js";
import type { ModelName } from "./names.js";

export const LORA =
  "Our versions of the papers' models are LoRA adapters on the upper six blocks, trained on 20 topics and run in int8. The papers tuned every weight, for more epochs, on 24 topics.";

export const POOLED = "In the thesis's tables ROUGE pools a topic's two stances, and so does ours.";

export const OVER_REFERENCES =
  "A method's interval resamples the reference key points. Random's is the range of single draws, of 1,000.";

export function selectorNote(context: Context): string {
  const selector = context.models.given("selector")
    ? "the cross-encoder given as `selector`"
    : `${bertName(context)} (\`--use selector=MODEL\` takes another)`;
  return `Matches are counted by ${selector}. Quality is rated by kpa's model, a stand-in for IBM's service.`;
}

export const noBleurt = ({ models }: Context): string[] =>
  models.given("bleurt") ? [] : ["BLEURT's weights could not be downloaded. Give a copy with `--use bleurt=FOLDER`."];

/** What a row calls a model of the papers, so that the figures of one given with `--use` don't pass for its own. */
export const rowName = ({ models }: Context, model: ModelName, name: string): string =>
  models.given(model) ? `${name}'s stand-in` : name;

export const bertName = (context: Context): string => rowName(context, "thesis-cross-encoder", "BERT");

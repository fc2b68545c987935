import { BASES } from "../../models/pins.js";
import { coder, coderStart } from "./coder.js";
import { encoder, verifier, verifierPassages, verifierSentences, verifierStart } from "./matching.js";
import { multilingualCoder, multilingualThemeEncoder, multilingualVerifier } from "./multilingual.js";
import {
  alshomaryMatcher,
  alshomaryMatcherMargin,
  thesisCrossEncoder,
  thesisCrossEncoderRoberta,
  thesisDuplicates,
  thesisEncoder,
  thesisParaphrases,
} from "./papers.js";
import type { Recipe } from "./recipe.js";
import { argumentQuality, aspects, keyPointQuality, stance } from "./scorers.js";
import { themeEncoder } from "./theme-encoder.js";

/** A shipped adapter has the name of its recipe. Those after `thesis-encoder` are not shipped. */
export const RECIPES = new Map<string, Recipe>([
  ["encoder-standard", { ...encoder(BASES.minilm, "The encoder of the standard preset"), epochs: 2 }],
  // With no verifier behind it, an encoder matches surveys better for having seen fewer debates.
  ["encoder-fast", { ...encoder(BASES.minilm, "The encoder of the fast preset", { moreDebates: false }), epochs: 2 }],
  [
    "encoder-accurate",
    { ...encoder(BASES.mpnet, "The encoder of the accurate preset", { surveyShare: 0.6 }), frozenBlocks: 4 },
  ],
  [
    "encoder-multilingual",
    {
      ...encoder(BASES.multilingual, "The encoder of the multilingual preset", {
        surveyShare: 0.6,
        moreDebates: false,
      }),
      frozenBlocks: 4,
    },
  ],
  ["verifier", verifier],
  ["coder", coder],
  ["verifier-multilingual", multilingualVerifier],
  ["coder-multilingual", multilingualCoder],
  ["encoder-themes", themeEncoder],
  ["encoder-themes-multilingual", multilingualThemeEncoder],
  ["argument-quality", argumentQuality],
  ["key-point-quality", keyPointQuality],
  ["stance", stance],
  ["aspects", aspects],
  ["thesis-encoder", thesisEncoder("cosine")],
  ["verifier-start", verifierStart],
  ["verifier-sentences", verifierSentences],
  ["verifier-passages", verifierPassages],
  ["coder-start", coderStart],
  ["thesis-encoder-contrastive", thesisEncoder("softmax")],
  ["thesis-cross-encoder", thesisCrossEncoder],
  ["thesis-cross-encoder-roberta", thesisCrossEncoderRoberta],
  ["thesis-duplicates", thesisDuplicates("same-topic")],
  ["thesis-duplicates-other-topic", thesisDuplicates("other-topic")],
  ["thesis-paraphrases", thesisParaphrases],
  ["alshomary-matcher", alshomaryMatcher],
  ["alshomary-matcher-margin", alshomaryMatcherMargin],
]);

// How often --publish takes one of Austin's places for a person, in every sentence of the city's survey that names one.
// Usage: tsx bench/masking-places.ts AUSTIN.csv

import { groupBy } from "../src/core/collections.js";
import { readResponses } from "../src/input/index.js";
import { loadEntityTagger } from "../src/models/entities.js";
import { foundIn, passageOf } from "../src/report/publish/mask.js";
import { findNames } from "../src/report/publish/names.js";

const PLACES =
  /\b(?:mopac|zilker|lamar|barton|burnet|manchaca|parmer|mueller|lady bird|william cannon|ben white|cesar chavez|guadalupe|slaughter|travis|shoal creek|oltorf|rainey)\b/gi;

const texts = (await readResponses(process.argv[2] ?? "austin.csv")).responses.map(({ text }) => text);
const mentions = texts.flatMap((text) =>
  [...text.matchAll(PLACES)].map(({ 0: name, index }) => ({
    place: name.toLowerCase(),
    passage: passageOf(text, index, index + name.length),
  })),
);
const tagger = await loadEntityTagger({ threads: 1 });
const find = await findNames(
  mentions.map(({ passage }) => passage),
  texts,
  tagger,
);
await tagger.close();

for (const [place, own] of [...groupBy(mentions, ({ place }) => place), ["all", mentions] as const]) {
  const masked = own.filter(({ passage }) => foundIn(passage, find).some(({ kind }) => kind === "name"));
  console.log(`${place}: ${masked.length} of ${own.length} masked as a name`);
}

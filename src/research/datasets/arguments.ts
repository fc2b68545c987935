// Readers for the data sets that label single arguments.

import type { Stance } from "../../core/result.js";
import { modelText } from "../../text/tidy.js";
import { findWords } from "../../text/words.js";
import { dataFile, readRows } from "./files.js";

export interface Argument {
  topic: string;
  split: string;
  text: string;
  stance: Stance;
}

/** IBM-Rank-30k (Gretz et al. 2020). `quality` is the weighted average of its judgements, `mace` their MACE-P score. */
export async function readArgumentQuality(data: string): Promise<(Argument & { quality: number; mace: number })[]> {
  const path = dataFile(data, "argq/arg_quality_rank_30k.csv");
  return (await readRows(path, ["argument", "topic", "set", "WA", "MACE-P", "stance_WA"])).map(({ cells }) => ({
    topic: cells.topic,
    split: cells.set,
    text: modelText(cells.argument),
    stance: Number(cells.stance_WA) > 0 ? "pro" : "con",
    quality: Number(cells.WA),
    mace: Number(cells["MACE-P"]),
  }));
}

/** Perspectrum (Chen et al. 2019). Claims of one `group` are equivalent. */
export async function readPerspectrum(data: string): Promise<(Argument & { group: string })[]> {
  const rows = await readRows(dataFile(data, "coded/perspectrum.csv"), ["topic", "text", "stance", "set", "codes"]);
  return rows.map(({ cells }) => ({
    topic: cells.topic,
    split: cells.set,
    text: modelText(cells.text),
    stance: Number(cells.stance) > 0 ? "pro" : "con",
    group: cells.codes,
  }));
}

export const ASPECT_TAGS = ["outside", "begin", "inside"];

/** ArgKP's arguments, with an index into `ASPECT_TAGS` for each word. */
export async function readAspects(
  data: string,
  split: "train" | "test",
): Promise<{ topic: string; split: string; text: string; words: string[]; tags: number[] }[]> {
  const rows = await readRows(dataFile(data, `aspects/aspects_${split}.csv`), ["topic", "argument", "aspects"]);
  return rows.map(({ cells: { topic, argument: text, aspects } }) => {
    const words = findWords(text).map(({ key }) => key);
    const tags = words.map(() => 0);
    const phrases = aspects.split("|").map((phrase) => findWords(phrase).map(({ key }) => key));
    // The longest first, so that "suffering" doesn't claim a word of "suffering by assistance".
    for (const phrase of phrases.filter(({ length }) => length > 0).sort((a, b) => b.length - a.length)) {
      const at = words.findIndex((_, i) => phrase.every((word, j) => words[i + j] === word && tags[i + j] === 0));
      if (at >= 0) tags.fill(2, at, at + phrase.length).fill(1, at, at + 1);
    }
    return { topic, split, text, words, tags };
  });
}

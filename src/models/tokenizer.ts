import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { KpaError } from "../core/errors.js";
import { memoise } from "./tokenizer/memo.js";
import { buildPipeline, type Pipeline, type Slot, type TokenizerJson } from "./tokenizer/pipeline.js";

/** A model's input: special tokens added, cut to the limit, not padded. */
export interface Tokens {
  ids: number[];
  typeIds: number[];
}

/** A text of which only the first tokens are read. */
export interface Limited {
  text: string;
  most: number;
}

export interface ListTokens extends Tokens {
  /** Where the tokens of each item are. */
  items: { start: number; end: number }[];
}

export interface Tokenizer {
  encode(text: string): Tokens;
  /** Shortens the longer text first, as `truncation="longest_first"` does. */
  encodePair(first: string, second: string): Tokens;
  /** A pair whose second text is a list. The caller keeps the whole within the model's limit. */
  encodeList(first: readonly Limited[], items: readonly Limited[]): ListTokens;
  /** Tokens without the special ones, before any truncation. */
  count(text: string): number;
  /** For tagging: `wordIndex` gives each token's word, or null for a special token. */
  encodeWords(words: string[]): Tokens & { wordIndex: (number | null)[] };
}

/** Each text of a pair recurs in many pairs. This holds some 20,000 sentences, in about 10 MB. */
const PAIR_MEMO_CHARACTERS = 2_000_000;

/** Gives the ids that `transformers` gives. `maxLength` counts the special tokens. */
export const loadTokenizer = async (directory: string, maxLength: number): Promise<Tokenizer> =>
  tokenizerOf(await readPipeline(join(directory, "tokenizer.json")), maxLength);

export function tokenizerOf({ pieces, single, pair }: Pipeline, maxLength: number): Tokenizer {
  const singleRoom = Math.max(0, maxLength - (single.length - 1));
  const pairRoom = Math.max(0, maxLength - (pair.length - 2));
  const recurringPieces = memoise(pieces, PAIR_MEMO_CHARACTERS);

  return {
    encode: (text) => assemble(single, [pieces(text).slice(0, singleRoom)]),
    encodePair(first, second) {
      const a = recurringPieces(first);
      const b = recurringPieces(second);
      const [keepA, keepB] = longestFirst(a.length, b.length, pairRoom);
      return assemble(pair, [a.slice(0, keepA), b.slice(0, keepB)]);
    },
    encodeList(first, items) {
      const cut = ({ text, most }: Limited): number[] => recurringPieces(text).slice(0, most);
      const [lead, listed] = [first.flatMap(cut), items.map(cut)];
      let end = lead.length + pair.findIndex((slot) => "text" in slot && slot.text === 1) - 1;
      return {
        ...assemble(pair, [lead, listed.flat()]),
        items: listed.map(({ length }) => {
          end += length;
          return { start: end - length, end };
        }),
      };
    },
    count: (text) => pieces(text).length,
    encodeWords(words) {
      const split = words.map((word) => pieces(word));
      const owners = split.flatMap((ids, word) => ids.map(() => word)).slice(0, singleRoom);
      return {
        ...assemble(single, [split.flat().slice(0, singleRoom)]),
        wordIndex: single.flatMap((slot): (number | null)[] => ("id" in slot ? [null] : owners)),
      };
    },
  };
}

async function readPipeline(path: string): Promise<Pipeline> {
  try {
    return buildPipeline(JSON.parse(await readFile(path, "utf8")) as TokenizerJson);
  } catch (error) {
    const reason = (error as Error).message.replace(/\s+/g, " ");
    throw new KpaError(`Can't read the tokenizer ${path} (${reason}). Save it again with save_pretrained.`, {
      cause: error,
    });
  }
}

/** The shorter text keeps up to half the room. An odd token goes to the longer, or to the second of two equals. */
function longestFirst(a: number, b: number, room: number): [number, number] {
  const shorter = Math.min(a, b, Math.floor(room / 2));
  return a > b ? [room - shorter, shorter] : [shorter, room - shorter];
}

function assemble(slots: Slot[], texts: number[][]): Tokens {
  const tokens: Tokens = { ids: [], typeIds: [] };
  for (const slot of slots) {
    for (const id of "id" in slot ? [slot.id] : texts[slot.text]!) {
      tokens.ids.push(id);
      tokens.typeIds.push(slot.typeId);
    }
  }
  return tokens;
}

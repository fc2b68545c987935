// The unigram model of Kudo (2018): the split of a word whose pieces have the highest total log-probability.
// @huggingface/tokenizers builds a trie of Maps, which for 250,000 pieces takes seconds and hundreds of megabytes.

export interface UnigramConfig {
  type: "Unigram";
  vocab: [piece: string, score: number][];
  unk_id: number;
}

/** SentencePiece scores an unknown character this far below the rarest piece. */
const UNKNOWN_PENALTY = 10;

export interface Unigram {
  ids: Map<string, number>;
  /** Neighbouring unknown characters come back as one piece, which is not in `ids`. */
  split(word: string): string[];
}

export function unigram({ vocab, unk_id }: UnigramConfig): Unigram {
  const ids = new Map<string, number>();
  const scores = new Float64Array(vocab.length);
  let longest = 0;
  let rarest = 0;
  vocab.forEach(([piece, score], id) => {
    ids.set(piece, id);
    scores[id] = score;
    longest = Math.max(longest, piece.length);
    rarest = Math.min(rarest, score);
  });

  function split(word: string): string[] {
    // For each position: the score of the best split up to it, and the start and id of that split's last piece.
    const best = new Array<number>(word.length + 1).fill(-Infinity);
    const starts = new Array<number>(word.length + 1).fill(0);
    const last = new Array<number>(word.length + 1).fill(0);
    best[0] = 0;
    for (let start = 0, next = 0; start < word.length; start = next) {
      next = start + (word.codePointAt(start)! > 0xffff ? 2 : 1);
      for (let end = next; end <= Math.min(word.length, start + longest); end++) {
        const id = ids.get(word.slice(start, end));
        if (id === undefined && end > next) continue;
        const score = best[start]! + (id === undefined ? rarest - UNKNOWN_PENALTY : scores[id]!);
        if (score > best[end]!) {
          best[end] = score;
          starts[end] = start;
          last[end] = id ?? unk_id;
        }
      }
    }

    const pieces: string[] = [];
    for (let end = word.length; end > 0; ) {
      let start = starts[end]!;
      while (last[end] === unk_id && start > 0 && last[start] === unk_id) start = starts[start]!;
      pieces.push(word.slice(start, end));
      end = start;
    }
    return pieces.reverse();
  }

  return { ids, split };
}

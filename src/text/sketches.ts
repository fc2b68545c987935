// Texts as sorted hashes of their runs of words, in typed arrays, so that a million of them can be compared in little memory.

const SPACE = 0x20;

/** The distinct FNV-1a hashes of every run of `length` words, smallest first. Words have one space between them. */
export function hashRuns(words: string, length: number): Uint32Array {
  const starts = [0];
  for (let i = 0; i < words.length; i++) if (words.charCodeAt(i) === SPACE) starts.push(i + 1);
  starts.push(words.length + 1);
  const hashes = new Uint32Array(Math.max(0, starts.length - length));
  for (let run = 0; run < hashes.length; run++) {
    let value = 0x811c9dc5;
    const end = starts[run + length]! - 1;
    for (let i = starts[run]!; i < end; i++) value = Math.imul(value ^ words.charCodeAt(i), 0x01000193);
    hashes[run] = value;
  }
  hashes.sort();
  let distinct = 0;
  for (let i = 0; i < hashes.length; i++) if (i === 0 || hashes[i] !== hashes[i - 1]) hashes[distinct++] = hashes[i]!;
  return hashes.subarray(0, distinct);
}

/** Both are sorted. */
export function countShared(a: Uint32Array, b: Uint32Array): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const [x, y] = [a[i]!, b[j]!];
    if (x === y) shared++;
    if (x <= y) i++;
    if (y <= x) j++;
  }
  return shared;
}

export interface PackedLists {
  /** All the lists, end to end. */
  values: Uint32Array;
  at(index: number): Uint32Array;
}

/** `capacity` is at least the lists' total length. */
export function packLists(count: number, capacity: number, listAt: (index: number) => Uint32Array): PackedLists {
  const values = new Uint32Array(capacity);
  const starts = new Uint32Array(count + 1);
  for (let index = 0; index < count; index++) {
    const list = listAt(index);
    values.set(list, starts[index]);
    starts[index + 1] = starts[index]! + list.length;
  }
  return {
    values: values.subarray(0, starts[count]),
    at: (index) => values.subarray(starts[index], starts[index + 1]),
  };
}

export interface Postings {
  /** Where the texts of each key are listed. A key that only one text has leads nowhere, and gets no slot. */
  slotsOf(sketch: Uint32Array): number[];
  post(slots: readonly number[], text: number): void;
  /** Up to `count` of the texts that were posted in most of the slots, in the order in which they are met. */
  mostMet(slots: readonly number[], count: number): number[];
}

/** An index from keys to texts. `keys` holds the sketches of all the texts, and a key lists only its first `limit`. */
export function createPostings(keys: Uint32Array, limit: number): Postings {
  const sorted = keys.toSorted();
  const shared = sorted.filter((key, i) => key === sorted[i + 1] && key !== sorted[i - 1]);
  const texts = new Uint32Array(shared.length * limit);
  const filled = new Uint8Array(shared.length);
  return {
    slotsOf(sketch) {
      const slots: number[] = [];
      for (const key of sketch) {
        let [low, high] = [0, shared.length];
        while (low < high) {
          const middle = (low + high) >>> 1;
          if (shared[middle]! < key) low = middle + 1;
          else high = middle;
        }
        if (shared[low] === key) slots.push(low);
      }
      return slots;
    },
    post(slots, text) {
      for (const slot of slots) if (filled[slot]! < limit) texts[slot * limit + filled[slot]!++] = text;
    },
    mostMet(slots, count) {
      const meetings = new Map<number, number>();
      for (const slot of slots) {
        for (let i = slot * limit; i < slot * limit + filled[slot]!; i++) {
          meetings.set(texts[i]!, (meetings.get(texts[i]!) ?? 0) + 1);
        }
      }
      const met = [...meetings.keys()];
      if (met.length <= count) return met;
      const most = met.toSorted((a, b) => meetings.get(b)! - meetings.get(a)!).slice(0, count);
      return met.filter((text) => most.includes(text));
    },
  };
}

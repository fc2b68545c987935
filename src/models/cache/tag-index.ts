// Which rows of which segments may hold a key: a chained hash table in typed arrays, at 8 bytes an entry.

import type { Segment } from "./segment.js";

const BUCKETS = 1 << 20;

export class TagIndex {
  /** Entries are numbered from 1, so that 0 ends a chain. */
  private readonly heads = new Int32Array(BUCKETS);
  /** For each entry, its tag and the next entry of its chain. */
  private links: Int32Array;
  private readonly segments: { segment: Segment; first: number }[] = [];
  size = 0;

  constructor(expected: number) {
    this.links = new Int32Array(2 * (expected + 1));
  }

  add(segment: Segment, tags: Int32Array): void {
    const first = this.size + 1;
    this.size += tags.length;
    if (2 * (this.size + 1) > this.links.length) {
      const larger = new Int32Array(3 * (this.size + 1));
      larger.set(this.links);
      this.links = larger;
    }
    const { heads, links } = this;
    for (let row = 0; row < tags.length; row++) {
      const bucket = tags[row]! & (BUCKETS - 1);
      links[2 * (first + row)] = tags[row]!;
      links[2 * (first + row) + 1] = heads[bucket]!;
      heads[bucket] = first + row;
    }
    this.segments.push({ segment, first });
  }

  /** Visits every row with this tag. Different keys can share one. */
  find(tag: number, visit: (segment: Segment, row: number) => void): void {
    const { heads, links, segments } = this;
    for (let entry = heads[tag & (BUCKETS - 1)]!; entry > 0; entry = links[2 * entry + 1]!) {
      if (links[2 * entry] !== tag) continue;
      let [low, high] = [0, segments.length - 1];
      while (low < high) {
        const middle = (low + high + 1) >> 1;
        if (segments[middle]!.first <= entry) low = middle;
        else high = middle - 1;
      }
      visit(segments[low]!.segment, entry - segments[low]!.first);
    }
  }
}

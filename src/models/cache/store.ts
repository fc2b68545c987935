// One model's answers on disk, by key. New ones wait in memory until they are worth a segment. Whatever can't be read
// is a miss, and whatever can't be written is dropped, so a cache never fails a run.

import { utimesSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../core/collections.js";
import { attempt, charge, listSegments, prune, remove } from "./folder.js";
import {
  type Key,
  makeRecord,
  readRecords,
  readTags,
  recordKey,
  recordValue,
  type Segment,
  tagOf,
  writeSegment,
} from "./segment.js";
import { TagIndex } from "./tag-index.js";

/** New entries are written when there are this many, or the last write was this long ago. */
const BUFFER_ENTRIES = 4096;
const BUFFER_MS = 5000;
/** This many segments below this size are merged into one. */
const MERGE_COUNT = 16;
const SMALL_BYTES = 200_000;
/** Pruning lists every file, so it waits until this share of the limit has been written. */
const PRUNE_SHARE = 0.02;

export interface StoreOptions {
  root: string;
  /** Bytes, for all the models in `root`. */
  limit: number;
  /** Called at the first write that fails. No other is tried. */
  onUnwritable?: (error: NodeJS.ErrnoException) => void;
}

export class Store {
  private readonly folder: string;
  private readonly pending = new Map<Key, Buffer>();
  private index: TagIndex | null = null;
  private writtenAt = performance.now();
  /** Infinite at first, so that the first write prunes what killed runs have left. */
  private unpruned = Number.POSITIVE_INFINITY;
  private writable = true;

  /** `fingerprint` is 32 hexadecimal digits. */
  constructor(
    fingerprint: string,
    private readonly options: StoreOptions,
  ) {
    this.folder = join(options.root, fingerprint);
  }

  get(keys: readonly Key[]): (ArrayBufferLike | undefined)[] {
    const values = keys.map((key) => {
      const record = this.pending.get(key);
      return record && recordValue(record);
    });
    // A segment that has gone may have been merged into a new one.
    if (!this.read(keys, values)) this.read(keys, values);
    return values;
  }

  put(keys: readonly Key[], values: readonly (Float32Array | Float64Array)[]): void {
    if (!this.writable) return;
    for (const [i, key] of keys.entries()) this.pending.set(key, makeRecord(key, values[i]!));
    if (this.pending.size >= BUFFER_ENTRIES || performance.now() - this.writtenAt > BUFFER_MS) this.flush();
  }

  flush(): void {
    const records = [...this.pending.values()];
    this.pending.clear();
    this.writtenAt = performance.now();
    if (records.length === 0 || !this.write(records)) return;
    this.unpruned += charge({ bytes: sum(records.map(({ length }) => length)), count: records.length });
    if (this.unpruned > PRUNE_SHARE * this.options.limit) this.tidy();
  }

  /** Saves all and frees the index. The store can still be used. */
  close(): void {
    this.flush();
    this.index = null;
    if (this.unpruned > 0) this.tidy();
  }

  /** Fills gaps in `values`. False if the index was out of date, and has been dropped. */
  private read(keys: readonly Key[], values: (ArrayBufferLike | undefined)[]): boolean {
    this.index ??= this.buildIndex();
    const wanted = new Map<Segment, { rows: number[]; places: number[] }>();
    for (const [place, key] of keys.entries()) {
      if (values[place]) continue;
      this.index.find(tagOf(key), (segment, row) => {
        if (!wanted.has(segment)) wanted.set(segment, { rows: [], places: [] });
        wanted.get(segment)!.rows.push(row);
        wanted.get(segment)!.places.push(place);
      });
    }
    const now = new Date();
    for (const [segment, { rows, places }] of wanted) {
      const records = readRecords(segment, rows);
      if (!records) {
        remove(segment);
        this.index = null;
        continue;
      }
      for (const [i, place] of places.entries()) {
        if (recordKey(records[i]!) === keys[place]) values[place] ??= recordValue(records[i]!);
      }
      attempt(() => utimesSync(segment.path, now, now));
    }
    return this.index !== null;
  }

  private buildIndex(): TagIndex {
    const files = listSegments(this.folder).filter(({ draft }) => !draft);
    const index = new TagIndex(sum(files.map(({ count }) => count)));
    for (const file of files) {
      const tags = readTags(file);
      if (tags) index.add(file, tags);
      else remove(file);
    }
    return index;
  }

  private write(records: readonly Buffer[]): boolean {
    if (!this.writable) return false;
    try {
      const segment = writeSegment(this.folder, records);
      this.index?.add(segment, readTags(segment) ?? new Int32Array());
    } catch (error) {
      this.writable = false;
      this.options.onUnwritable?.(error as NodeJS.ErrnoException);
    }
    return this.writable;
  }

  private tidy(): void {
    this.unpruned = 0;
    const files = listSegments(this.folder).filter(({ draft }) => !draft);
    const small = files.filter((file) => charge(file) < SMALL_BYTES);
    if (small.length >= MERGE_COUNT) this.merge(small);
    prune(this.options.root, this.options.limit);
    // A process that runs for weeks would otherwise remember every entry that was ever pruned.
    if (this.index && this.index.size > 2 * sum(files.map(({ count }) => count))) this.index = null;
  }

  private merge(segments: readonly Segment[]): void {
    const records = segments.flatMap((segment) => readRecords(segment, [...Array(segment.count).keys()]) ?? []);
    const distinct = new Map(records.map((record) => [recordKey(record), record]));
    this.index = null;
    if (distinct.size === 0 || this.write([...distinct.values()])) segments.forEach(remove);
  }
}

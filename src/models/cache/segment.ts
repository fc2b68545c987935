// A segment is a file that is written once, under a draft name, and then renamed, so no reader sees a part of it and
// nobody needs a lock. For n records it holds n tags, then n + 1 offsets, then the records; all are 32-bit words.
// A record is a checksum, a key and a value. A tag is a key's first word, and is all that is read to open a cache.

import { hash, randomBytes } from "node:crypto";
import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The first 16 bytes of a SHA-256, a character for each. */
export type Key = string;

export interface Segment {
  path: string;
  count: number;
}

const VALUE_AT = 20;
/** Reading this many unwanted bytes costs about as much as one more call to the system. */
const GAP_BYTES = 16_384;

/** JSON keeps ["ab", "c"] apart from ["a", "bc"], and lone surrogates apart from each other. */
export const keyOf = (identity: unknown): Key => hash("sha256", JSON.stringify(identity), "binary").slice(0, 16);

export const tagOf = (key: Key): number =>
  key.charCodeAt(0) | (key.charCodeAt(1) << 8) | (key.charCodeAt(2) << 16) | (key.charCodeAt(3) << 24);

export function makeRecord(key: Key, value: Float32Array | Float64Array): Buffer {
  const record = Buffer.allocUnsafe(VALUE_AT + value.byteLength);
  record.write(key, 4, "latin1");
  record.set(new Uint8Array(value.buffer, value.byteOffset, value.byteLength), VALUE_AT);
  record.writeInt32LE(checksum(record));
  return record;
}

export const recordKey = (record: Buffer): Key => record.toString("latin1", 4, VALUE_AT);

/** A copy, so that one value doesn't keep a whole segment in memory. */
export const recordValue = ({ buffer, byteOffset, length }: Buffer): ArrayBufferLike =>
  buffer.slice(byteOffset + VALUE_AT, byteOffset + length);

/** Each step can be undone, so a change to any one word changes the sum. */
function checksum({ buffer, byteOffset, length }: Buffer): number {
  const words = new Int32Array(buffer, byteOffset, length >> 2);
  let sum = length;
  for (let i = 1; i < words.length; i++) {
    sum = Math.imul(sum ^ words[i]!, 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum;
}

/** The count of records, and whether it is a draft. Null for a file that isn't ours. */
export function parseName(name: string): { count: number; draft: boolean } | null {
  const found = /^[0-9a-f]{16}-(\d{1,7})\.kpa1(\.draft)?$/.exec(name);
  return found && { count: Number(found[1]), draft: found[2] !== undefined };
}

export function writeSegment(folder: string, records: readonly Buffer[]): Segment {
  const count = records.length;
  const table = new Int32Array(2 * count + 1);
  table[count] = table.byteLength;
  records.forEach((record, row) => {
    table[row] = record.readInt32LE(4);
    table[count + row + 1] = table[count + row]! + record.length;
  });
  const path = join(folder, `${randomBytes(8).toString("hex")}-${count}.kpa1`);
  const draft = `${path}.draft`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, Buffer.concat([new Uint8Array(table.buffer), ...records]), { mode: 0o600 });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  return { path, count };
}

export function readTags({ path, count }: Segment): Int32Array | null {
  return reading(path, (read) => new Int32Array(read(0, 4 * count).buffer));
}

/** The records in these rows. Null if the file has gone, or any of them is damaged. */
export function readRecords({ path, count }: Segment, rows: readonly number[]): Buffer[] | null {
  return reading(path, (read) => {
    const offsets = new Uint32Array(read(4 * count, 8 * count + 4).buffer);
    const from = offsets[rows.reduce((a, b) => Math.min(a, b), count)]!;
    const to = offsets[rows.reduce((a, b) => Math.max(a, b + 1), 0)]!;
    const span = to - from < rows.length * GAP_BYTES ? read(from, to) : null;
    return rows.map((row) => {
      const [start, end] = [offsets[row]!, offsets[row + 1]!];
      const record = span ? span.subarray(start - from, end - from) : read(start, end);
      if (record.length < VALUE_AT || record.readInt32LE() !== checksum(record)) throw new RangeError("Damaged");
      return record;
    });
  });
}

function reading<Out>(path: string, use: (read: (from: number, to: number) => Buffer) => Out): Out | null {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    const { size } = fstatSync(file);
    return use((from, to) => {
      if (to > size) throw new RangeError("Cut short");
      const bytes = Buffer.alloc(to - from);
      readSync(file!, bytes, 0, bytes.length, from);
      return bytes;
    });
  } catch {
    return null;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

// A zip archive read through its central directory (PKWARE's APPNOTE, 4.3), a slice at a time. fflate does the
// inflating. Its own readers won't do: one holds a whole entry in memory, the other guesses where entries end.
import zlib from "node:zlib";
import { Inflate } from "fflate";
import { KpaError } from "../../core/errors.js";
import { checkUnpackedSize } from "../limits.js";
import { damaged, MAX_EXPANSION, SMALL_PART, tooDense } from "./refusals.js";

export interface Archive {
  has(path: string): boolean;
  stream(path: string, take: (chunk: Uint8Array) => void): void;
}

interface Entry {
  encrypted: boolean;
  deflated: boolean;
  checksum: number;
  size: number;
  packedSize: number;
  offset: number;
}

/** Deflate expands about a thousandfold at most, so a slice yields 16 MB at most. */
const SLICE = 16_384;
const IN_ZIP64_FIELD = 0xffffffff;

/** Paths are compared without case, as in every Office package. */
export function openArchive(bytes: Uint8Array): Archive {
  const zip = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const entries = orDamaged(() => readDirectory(zip));
  const opened = new Set<Entry>();
  let unpacked = 0;
  return {
    has: (path) => entries.has(path.toLowerCase()),
    stream(path, take) {
      const entry = entries.get(path.toLowerCase());
      if (!entry) throw damaged();
      if (entry.encrypted) throw new KpaError("This zip archive has a password. Unpack it and give the file inside.");
      if (!opened.has(entry)) unpacked += entry.size;
      opened.add(entry);
      checkUnpackedSize(unpacked);
      if (entry.size > Math.max(SMALL_PART, entry.packedSize * MAX_EXPANSION)) throw tooDense();
      unpack(zip, entry, take);
    },
  };
}

function unpack(zip: Buffer, entry: Entry, take: (chunk: Uint8Array) => void): void {
  const { offset, packedSize } = entry;
  const start = orDamaged(() => offset + 30 + zip.readUInt16LE(offset + 26) + zip.readUInt16LE(offset + 28));
  if (start + packedSize > zip.length) throw damaged();
  const chunks: Uint8Array[] = [];
  const inflate = new Inflate((chunk) => chunks.push(chunk));
  let size = 0;
  let checksum = 0;
  for (let at = 0; at < packedSize; at += SLICE) {
    const slice = zip.subarray(start + at, start + Math.min(at + SLICE, packedSize));
    if (entry.deflated) orDamaged(() => inflate.push(slice, at + SLICE >= packedSize));
    else chunks.push(slice);
    const chunk = Buffer.concat(chunks.splice(0));
    size += chunk.length;
    // The limit was checked against the stated size, so an entry is held to it.
    if (size > entry.size) throw damaged();
    // Node has had crc32 since 20.15.
    checksum = zlib.crc32?.(chunk, checksum) ?? entry.checksum;
    take(chunk);
  }
  if (size !== entry.size || checksum !== entry.checksum) throw damaged();
}

function readDirectory(zip: Buffer): Map<string, Entry> {
  const long = (at: number): number => Number(zip.readBigUInt64LE(at));
  const end = zip.lastIndexOf("PK\x05\x06", -22, "latin1");
  const zip64 = end >= 20 && zip.readUInt32LE(end - 20) === 0x07064b50;
  if (end < 0) throw new Error("no end record");
  let at = zip64 ? long(long(end - 12) + 48) : zip.readUInt32LE(end + 16);
  const entries = new Map<string, Entry>();
  while (zip.readUInt32LE(at) === 0x02014b50 && entries.size < 0xffff) {
    const extras = at + 46 + zip.readUInt16LE(at + 28);
    const comment = extras + zip.readUInt16LE(at + 30);
    let field = extras;
    while (field + 4 <= comment && zip.readUInt16LE(field) !== 1) field += 4 + zip.readUInt16LE(field + 2);
    let wide = 0;
    const widen = (value: number): number => (value === IN_ZIP64_FIELD ? long(field + 4 + 8 * wide++) : value);
    const path = zip.toString("utf8", at + 46, extras);
    entries.set(path.replaceAll("\\", "/").replace(/^\//, "").toLowerCase(), {
      encrypted: (zip.readUInt16LE(at + 8) & 1) === 1,
      deflated: zip.readUInt16LE(at + 10) !== 0,
      checksum: zip.readUInt32LE(at + 16),
      size: widen(zip.readUInt32LE(at + 24)),
      packedSize: widen(zip.readUInt32LE(at + 20)),
      offset: widen(zip.readUInt32LE(at + 42)),
    });
    at = comment + zip.readUInt16LE(at + 32);
  }
  if (at < end && entries.size === 0) throw new Error("no directory");
  return entries;
}

function orDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw damaged(error);
  }
}

// Office files are zip archives, and a small one can unpack to far more than fits in memory.
import AdmZip from "adm-zip";
import { zipSync } from "fflate";
import { KpaError } from "../../core/errors.js";
import { checkUnpackedSizes } from "../limits.js";

export const isZip = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";

export const damaged = (cause?: unknown): KpaError =>
  new KpaError("This workbook or zip archive is cut short or damaged. Download or save it again.", { cause });

export function orDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof KpaError ? error : damaged(error);
  }
}

/**
 * The same archive with nothing compressed. adm-zip holds each part to its stated size and checksum, which the
 * libraries that read the parts don't.
 */
export function unpackArchive(bytes: Uint8Array): { paths: string[]; unpacked: Buffer } {
  return orDamaged(() => {
    const entries = new AdmZip(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)).getEntries();
    if (entries.some(({ header }) => header.flags & 1)) {
      throw new KpaError("This zip archive has a password. Unpack it and give the file inside.");
    }
    checkUnpackedSizes(entries.map(({ header }) => header));
    const parts = Object.fromEntries(entries.map((entry) => [entry.entryName, entry.getData()]));
    const { buffer, byteOffset, length } = zipSync(parts, { level: 0 });
    return { paths: Object.keys(parts), unpacked: Buffer.from(buffer, byteOffset, length) };
  });
}

// iconv-lite rather than TextDecoder: some releases of Node 20 read Windows-1252 as Latin-1, losing quotes and the euro.
import { isAscii, isUtf8 } from "node:buffer";
import { analyse } from "chardet";
import iconv from "iconv-lite";
import { UsageError } from "../core/errors.js";
import type { Messages } from "./table.js";
import { quote } from "./wording.js";

const BYTE_ORDER_MARKS: readonly [hex: string, encoding: string][] = [
  ["fffe0000", "utf-32le"],
  ["0000feff", "utf-32be"],
  ["efbbbf", "utf-8"],
  ["fffe", "utf-16le"],
  ["feff", "utf-16be"],
];

const PIECE_BYTES = 1 << 20;

/** Bytes with the encoding to read them in. `known` is undefined if that is a guess. */
export interface Encoded {
  buffer: Buffer;
  known?: string;
  encoding: string;
}

export const decode = (bytes: Uint8Array, given: string | undefined, messages: Messages): string =>
  decodeWhole(chooseEncoding(bytes, given), messages);

/** Turns bytes into text. A guessed encoding, and bytes that don't fit the encoding, each get a warning. */
export function decodeWhole({ buffer, known, encoding }: Encoded, messages: Messages): string {
  const text = iconv.decode(buffer, encoding);
  if (known === undefined) {
    messages.warnings.push(
      `The file is not UTF-8, and was read as ${encoding}. If letters look wrong, set --encoding.`,
    );
  }
  const damage = /^utf-?8$/i.test(encoding) && isUtf8(buffer) ? -1 : text.indexOf("\uFFFD");
  if (damage >= 0) {
    const line = text.slice(0, damage).split(/\r\n|\r|\n/).length;
    messages.warnings.push(
      `Some bytes are not valid ${encoding} and became "\uFFFD", first on line ${line}. Check the file, or set --encoding.`,
    );
  }
  return text;
}

export function chooseEncoding(bytes: Uint8Array, given: string | undefined): Encoded {
  if (given !== undefined && !iconv.encodingExists(given)) {
    throw new UsageError(`Unknown encoding ${quote(given)}. Try utf-8, utf-16, windows-1252 or shift_jis.`);
  }
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const known = given ?? evidentEncoding(buffer);
  return { buffer, known, encoding: known ?? guessLegacyEncoding(buffer) };
}

/** The text a megabyte at a time, for a look at it that costs no memory. */
export function* decodeInPieces({ buffer, encoding }: Encoded): Generator<string> {
  const decoder = iconv.getDecoder(encoding as iconv.Encoding);
  for (let at = 0; at < buffer.length; at += PIECE_BYTES) yield decoder.write(buffer.subarray(at, at + PIECE_BYTES));
  yield decoder.end() ?? "";
}

function evidentEncoding(buffer: Buffer): string | undefined {
  const head = buffer.toString("hex", 0, 4);
  const marked = BYTE_ORDER_MARKS.find(([mark]) => head.startsWith(mark));
  return marked?.[1] ?? unmarkedUtf16(buffer) ?? (isUtf8(buffer) || isDamagedUtf8(buffer) ? "utf-8" : undefined);
}

/** In UTF-16, spaces, digits and line ends put their zero byte on the same side every time. */
function unmarkedUtf16(buffer: Buffer): string | undefined {
  const sample = buffer.subarray(0, 4096);
  const zeros = (side: number) => sample.filter((byte, index) => byte === 0 && index % 2 === side).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (even + odd < Math.max(2, sample.length / 50)) return undefined;
  if (odd > 4 * even) return "utf-16le";
  return even > 4 * odd ? "utf-16be" : undefined;
}

/** One cut-off character shouldn't send a whole UTF-8 file through another code page. */
function isDamagedUtf8(buffer: Buffer): boolean {
  let [balance, seen] = [0, 0];
  for (const piece of decodeInPieces({ buffer, encoding: "utf-8" })) {
    for (const [character] of piece.matchAll(/\P{ASCII}/gu)) {
      balance += character === "\uFFFD" ? -2 : 1;
      seen++;
    }
    if (seen > 100_000) break;
  }
  return balance >= 0;
}

function guessLegacyEncoding(buffer: Buffer): string {
  let start = 0;
  while (start < buffer.length && isAscii(buffer.subarray(start, start + 2048))) start += 1024;
  const sample = buffer.subarray(start, start + 65_536);
  // Western text has lone accents among plain letters, and too few of them for the detector to go on.
  const runs = sample.toString("latin1").match(/[\x80-\xFF]+/g) ?? [];
  const western = runs.filter((run) => run.length > 2).length <= runs.length / 10;
  const best = analyse(sample).find(({ name }) => !name.startsWith("UTF") && iconv.encodingExists(name));
  if (!best || best.name === "ISO-8859-1" || (western && best.confidence < 50)) return "windows-1252";
  return best.name;
}

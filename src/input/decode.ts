// iconv-lite rather than TextDecoder: some releases of Node 20 read Windows-1252 as Latin-1, losing quotes and the euro.
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { UsageError } from "../core/errors.js";
import type { Messages } from "./table.js";
import { quote } from "./wording.js";

const PIECE_BYTES = 1 << 20;

/** The encodings in use today, less those that spell other letters in plain ones, which iconv-lite mostly lacks. */
const DETECTION = {
  encodingEra: chardet.EncodingEra.MODERN_WEB,
  excludeEncodings: ["utf-7", "hz", "iso2022_kr", "iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext"],
  maxBytes: 10e6,
};

/**
 * The decoder's names for the detector's. As "utf-16", the decoder settles the byte order, which the detector gets wrong
 * in text that is mostly digits and punctuation. The detector names no encoding for text with control characters.
 */
const DECODER_NAMES: Record<string, string> = {
  ascii: "utf-8",
  null: "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16",
  "utf-16-be": "utf-16",
};

/** The one that was given, or else the detector's. A guessed code page gets a warning. */
export function chooseEncoding(bytes: Uint8Array, given: string | undefined, messages: Messages): string {
  const name = given ?? String(chardet.detect(bytes, DETECTION).encoding).toLowerCase();
  const encoding = given ?? DECODER_NAMES[name] ?? name;
  if (!iconv.encodingExists(encoding)) {
    throw new UsageError(`Unknown encoding ${quote(encoding)}. Try utf-8, utf-16, windows-1252 or shift_jis.`);
  }
  if (given === undefined && !encoding.startsWith("utf-")) {
    messages.warnings.push(
      `The file is not UTF-8, and was read as ${encoding}. If letters look wrong, set --encoding.`,
    );
  }
  return encoding;
}

export const decode = (bytes: Uint8Array, given: string | undefined, messages: Messages): string =>
  [...decodeInPieces(bytes, chooseEncoding(bytes, given, messages), messages)].join("");

/** The text a megabyte at a time. The first bytes that don't fit the encoding get a warning. */
export function* decodeInPieces(bytes: Uint8Array, encoding: string, messages?: Messages): Generator<string> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const decoder = iconv.getDecoder(encoding as iconv.Encoding);
  let [line, isSound] = [1, true];
  for (let at = 0; at < buffer.length; at += PIECE_BYTES) {
    const end = at + PIECE_BYTES;
    const piece = decoder.write(buffer.subarray(at, end)) + (end < buffer.length ? "" : (decoder.end() ?? ""));
    if (messages && isSound) {
      const damage = piece.indexOf("\uFFFD");
      line += (damage < 0 ? piece : piece.slice(0, damage)).match(/\r\n|\r|\n/g)?.length ?? 0;
      isSound = damage < 0;
      if (!isSound) {
        messages.warnings.push(
          `Some bytes are not valid ${encoding} and show as "\uFFFD", first on line ${line}. Check the file, or set --encoding.`,
        );
      }
    }
    yield piece;
  }
}

import { KpaError } from "../errors.js";

const SAVE_AS_CSV = "Save the sheet as CSV (UTF-8) and give that file.";
const GIVE_TEXT = "Give the responses as CSV, TSV, JSON, JSON Lines or plain text.";

/** The first bytes of formats that people mistake for text, read as Latin-1. */
const SIGNATURES: readonly [start: string, message: string][] = [
  ["PK\x03\x04", `This is a workbook or another zip archive, which can't be read. ${SAVE_AS_CSV}`],
  ["\xD0\xCF\x11\xE0", `This is a workbook or another Office file, which can't be read. ${SAVE_AS_CSV}`],
  ["%PDF-", `This is a PDF, which can't be read. ${GIVE_TEXT}`],
  ["{\\rtf", `This is a rich text document, which can't be read. ${GIVE_TEXT}`],
  ["\x1F\x8B", "This is a gzip archive. Unpack it first."],
];

/** Goes by content, since a workbook renamed to .csv is still a workbook. */
export function refuseKnownBinary(bytes: Uint8Array): void {
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  const known = SIGNATURES.find(([start]) => head.startsWith(start));
  if (known) throw new KpaError(known[1]);
}

/** Real text has a stray control character at most; random bytes have one in ten. */
export function refuseBinaryText(text: string): void {
  const sample = text.slice(0, 8192);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being counted
  const controls = sample.match(/[\x00-\x06\x0E-\x19\x1C-\x1F]/g)?.length ?? 0;
  if (controls > 1 && controls > sample.length / 50) throw new KpaError(`This is binary data, not text. ${GIVE_TEXT}`);
}

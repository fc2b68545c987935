import { KpaError } from "../core/errors.js";

export const SAVE_AS = "Save it as .xlsx or CSV (UTF-8) and give that file.";
const GIVE_TEXT = "Give the responses as a workbook (.xlsx), CSV, TSV, JSON, JSON Lines or plain text.";

/** The container of old Office files, and of new ones that have a password. */
const OFFICE = "\xD0\xCF\x11\xE0";

/** The first bytes of formats that people mistake for text, read as Latin-1. */
const SIGNATURES: readonly [start: string, message: string][] = [
  ["PK\x05\x06", `This is an empty zip archive. ${GIVE_TEXT}`],
  ...["$FL2", "$FL3"].map((start): [string, string] => [
    start,
    "This is an SPSS file, which can't be read. In SPSS choose File, Export, Excel, with value labels, and give that file.",
  ]),
  ["%PDF-", `This is a PDF, which can't be read. ${GIVE_TEXT}`],
  ["{\\rtf", `This is a rich text document, which can't be read. ${GIVE_TEXT}`],
  ["\x1F\x8B", "This is a gzip archive. Unpack it first."],
];

export const isOldOffice = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === OFFICE;

/** Goes by content, since a PDF renamed to .csv is still a PDF. */
export function refuseKnownBinary(bytes: Uint8Array): void {
  const head = String.fromCharCode(...bytes.subarray(0, 8));
  if (isOldOffice(bytes) && Buffer.from(bytes).includes(Buffer.from("EncryptedPackage", "utf16le"))) {
    throw new KpaError("This workbook is encrypted. Open it, remove its password and save it again.");
  }
  const known = SIGNATURES.find(([start]) => head.startsWith(start));
  if (known) throw new KpaError(known[1]);
}

/** Real text has a stray control character at most; random bytes have one in ten. */
export function refuseBinaryText(text: string): void {
  const sample = text.slice(0, 8192);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being counted
  const controls = sample.match(/[\x00-\x06\x0E-\x19\x1C-\x1F]/g)?.length ?? 0;
  if (controls <= 1 || controls <= sample.length / 50) return;
  throw new KpaError(`This is binary data, not text. ${GIVE_TEXT} If it is UTF-16, give --encoding utf-16.`);
}

/** Some programs export a web page under the name .xls. */
export function refuseMarkup(text: string): void {
  const tag = /^<(!doctype html|html|table|head|meta|\?xml)[\s>]|^<div>\s*<style/i.exec(text.trimStart());
  if (!tag) return;
  const format = tag[1] === "?xml" ? "XML" : "HTML";
  throw new KpaError(`This is ${format}, which can't be read. Open it in a spreadsheet program. ${SAVE_AS}`);
}

// A part of the package as a stream of elements. Names lose their prefixes, so strict and transitional files read alike.
import { TextDecoder } from "node:util";
import { SaxesParser } from "saxes";
import { LIMITS } from "../limits.js";
import type { Archive } from "./archive.js";
import { damaged, tooLong } from "./refusals.js";

export type Attributes = Record<string, string | undefined>;

export interface Visitor {
  open?(name: string, attributes: Attributes, parent: string | undefined): void;
  text?(text: string, name: string | undefined, parent: string | undefined): void;
  close?(name: string): void;
}

/** A sheet's elements nest about ten deep. */
const MAX_DEPTH = 100;
/** The parser holds a text or a tag until it ends. One character may be written with ten, as in &#x01F600;. */
const MAX_PENDING = LIMITS.cellCharacters * 10;
const STEP = 65_536;

export const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

export function visit(archive: Archive, path: string, visitor: Visitor): void {
  const parser = new SaxesParser({ xmlns: false, position: false });
  const names: string[] = [];
  let pending = 0;
  const onText = (text: string): void => visitor.text?.(text, names.at(-1), names.at(-2));
  const onFault = (cause: unknown): never => {
    throw damaged(cause);
  };
  parser.on("error", onFault);
  parser.on("doctype", onFault);
  parser.on("text", onText);
  parser.on("cdata", onText);
  parser.on("opentag", (tag) => {
    const name = localName(tag.name);
    visitor.open?.(name, tag.attributes, names.at(-1));
    if (names.push(name) > MAX_DEPTH) throw damaged();
    pending = 0;
  });
  parser.on("closetag", () => {
    const name = names.pop() ?? "";
    visitor.close?.(name);
  });
  let decoder: TextDecoder | undefined;
  archive.stream(path, (chunk) => {
    for (let at = 0; at < chunk.length; at += STEP) {
      decoder ??= new TextDecoder(chunk[0] === 0xff ? "utf-16le" : chunk[0] === 0xfe ? "utf-16be" : "utf-8");
      const text = decoder.decode(chunk.subarray(at, at + STEP), { stream: true });
      if (pending > MAX_PENDING + STEP) throw tooLong();
      pending += text.length;
      parser.write(text);
    }
  });
  parser.close();
}

/** For the parts that describe a workbook, where Excel allows some 65,000 of anything. */
export function visitSmall(archive: Archive, path: string, open: NonNullable<Visitor["open"]>): void {
  let count = 0;
  visit(archive, path, {
    open(name, attributes, parent) {
      if (++count > 2_000_000) throw damaged();
      open(name, attributes, parent);
    },
  });
}

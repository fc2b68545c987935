import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeInPieces } from "../../src/input/decode.js";
import { read, texts } from "./read.js";

test.each([
  ["utf-8", "é東😀"],
  ["utf-16le", "a東😀"],
  ["shift_jis", "a表示"],
])("%s characters survive the cut between pieces", (encoding, unit) => {
  const text = unit.repeat(300_000);
  const pieces = [...decodeInPieces(iconv.encode(text, encoding), encoding)];
  expect(pieces.filter(Boolean).length).toBeGreaterThan(1);
  expect(pieces.join("") === text).toBe(true);
});

test("a code page is told from letters that come only late in the file", () => {
  const late = "バスの本数をもっと増やしてください。家賃が高すぎて、この町には住み続けられません。";
  const file = iconv.encode(`${"More buses please\n".repeat(10_000)}${late}\n`, "shift_jis");
  expect(texts(file, "a.txt").at(-1)).toBe(late);
});

test.each(["utf-16le", "utf-16be"])("%s with no byte order mark and few letters is never garbled", (encoding) => {
  expect(texts(iconv.encode('{"id":"000","text":"Bus"}\n', encoding))).toEqual(["Bus"]);
  const digits = iconv.encode(`a,b,text\n${"44,57,5\n".repeat(80)}4,5,More buses please\n`, encoding);
  expect(() => read(digits, "a.csv")).toThrow("--encoding utf-16");
  expect(texts(digits, "a.csv", { encoding: "utf-16" }).at(-1)).toBe("More buses please");
});

test("a given encoding overrides the guess, and a wrong one is warned of", () => {
  const file = iconv.encode("Больше автобусов\n", "koi8-r");
  expect(read(file, "a.txt", { encoding: "koi8-r" })).toMatchObject({
    responses: [{ text: "Больше автобусов" }],
    warnings: [],
  });
  expect(read(file, "a.txt", { encoding: "utf-8" }).warnings).toEqual([expect.stringContaining("not valid utf-8")]);
});

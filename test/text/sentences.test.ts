import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitClauses } from "../../src/text/clauses.js";
import { splitSentences } from "../../src/text/sentences.js";
import type { TextSpan } from "../../src/text/spans.js";
import { countWords } from "../../src/text/words.js";
import { messyText, SEEDED } from "./arbitraries.js";

const quote = (text: string, spans: TextSpan[]) => spans.map(({ start, end }) => text.slice(start, end));
const sentences = (text: string) => quote(text, splitSentences(text));
const clauses = (text: string) => quote(text, splitClauses(text, { start: 0, end: text.length }));

function expectOrdered(text: string, spans: TextSpan[], within: TextSpan) {
  let done = within.start;
  for (const { start, end } of spans) {
    expect(start).toBeGreaterThanOrEqual(done);
    expect(end).toBeGreaterThan(start);
    expect(text.slice(start, end)).toBe(text.slice(start, end).trim());
    done = end;
  }
  expect(done).toBeLessThanOrEqual(within.end);
}

describe("splitSentences", () => {
  test.each([" ", ",", "- ", "😀"])("200,000 of %j between words belong to no sentence", (unit) => {
    expect(sentences(`The bus is late${unit.repeat(200_000)}and full`)).toEqual(["The bus is late", "and full"]);
  });

  test.each([
    ["Rent is high. Buses are late!", ["Rent is high.", "Buses are late!"]],
    ["rent is high. buses are late", ["rent is high.", "buses are late"]],
    ["RENT IS HIGH.BUSES ARE LATE", ["RENT IS HIGH.", "BUSES ARE LATE"]],
    ["rent is too high.buses never come", ["rent is too high.", "buses never come"]],
    ["Rent is high; buses are late", ["Rent is high;", "buses are late"]],
    ["یہ اچھا ہے۔ قیمت زیادہ ہے۔", ["یہ اچھا ہے۔", "قیمت زیادہ ہے۔"]],
    ["ጥሩ ነው። ውድ ነው።", ["ጥሩ ነው።", "ውድ ነው።"]],
    ["評価は３．５です．高い", ["評価は３．５です．", "高い"]],
    ["Lekarz jest miły, m.in. dla dzieci. Polecam", ["Lekarz jest miły, m.in. dla dzieci.", "Polecam"]],
    ["el alquiler es muy caro. faltan médicos", ["el alquiler es muy caro.", "faltan médicos"]],
    ["Rent is high. buses are late", ["Rent is high.", "buses are late"]],
    ["房租太贵了。公交车总是迟到！", ["房租太贵了。", "公交车总是迟到！"]],
    ["Am 3. Mai fiel z.B. der Bus aus. Das nervt.", ["Am 3. Mai fiel z.B. der Bus aus.", "Das nervt."]],
    ["Repave Elm St. The holes are huge.", ["Repave Elm St.", "The holes are huge."]],
    ["Parks, pools, etc. Taxes are high.", ["Parks, pools, etc.", "Taxes are high."]],
    ["I waited until 2. Nobody came.", ["I waited until 2.", "Nobody came."]],
    ["More parks\nless traffic", ["More parks", "less traffic"]],
    ["- More parks\r\n* Less traffic\n• Cheaper rent", ["More parks", "Less traffic", "Cheaper rent"]],
    ["- parks - buses - rent", ["parks", "buses", "rent"]],
    ["1. More parks 2) less traffic (3) cheaper rent", ["More parks", "less traffic", "cheaper rent"]],
    ["a) parks b) buses", ["parks", "buses"]],
    ["  \n", []],
  ])("splits %j", (text, expected) => expect(sentences(text)).toEqual(expected));

  test.each([
    "The Dr. at St. Anne's was kind.",
    "Add play areas, e.g. Swings and slides.",
    "The U.S. economy grew 2.5% vs. last year.",
    "See https://example.org/a.b?c=d;e or mail help@example.org today.",
    "Fish &amp; chips aren&#39;t cheap",
    "We moved the code to Node.js last year",
    "The bridge (so ugly! why?) needs paint.",
    'They said "wait!" and hung up.',
    "The buses on the east side of town almost never\ncome when the timetable says they will.",
    "Rent is high - far too high",
    "!!!",
  ])("keeps %j whole", (text) => expect(sentences(text)).toEqual([text]));

  test("puts the point at the end of an unpunctuated ramble in a short piece", () => {
    const pieces = sentences(
      `${"we walked along the river for a while ".repeat(190)}and the library should open on Sundays`,
    );
    expect(Math.max(...pieces.map(countWords))).toBeLessThanOrEqual(30);
    expect(pieces.at(-1)).toContain("the library should open on Sundays");
  });

  test.each(["房租太贵", "a", "a.", "1. ", "(", "&a", " \n", "A, "])("cuts an endless run of %j", (unit) => {
    const text = `${unit.repeat(20_000)}end`;
    const pieces = sentences(text);
    expect(pieces.at(-1)).toMatch(/d$/);
    expect(pieces.every((piece) => countWords(piece) <= 50)).toBe(true);
  });

  test("gives ordered, trimmed spans that lose no word", () => {
    // A single letter or a number may be a list marker.
    const letters = (text: string) =>
      text
        .replace(/&amp;/g, " ")
        .match(/\p{L}{2,}/gu)
        ?.join("") ?? "";
    const property = fc.property(messyText, (text) => {
      const spans = splitSentences(text);
      expectOrdered(text, spans, { start: 0, end: text.length });
      expect(spans.length > 0).toBe(text.trim() !== "");
      expect(letters(quote(text, spans).join(" "))).toBe(letters(text));
    });
    fc.assert(property, SEEDED);
  });
});

describe("splitClauses", () => {
  test.each([
    ["Rent is too high and the buses never come.", ["Rent is too high", "the buses never come."]],
    ["Traffic, property taxes, affordable housing", ["Traffic", "property taxes", "affordable housing"]],
    ["FIX THE ROADS, LOWER TAXES AND BUILD HOMES", ["FIX THE ROADS", "LOWER TAXES", "BUILD HOMES"]],
    ["Staff were kind, but the food was cold", ["Staff were kind", "the food was cold"]],
    ["Even though the lift is new, the stairs are filthy", ["the lift is new", "the stairs are filthy"]],
    ["The stairs are filthy, although the lift is new.", ["The stairs are filthy", "the lift is new."]],
    ["Lovely garden despite the noisy road", ["Lovely garden", "the noisy road"]],
    ["While I like it, rent is high and buses are rare", ["I like it", "rent is high", "buses are rare"]],
    ["We need more parks and fewer cars", ["We need more parks", "fewer cars"]],
    ["Three things: noise, litter, and parking, etc.", ["noise", "litter", "parking"]],
    ["这里的房租实在太贵，公交车总是不准时", ["这里的房租实在太贵", "公交车总是不准时"]],
    ["Sauberkeit, Lage, gutes Frühstück", ["Sauberkeit", "Lage", "gutes Frühstück"]],
    ["房租、交通、医疗", ["房租", "交通", "医疗"]],
  ])("splits %j", (text, expected) => expect(clauses(text)).toEqual(expected));

  test.each([
    "Bike lanes and sidewalks are needed",
    "I really think bike lanes and sidewalks are needed",
    "Don't build roads, bridges and tunnels",
    "Don't raise taxes and cut services",
    "No roads, bridges or tunnels",
    "Lack of parks and libraries",
    "Public and private schools",
    "Make sure that roads and bridges are safe",
    "If you widen the road, more cars will come",
    "Uniforms reduce bullying and improve grades",
    "Parking, too expensive",
    "It looks as though the roof is leaking",
    "Although small, the room was clean",
    "The food was cold though",
    "Nobody spoke to us while we were waiting",
    "Ich denke, dass es hilft",
    "Keine Straßen, Brücken, Tunnel",
    "でも、高いです",
  ])("leaves %j alone", (text) => expect(clauses(text)).toEqual([]));

  test("gives none or several, in order, inside the sentence", () => {
    const property = fc.property(messyText, (text) => {
      for (const sentence of splitSentences(text)) {
        const spans = splitClauses(text, sentence);
        expect(spans).not.toHaveLength(1);
        expectOrdered(text, spans, sentence);
      }
    });
    fc.assert(property, SEEDED);
  });
});

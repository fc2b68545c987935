import fc from "fast-check";
import { expect, test } from "vitest";
import { learnCasing, modelText, tidyKeyPoint } from "../../src/text/tidy.js";
import { messyText, SEEDED } from "./arbitraries.js";

test.each([
  ["Fish &amp; chips\n aren&#39;t\u0000 cheap", "Fish & chips aren't cheap"],
  ["RENT IS HIGH. I CAN'T PAY IT!", "Rent is high. I can't pay it!"],
  ["The NHS is VERY slow", "The NHS is very slow"],
  ["Our IT desk helps US clients", "Our IT desk helps US clients"],
  ["\u001b[31mred\u001b[0m\u200b light", "red light"],
  ["see ?a=1&copy=2", "see ?a=1&copy=2"],
])("modelText(%j)", (raw, expected) => expect(modelText(raw)).toBe(expected));

test.each([
  ["fix the  traffic!!!", "Fix the traffic"],
  ["FIX THE TRAFFIC.", "Fix the traffic"],
  ["PARKING", "Parking"],
  ["why so few buses ?!?", "Why so few buses?"],
  ["cheap ,fast , and clean;", "Cheap, fast, and clean"],
  ["iPhone app crashes", "iPhone app crashes"],
  ["MAKE IT IN THE U.S.", "Make it in the U.S."],
  ["房租太贵。", "房租太贵"],
  ["¡muy mal!", "¡Muy mal!"],
  ["...", "..."],
])("tidyKeyPoint(%j)", (raw, expected) => expect(tidyKeyPoint(raw)).toBe(expected));

const RESPONSES = [
  "I like Austin but not I-35.",
  "MoPac is slow. Traffic in Austin is bad, and traffic on austin roads grows.",
  "Ask the DVLA about TRAFFIC",
  "WIDEN MOPAC NOW",
  "Shop at Aldi",
  "Shop at ALDI",
];

test("names and acronyms get back their usual case", () => {
  const shouted = "AUSTIN'S TRAFFIC ON MOPAC AND I-35 BAFFLES THE DVLA IN AUSTIN";
  expect(tidyKeyPoint(shouted, learnCasing(RESPONSES))).toBe(
    "Austin's traffic on MoPac and I-35 baffles the DVLA in Austin",
  );
});

test("the casing doesn't depend on the order of the responses", () => {
  expect(learnCasing(RESPONSES.toReversed())).toEqual(learnCasing(RESPONSES));
});

test("a key point changes only in case, spacing and end punctuation", () => {
  const essence = (text: string) =>
    text
      .toLowerCase()
      .toUpperCase()
      .replace(/\s/g, "")
      .replace(/\p{P}+$/u, "");
  const property = fc.property(messyText, fc.array(messyText, { maxLength: 2 }), (text, others) => {
    expect(essence(tidyKeyPoint(text, learnCasing(others)))).toBe(essence(text));
  });
  fc.assert(property, SEEDED);
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { candidateFitness } from "../../src/text/candidates.js";
import { skipReason } from "../../src/text/non-answers.js";
import { countWords } from "../../src/text/words.js";
import { messyText, SEEDED } from "./arbitraries.js";

describe("skipReason", () => {
  test.each(["", " \n", "&nbsp;", "\u200b"])("%j is blank", (text) => expect(skipReason(text)).toBe("blank"));

  test.each(["-", "?", "N/A", "n.a.", "#N/A", "No comment.", "Did not answer", "null", "42", "-9.5", "Don’t know"])(
    "%j is a non-answer",
    (text) => expect(skipReason(text)).toBe("non-answer"),
  );

  test.each(["Nothing", "None", "No", "Price", "No comment was ever answered", "24h buses", "贵", "👍"])(
    "%j is an answer",
    (text) => expect(skipReason(text)).toBeNull(),
  );
});

test.each([
  ["Don't widen I-35 - it's $1,500 a foot!", 7],
  ["房租太贵了", 3],
  ["Uber很方便", 3],
  ["👍 ...", 0],
])("countWords(%j) is %d", (text, count) => expect(countWords(text)).toBe(count));

describe("candidateFitness", () => {
  test.each(["Fix the traffic", "Property taxes are too high", "Staff were friendly.", "THIS TOWN NEEDS A POOL"])(
    "%j is ideal",
    (text) => expect(candidateFitness(text)).toBeGreaterThan(0.9),
  );

  test.each([
    "Etc.",
    "Thanks!",
    "Thank you for asking.",
    "Dear Mayor,",
    "https://example.org",
    "and so",
    "N/A",
    "!!",
    "",
  ])("%j is never a key point", (text) => expect(candidateFitness(text)).toBe(0));

  test.each([
    "It is far too expensive",
    "This makes no sense",
    "Also fix the roads",
    "Why are the buses always late?",
    "Traffic, taxes, housing",
    "Infrastructure & growth",
    "Price",
    "Nothing",
    "My husband was taken to hospital",
    "Rent is too high and the buses never come",
    "The council should really look at the timing of every single set of lights along the main road into town from the new estates on the north side",
  ])("%j is a last resort", (text) => {
    expect(candidateFitness(text)).toBeGreaterThan(0);
    expect(candidateFitness(text)).toBeLessThan(0.4);
  });

  test.each(["Die Mieten sind zu hoch", "这里的房租太贵了"])("%j isn't judged as English", (text) => {
    expect(candidateFitness(text)).toBeGreaterThan(0.7);
  });

  test("is from 0 to 1", () => {
    fc.assert(
      fc.property(messyText, (text) => candidateFitness(text) >= 0 && candidateFitness(text) <= 1),
      SEEDED,
    );
  });
});

test.each([
  ["Das soll verboten werden", "Einwegplastik soll verboten werden"],
  ["我覺得在徵集意見前", "我覺得應該先徵集意見"],
])("%s leans on its context", (leaning, standing) => {
  expect(candidateFitness(leaning)).toBeLessThan(candidateFitness(standing) / 4);
});

import { describe, expect, test } from "vitest";
import { findPassages, withQuestion } from "../../src/text/context.js";
import { createRespeller } from "../../src/text/respell.js";
import { splitSentences } from "../../src/text/sentences.js";

const sentencesOf = (text: string) =>
  splitSentences(text).map((span) => ({ ...span, text: text.slice(span.start, span.end) }));
const passagesOf = (text: string) => findPassages(text, sentencesOf(text));
const long = (subject: string) => `${subject} ${"goes on and on ".repeat(9)}for ever.`;

describe("passages", () => {
  test("a short response is read whole", () => {
    expect(passagesOf("A new pier?\nNo\nMend the old one.")).toEqual(
      new Array(3).fill("A new pier? No; Mend the old one."),
    );
  });

  test("a long response is read a sentence and its neighbours at a time", () => {
    const passages = passagesOf(`${long("Rain")} I use the lift. It is filthy. ${long("Wind")}`);
    expect(passages[2]).toBe("I use the lift. It is filthy.");
  });

  test("a brief reply is read with a sentence of any length", () => {
    expect(passagesOf(`${long("They say the noise")} Not true. ${long("Wind")}`)[0]).toBe(
      `${long("They say the noise")} Not true.`,
    );
  });

  test("every item of a list is read with its lead-in, and what follows the list is not", () => {
    const text = `Please spare us all of the following:\n- ${long("Music that")}\n- ${long("Work that")}\n- a pier\n\n${long("Rain")}`;
    const led = passagesOf(text).map((passage) => passage.startsWith("Please spare us"));
    expect(led).toEqual([true, true, true, true, false]);
  });

  test("only a short answer comes with its question", () => {
    expect(withQuestion("The lift", "What annoys you?")).toBe("Q: What annoys you? A: The lift");
    expect(withQuestion("The lift", null)).toBe("The lift");
    expect(withQuestion(long("Rain"), "What annoys you?")).toBe(long("Rain"));
  });
});

describe("a line break before a capital", () => {
  test.each([
    "Having been to both of the meetings I cannot agree that\nMarlow Road should be closed to cars.",
    "Nobody who lives on this side of the river has ever asked to see\nMarlow Road closed to cars.",
    "After all that has happened here it is a mistake to think that\nI want a bypass",
  ])("wraps %j", (text) => expect(sentencesOf(text)).toHaveLength(1));

  test.each([
    "The buses on the east side of town almost never come on time\nThe parks are dirty.",
    "The buses on the east side of town almost never come on time\nFix the parks.",
    "The buses on the east side of town almost never come on time\nParks are dirty",
    "Leave it as it is\nParks are dirty.",
  ])("ends a sentence in %j", (text) => expect(sentencesOf(text)).toHaveLength(2));
});

test("only an unknown word that is close to an expected one is respelt", () => {
  const known = new Set(["parking", "packing", "difficult", "the"]);
  const respell = createRespeller(["Parking is difficult"], (word) => known.has(word));
  expect(respell("Parkng is dificalt, packing is drudgery")).toBe("Parking is difficult, packing is drudgery");
});

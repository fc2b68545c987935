import { expect, test } from "vitest";
import { learnCasing } from "../../src/text/casing.js";
import { findCuts } from "../../src/text/cuts.js";
import { findSharedName, nameRemover } from "../../src/text/shared-name.js";

test.each([
  ["I really think that rent is too high.", ["rent is too high."]],
  [
    "Also, fix the roads because potholes damage cars",
    ["fix the roads because potholes damage cars", "fix the roads", "potholes damage cars"],
  ],
  ["Build a bypass, which would take ten years", ["Build a bypass"]],
  ["Close the shops which sell to children", []],
  ["Raise taxes because schools need money, but only on the rich", []],
  ["I don't think that rent is too high", []],
])("cuts of %j", (text, cuts) => {
  expect(findCuts(text, { start: 0, end: text.length }).map(({ start, end }) => text.slice(start, end))).toEqual(cuts);
});

const about = (name) => Array.from({ length: 10 }, (_, i) => `We need ${i} more buses in ${name} now`);
const nameIn = (texts) => findSharedName(texts, learnCasing(texts));

test("the name that a survey shares is found and taken out", () => {
  const name = nameIn([...about("Stony Ford"), "Be more like Leeds"]);
  const texts = [
    "Stony Ford's roads are bad",
    "Parking in the city of STONY FORD",
    "I love Stony Ford",
    "A stony field",
  ];
  expect(name.words).toEqual(["stony", "ford"]);
  expect(texts.map(nameRemover({ ...name, isPlace: true }))).toEqual([
    "the roads are bad",
    "Parking here",
    "I love this place",
    "A stony field",
  ]);
  expect(nameRemover({ words: ["acme"], isPlace: false })("Acme is slow")).toBe("it is slow");
});

test("names that are being compared stay", () => {
  expect(nameIn([...about("Leeds"), ...about("York")])).toBeNull();
});

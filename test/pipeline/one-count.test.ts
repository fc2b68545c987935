// Choosing key points and counting must agree on what a key point matches. The models here are stand-ins.
import { expect, test } from "vitest";
import { analyze, match } from "../../src/index.js";
import { FLOOR, standInModels } from "../support/stand-in-models.js";

const [RENT, LANDLORD, POTHOLES] = ["Rent is too high", "My landlord takes half my pay", "Fix the potholes"];
const summary = ({ topics }) => topics[0].keyPoints.map(({ text, count, merged }) => [text, count, merged]);

/** The verifier says that the landlord's tenant makes the point about rent, if it is asked. */
const withCosine = (cosine: number) =>
  standInModels(
    { [RENT]: [1, 0, 0], [LANDLORD]: [cosine, Math.sqrt(1 - cosine ** 2), 0], [POTHOLES]: [0, 0, 1] },
    (text, keyPoint) => (text === LANDLORD && keyPoint === RENT ? "match" : "different"),
  );

test("a pair just under the cosine floor is a match to choosing, as it is to counting", async () => {
  const [model, responses] = [withCosine(FLOOR - 0.05), Array(6).fill(LANDLORD)];
  expect(summary(await match(responses, [RENT], { model }))).toEqual([[RENT, 6, undefined]]);
  expect(summary(await analyze(responses, { model, keyPoints: [RENT], themes: 0 }))).toEqual([[RENT, 6, undefined]]);
});

test("a pair far under the floor is a match to neither", async () => {
  const [model, responses] = [withCosine(FLOOR - 0.15), Array(6).fill(LANDLORD)];
  expect(summary(await analyze(responses, { model, keyPoints: [RENT], themes: 0 }))).toEqual([
    [LANDLORD, 6, undefined],
    [RENT, 0, undefined],
  ]);
});

test("a wording that was merged away is not proposed again", async () => {
  const responses = [...Array(4).fill(RENT), ...Array(3).fill(POTHOLES)];
  const options = { model: withCosine(0), themes: 0 };
  expect(summary(await analyze(responses, { ...options, keyPoints: [RENT] }))).toEqual([
    [RENT, 4, undefined],
    [POTHOLES, 3, undefined],
  ]);
  expect(summary(await analyze(responses, { ...options, keyPoints: [{ text: RENT, merged: [POTHOLES] }] }))).toEqual([
    [RENT, 7, [POTHOLES]],
  ]);
});

import { expect, test } from "vitest";
import { findCampaigns } from "../../src/assign/campaigns.js";
import { seededRandom, shuffled } from "../../src/core/random.js";

const random = seededRandom(1);
const words = (count) => Array.from({ length: count }, () => `w${Math.floor(random() * 5000)}`).join(" ");
const responsesOf = (texts) => texts.map((text, row) => ({ id: `${row}`, row, text, stance: null, fields: {} }));

test("edited copies are found among many letters that open with the same phrase, in any order", () => {
  const letter = () => `I am writing to the council to say that ${words(25)}`;
  const [first, second] = [letter(), letter()];
  const responses = responsesOf([
    ...Array.from({ length: 20 }, () => `${first} ${words(4)}`),
    ...Array.from({ length: 6 }, (_, i) => (i < 2 ? `${words(3)} ${second}` : second)),
    ...Array.from({ length: 2000 }, letter),
  ]);
  const campaigns = findCampaigns(responses);
  expect(campaigns).toMatchObject([
    { id: "c1", count: 20, distinct: 20 },
    { id: "c2", count: 6, distinct: 3 },
  ]);
  expect(campaigns[1].responseIds.slice(0, 4)).toEqual(["22", "23", "24", "25"]);
  expect(findCampaigns(shuffled(responses, random))).toEqual(campaigns);
});

test("a campaign needs five copies of twelve words", () => {
  const texts = [...Array(5).fill(words(12)), ...Array(4).fill(words(30)), ...Array(9).fill(words(11))];
  expect(findCampaigns(responsesOf(texts))).toMatchObject([{ responseIds: ["0", "1", "2", "3", "4"] }]);
});

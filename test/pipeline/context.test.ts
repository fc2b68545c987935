// A sentence means what it does in its response. The texts are model-written.
import { afterAll, expect, test } from "vitest";
import { loadModels, match } from "../../src/index.js";

const model = await loadModels();
afterAll(() => model.close());

test.each([
  [
    "a negated list",
    "A bowling alley",
    "We want:\n- a bowling alley\n- a cinema",
    "Not:\n- a bowling alley\n- a cinema",
  ],
  ["a question", "More benches", "More benches? Yes!", "More benches? No way."],
  ["a reported claim", "The exam is hard", "The exam is really hard", "They say the exam is hard. It isn't."],
  ["a wish", "The towels were fresh", "Fresh towels daily", "Fresh towels would have been nice"],
  ["sarcasm", "The canteen is great", "Great canteen, thanks", "Great canteen, if you like cold chips"],
  ["a concession", "The view was good", "Although the view was good, the tea was weak", "Good tea, bad view"],
  ["a pronoun", "The sofa is too soft", "I sat on the sofa. It is too soft.", "I ate the toast. It is too soft."],
  ["praise beside a complaint", "The service was slow", "Very slow service", "Very quick service"],
])("%s: only the response that means %j is counted", async (_, keyPoint, means, doesNot) => {
  const [topic] = (await match([means, doesNot], [keyPoint], { model, keepNonAnswers: true })).topics;
  expect(topic.keyPoints[0].matches.map(({ responseId }) => responseId)).toEqual([topic.responses[0].id]);
});

test("an answer with no subject counts under one only if there is a question", async () => {
  const countOf = async (options) =>
    (await match(["Very slow"], ["The lift is slow"], { model, ...options })).topics[0].keyPoints[0].count;
  expect([await countOf({}), await countOf({ topic: "How is the lift?" })]).toEqual([0, 1]);
});

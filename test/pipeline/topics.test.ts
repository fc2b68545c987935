import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { KpaError } from "../../src/core/errors.js";
import { prepareTopics } from "../../src/pipeline/topics.js";

function prepare(responses: unknown, options = {}) {
  const warn = vi.fn();
  return { topics: prepareTopics(responses as string[], options, warn), warn };
}

test("sets rows aside with their reasons", () => {
  const { topics, warn } = prepare(["More parks", { text: null }, "n/a", { text: "Spam", skip: "rejected" }], {
    topic: "Why?",
  });
  expect(topics).toEqual([
    {
      topic: "Why?",
      responses: [{ id: "1", row: 1, text: "More parks", stance: null, fields: {} }],
      skipped: [
        { id: "2", row: 2, text: "", reason: "blank" },
        { id: "3", row: 3, text: "n/a", reason: "non-answer" },
        { id: "4", row: 4, text: "Spam", reason: "rejected" },
      ],
    },
  ]);
  expect(warn).not.toHaveBeenCalled();
});

test("keepNonAnswers keeps blanks and non-answers, but not what the caller skips", () => {
  const { topics } = prepare(["", "n/a", { text: "Spam", skip: "rejected" }], { keepNonAnswers: true });
  expect(topics[0]!.responses.map(({ text }) => text)).toEqual(["", "n/a"]);
});

test("no rows make one empty topic", () => {
  expect(prepare([]).topics).toEqual([{ topic: null, responses: [], skipped: [] }]);
});

test("topics ignore case, spacing and row order", () => {
  const rows = ["Roads", "parks ", "Parks", null, "Parks"].map((topic) => ({ text: "More", topic }));
  for (const order of [rows, rows.toReversed()]) {
    expect(prepare(order).topics.map(({ topic, responses }) => [topic, responses.length])).toEqual([
      [null, 1],
      ["Parks", 3],
      ["Roads", 1],
    ]);
  }
});

test("a repeated id gets a free suffix, the same in any row order, and one warning", () => {
  const rows = [
    { id: "007", text: "Buses" },
    { id: "007", text: "Rent" },
    { id: "007#2", text: "Parks" },
  ];
  const { topics, warn } = prepare(rows);
  const ids = topics[0]!.responses.map(({ id, originalId }) => [id, originalId]);
  expect(ids).toEqual([
    ["007", undefined],
    ["007#3", "007"],
    ["007#2", undefined],
  ]);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('"007"'));
  expect(prepare(rows.toReversed()).topics[0]!.responses.map(({ id }) => id)).toEqual(["007#2", "007#3", "007"]);
});

test("a blank id falls back to the row, and yields to a real id", () => {
  const { topics } = prepare([
    { id: " ", text: "Buses" },
    { id: 1, text: "Rent" },
  ]);
  expect(topics[0]!.responses.map(({ id }) => id)).toEqual(["1#2", "1"]);
});

test("a field named __proto__ stays a field", () => {
  const { topics } = prepare([{ text: "Rent", fields: JSON.parse('{"__proto__":"x"}') }]);
  expect(JSON.stringify(topics[0]!.responses[0]!.fields)).toBe('{"__proto__":"x"}');
});

test.each([
  ["Rent", 'responses must be an array, but is "Rent".'],
  [["Rent", 5], "responses[1] must be a string or an object with a text, but is 5."],
  [[{ answer: "Rent" }], "responses[0].text must be a string, but is undefined."],
  [[{ text: "Rent", stance: "yes" }], 'responses[0].stance must be "pro", "con" or null, but is "yes".'],
  [[{ text: "Rent", row: 1.5 }], "responses[0].row must be a whole number, but is 1.5."],
  [
    [{ text: "Rent", fields: { age: 4 } }],
    "responses[0].fields.age must be a string (convert it with String), but is 4.",
  ],
])("refuses %j", (responses, message) => expect(() => prepare(responses)).toThrow(new KpaError(message)));

test("every row is a response or skipped, with an id that is unique in its topic", () => {
  const row = fc.record({
    text: fc.constantFrom("Rent", "Buses", "", "n/a"),
    id: fc.constantFrom(undefined, "", "1", 2, "1#2", "1#2#2"),
    topic: fc.constantFrom(null, "A", "a", "B"),
  });
  const property = fc.property(fc.array(row, { maxLength: 25, size: "max" }), (rows) => {
    const topics = prepare(rows).topics.map(({ responses, skipped }) => [...responses, ...skipped]);
    expect(
      topics
        .flat()
        .map(({ row }) => row)
        .sort((a, b) => a - b),
    ).toEqual(rows.map((_, i) => i + 1));
    for (const members of topics) expect(new Set(members.map(({ id }) => id)).size).toBe(members.length);
  });
  fc.assert(property, { seed: 20 });
});

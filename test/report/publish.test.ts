import { expect, test } from "vitest";
import { formatHtml } from "../../src/index.js";
import { maskContacts } from "../../src/report/contacts.js";
import { publishedData } from "../../src/report/publish.js";
import { groupedResult, resultWith } from "./sample.js";

test.each([
  ["Write to zoë.o'neil+x@mail.example.org.", "Write to [e-mail]."],
  ["or me [at] example [dot] org", "or [e-mail]"],
  ["Call (512) 555-0100 or +44 20 7946 0958 today", "Call [phone] or [phone] today"],
  ["555.0100, ０９０－５５５５－０１００", "[phone], [phone]"],
  ["5125550100@example.org", "[e-mail]"],
  [
    "It cost $1,250,000 in 2016-2017, by 2024-03-15, on route 183",
    "It cost $1,250,000 in 2016-2017, by 2024-03-15, on route 183",
  ],
])("%s", (text, masked) => expect(maskContacts(text)).toBe(masked));

test("a quote that ends inside a number or an address shows none of it", () => {
  expect(maskContacts("Call 512 555 0100", 0, 12)).toBe("Call [phone]");
  expect(maskContacts("me@example.org is mine", 3)).toBe("[e-mail] is mine");
});

test("what is left out is not in the file", () => {
  const result = groupedResult({ North: [10, 8], South: [30, 3], Hamlet: [2, 2], Farm: [3, 0] });
  result.topics[0]!.skipped.push({ id: "x", row: 99, text: "A rejected statement", reason: "rejected by moderators" });
  result.run.options.model = "/home/someone/my-model";
  result.warnings.push('Some ids are on more than one row ("person-1").');
  const [full, published] = [formatHtml(result), formatHtml(result, { publish: true })];
  for (const secret of ["person-", "own story", "Unrelated", "Hamlet", "Farm", "A rejected statement", "route 7"]) {
    expect([full.includes(secret), published.includes(secret)], secret).toEqual([true, false]);
  }
  expect(full + published).not.toContain("someone");
  expect(published.match(/on route/g)).toHaveLength(3);
  expect(published).toContain("45 responses");
});

test("a contact is masked wherever users' text goes", () => {
  const result = resultWith("a@example.org");
  const [topic] = result.topics;
  Object.assign(topic!.keyPoints[0]!, { merged: ["Call 555 0100 now"] });
  Object.assign(topic!, {
    deleted: ["b@example.org"],
    campaigns: [{ id: "c1", count: 9, distinct: 1, responseIds: ["007"] }],
  });
  expect(formatHtml(result, { publish: true })).not.toMatch(/example\.org|555 0100/);
});

test("a lone small group takes the next smallest with it, or subtraction would show it", () => {
  const [topic] = publishedData(groupedResult({ North: [10, 8], South: [30, 3], West: [6, 1], Hamlet: [2, 2] })).topics;
  expect(topic!.groups!.map(({ value }) => value)).toEqual(["North", "South"]);
  expect(topic!.keyPoints[0]!.groups!.map(({ count }) => count)).toEqual([8, 3]);
});

test("a campaign's letter, and wordings that a reviewer removed, are not published", () => {
  const result = groupedResult({ North: [10, 2] });
  const campaigns = [{ id: "c1", count: 5, distinct: 1, responseIds: ["person-9"] }];
  Object.assign(result.topics[0]!, { campaigns, deleted: ["A deleted name"] });
  result.topics[0]!.keyPoints[0]!.merged = ["A merged name"];
  const published = formatHtml(result, { publish: true });
  expect(published).not.toMatch(/Unrelated|deleted name|merged name/);
  expect(published).toMatch(/repeat one letter.*Deleted in review: 1 key point/);
});

test("a filter that leaves under five responses publishes nothing of them", () => {
  const result = groupedResult({ Hamlet: [2, 2] });
  expect(formatHtml(result, { publish: true })).toContain("More buses");
  result.topics[0]!.skipped.push({ id: "x", row: 9, text: "", reason: "filtered out" });
  expect(formatHtml(result, { publish: true })).not.toContain("More buses");
});

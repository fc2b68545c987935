import { expect, test } from "vitest";
import { formatHtml } from "../../src/report/html.js";
import { mask, passageOf } from "../../src/report/publish/mask.js";
import { publishedData } from "../../src/report/publish/page.js";
import { withFilter } from "../../src/report/summary.js";
import { groupedResult, resultWith, several, themedResult } from "./sample.js";

const maskContacts = (text: string, start?: number, end?: number) => mask(passageOf(text, start, end));

test.each([
  ["Write to zoë.o'neil+x@mail.example.org.", "Write to [e-mail]."],
  ["or me [at] example [dot] org", "or [e-mail]"],
  ["Call (512) 555-0100 or +44 20 7946 0958 today", "Call [phone] or [phone] today"],
  ["555.0100, ０９０－５５５５－０１００", "[phone], [phone]"],
  ["5125550100@example.org", "[e-mail]"],
  ["Ring 48213 or 55 01 23, or ext. 4471", "Ring [phone] or [phone], or ext. [phone]"],
  ["Mine is 550123, or 555-1200. Call me on 1500-2500", "Mine is [phone], or [phone]. Call me on [phone]"],
  ["06.12.10.18.78 and 2345-6789", "[phone] and [phone]"],
  ["I am at 14 Elm Street, Apt 3 now", "I am at [address] now"],
  ["From 70 E Oak Blvd. # 4111, or House 22, Road 5", "From [address], or [address]"],
  ["flat 2, 221b baker st is damp", "[address] is damp"],
  ["We live at 4507 Manchaca and hear it", "We live at [address] and hear it"],
  ["Hauptstraße 12, 12 rue de la Paix, Calle Mayor 5, SW1A 2AA", "[address], [address], [address], [address]"],
  [
    "It cost $1,250,000 in 2016-2017, by 2024-03-15, on route 183",
    "It cost $1,250,000 in 2016-2017, by 2024-03-15, on route 183",
  ],
])("%s", (text, masked) => expect(maskContacts(text)).toBe(masked));

test.each([
  ...[
    "20000-29999",
    "1500-2500",
    "£1234-2345",
    "20 000 - 29 999",
    "10001–20000",
    "$1,500-2,500",
    "1.250.000",
    "250000",
  ],
  ...["15-03-2024", "2024/03/15", "2024.03.15", "15.3.24", "03/15/24", "15. 3. 2024", "15 03 2024", "2024-03-15 10:30"],
  ...["01/02/2024-05/02/2024", "2016-17", "2015 2016 2017", "0900-1730", "(2016-2017)", "I called 15/03/2024"],
  ...["2 lanes on Lamar Blvd", "a 4 way stop", "I-35 frontage road", "Congress Avenue", "a 20 minute drive"],
  ...["a 3 bedroom house", "35 at 183. 183 at Cameron"],
])("%j is kept", (text) => expect(maskContacts(`It was ${text}, I think`)).toBe(`It was ${text}, I think`));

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
  expect(formatHtml(result, { publish: true }).match(/example\.org|555 0100/)).toBeNull();
});

test("a lone small group takes the next smallest with it, or subtraction would show it", () => {
  const [{ table }] = publishedData(
    groupedResult({ North: [20, 8], South: [30, 9], West: [9, 4], Hamlet: [2, 2] }),
  ).topics;
  expect(table.banners[0].groups.map(({ value }) => value)).toEqual(["North", "South"]);
  expect(table.rows[0].across[0].cells.map(({ count }) => count)).toEqual([8, 9]);
});

test("a filter is stated, and the other rows' text is in neither kind of page", () => {
  const result = withFilter(groupedResult({ North: [10, 8] }), ["site=North", "site=East", "year=2024"]);
  result.topics[0]!.skipped.push({ id: "x", row: 99, text: "From the south", reason: "filtered out" });
  for (const publish of [false, true]) {
    expect(formatHtml(result, { publish })).toContain("Only the rows where site is North or East and year is 2024");
    expect(formatHtml(result, { publish })).not.toContain("From the south");
  }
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

test("words that a language model wrote keep their mark", () => {
  const result = groupedResult({ North: [20, 10] });
  Object.assign(result.topics[0]!.keyPoints[0]!, { label: "Run more buses", modelWritten: true });
  const [{ keyPoints, table, summary }] = publishedData(result).topics;
  expect([keyPoints[0].modelWritten, table.rows[0].text]).toEqual([true, "Run more buses †"]);
  expect(summary).toContain("† marks words that a language model wrote.");
});

test("a theme is quoted first by responses that do more than name it", () => {
  const texts = ["Rents", "High rent", "RENT PRICES", "My rent went up by a third this year"];
  const [{ responses }] = publishedData(
    themedResult(texts.flatMap((text) => several(2, { text, codes: ["200"] }))),
  ).topics;
  expect(responses.map(({ text }) => text)).toEqual([texts[3], texts[0], texts[1]]);
});

import { parse } from "csv-parse/sync";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { fisherExact } from "../../src/assign/groups/significance.js";
import { parseCodebook } from "../../src/input/codebook.js";
import { parseCodedRows } from "../../src/input/coded-rows.js";
import { parseResult } from "../../src/input/result-file.js";
import { crosstab } from "../../src/report/crosstab.js";
import {
  formatCodebook,
  formatCsv,
  formatJsonLines,
  formatMarkdown,
  formatTable,
  formatWorkbook,
} from "../../src/report/index.js";
import { sampleResult, several, themedResult, wavesResult } from "./sample.js";
import { sheetsOf } from "./sheets.js";

function taught() {
  const result = wavesResult();
  const [topic] = result.topics;
  topic.groups = undefined;
  topic.reliability = { precision: 0.8, recall: 0.7, f1: 0.75, coded: 30 };
  topic.themes[3].reliability = { precision: 0.9, recall: null, coded: 4 };
  topic.suggestedThemes = [{ label: "Trees", description: null, count: 2, responseIds: ["r22", "r23"] }];
  return result;
}

test("the terminal shows themes with their sentiment, and key points inside them", () => {
  expect(`\n${formatTable(taught())}`).toMatchInlineSnapshot(`
    "
    What should change?
    60 responses, 76.7% in a theme, 58.3% under a key point.
    Taught with 30 coded rows. Cross-validated on them, precision is 80% and recall 70%.

    Count   Share  Praise  Complaint
       27   45.0%      14         13   Transport
       27   45.0%      14         13     Buses
       19                                  "More buses" (27 with sub-points)
        8                                    Night service (counted as “Run them at night”)
        8   13.3%       0          8     Roads
       19   31.7%       0         19   Rent (precision 90%, recall not known on 4 coded rows)

    Key points under no theme
        8                              "Plant trees"

       14   23.3%                      No theme
       25   41.7%                      No key point matched

    Suggested themes, which the codebook lacks
        2    3.3%                      Trees

    A response can count under several themes and key points, so shares may add up to more than 100%.
    "
  `);
});

test.each([30, 59, 60])("it fits %i cells", (width) => {
  expect(
    Math.max(
      ...formatTable(wavesResult(), { width })
        .split("\n")
        .map((line) => stringWidth(line)),
    ),
  ).toBeLessThanOrEqual(width);
});

test("Markdown has the list, and the table by wave", () => {
  expect(formatMarkdown(taught())).toMatch(
    /\| \*\*Transport\*\* \| 27 \| 45.0% \| 14 \| 13 \|.*Suggested themes.*Trees: 2/s,
  );
  expect(formatMarkdown(wavesResult(true)).split("**By year")[1]).toMatchInlineSnapshot(`
    ": weighted share (unweighted count)**

    | Theme or key point | Total | 2016 | 2017 | Change, 2016 to 2017 (points) |
    |---|--:|--:|--:|--:|
    | _Unweighted base_ | 60 | 30 | 30 |  |
    | _Weighted base_ | 88 | 30 | 58 |  |
    | _Effective base_ | 45 | 30 | 24 |  |
    | **Transport** | 62.5% (27) | 16.7% (5) ▼ | 86.2% (22) ▲ | +69.5 ▲ |
    | └ **Buses** | 62.5% (27) | 16.7% (5) ▼ | 86.2% (22) ▲ | +69.5 ▲ |
    | &emsp;└ More buses | 62.5% (27) | 16.7% (5) ▼ | 86.2% (22) ▲ | +69.5 ▲ |
    | &emsp;&emsp;└ Night service | 9.1% (8) | 0.0% (0) | 13.8% (8) | +13.8 |
    | └ **Roads** | 9.1% (8) | 0.0% (0) | 13.8% (8) | +13.8 |
    | **Rent** | 21.6% (19) | 63.3% (19) ▲ | 0.0% (0) ▼ | −63.3 ▼ |
    | Plant trees | 9.1% (8) | 0.0% (0) | 13.8% (8) | +13.8 |
    | No theme | 15.9% (14) | 20.0% (6) | 13.8% (8) | −6.2 |
    | No key point matched | 28.4% (25) | 83.3% (25) | 0.0% (0) | −83.3 |

    "
  `);
});

test("CSV keeps its rows and columns, and adds each response's themes", () => {
  const result = themedResult([
    { fields: { codes: "mine" }, codes: ["101+", "200-", "kp2"] },
    { fields: { codes: "" }, codes: [] },
  ]);
  expect(parse(formatCsv(result), { columns: true })).toMatchObject([
    {
      ...{ key_point: "Run them at night", key_point_label: "Night service", key_point_theme: "101", codes: "mine" },
      ...{ kpa_codes: "100|101|200", themes: "Transport|Buses|Rent", sentiments: "positive|positive|negative" },
    },
    { status: "unmatched", themes: "" },
  ]);
});

test("JSON Lines reads back whole", () => {
  for (const result of [wavesResult(true), themedResult([{ codes: ["200"] }])]) {
    expect(parseResult(Buffer.from(formatJsonLines(result)))).toEqual(result);
  }
  const damaged = formatJsonLines(wavesResult()).replace(/.*"themeMatch".*\n/, "");
  expect(() => parseResult(Buffer.from(damaged))).toThrow('theme "100"');
});

test("the workbook's columns of codes read back as coded rows", () => {
  const result = themedResult([{ codes: ["101+", "kp1"] }, { codes: ["200-"] }, { codes: [] }]);
  const bytes = formatWorkbook(result);
  expect(sheetsOf(bytes).Responses[1].slice(-5)).toEqual(["1", "1", "0", "0", "100|101"]);
  const { rows } = parseCodedRows(bytes, { fileName: "a.xlsx", codebook: result.topics[0].themes });
  expect(rows.map(({ codes }) => codes)).toEqual([["100", "101"], ["200"], []]);
});

test("a codebook reads back with all that its counts depend on", () => {
  const result = wavesResult();
  const { themes, keyPoints } = result.topics[0];
  Object.assign(themes[3], { label: "Other", wordings: ["=Rent", "Cost; -5%"], stance: "con" });
  Object.assign(keyPoints[0], { merged: ["Buses | trams"], stance: "pro" });
  Object.assign(keyPoints[1], { stance: "pro" });
  Object.assign(keyPoints[2], { text: "also: plant trees", theme: "102" });
  for (const [bytes, fileName] of [
    [Buffer.from(formatCodebook(result)), "a.csv"],
    [formatWorkbook(result), "a.xlsx"],
  ]) {
    expect(parseCodebook(bytes, { fileName }).themes).toMatchObject([
      { id: "100", label: "Transport" },
      {
        ...{ id: "101", parent: "100", description: "Routes and fares", examples: ["More buses", "A | B"] },
        keyPoints: [
          { text: "More buses", stance: "pro", merged: ["Buses | trams"] },
          { text: "Run them at night", parent: "More buses", label: "Night service" },
        ],
      },
      { id: "102", keyPoints: ["also: plant trees"] },
      { label: "Other", catchAll: false, stance: "con", wordings: ["=Rent", "Cost; -5%"] },
    ]);
  }
  expect(() => formatCodebook(sampleResult())).toThrow("no themes");
});

describe("the table of groups", () => {
  test("follows the codebook, and a line counts all that it holds", () => {
    const { rows } = crosstab(wavesResult().topics[0]);
    expect(
      rows.map(({ text, total, across }) => [text, total.count, ...across[0].cells.map(({ count }) => count)]),
    ).toEqual([
      ["Transport", 27, 5, 22],
      ["Buses", 27, 5, 22],
      ["More buses", 27, 5, 22],
      ["Night service", 8, 0, 8],
      ["Roads", 8, 0, 8],
      ["Rent", 19, 19, 0],
      ["Plant trees", 8, 0, 8],
      ["No theme", 14, 6, 8],
      ["No key point matched", 25, 25, 0],
    ]);
  });

  test("has a key point's whole count in the sheet Groups too", () => {
    const { Groups } = sheetsOf(formatWorkbook(wavesResult()));
    expect(Groups.filter((row) => row[2] === "More buses").map((row) => row[6])).toEqual(["5", "22"]);
  });

  test("tests the change between the last two waves on those two alone", () => {
    const wave = (name, hits) => [
      ...several(hits, { fields: { name }, codes: ["200"] }),
      ...several(20 - hits, { fields: { name }, codes: [] }),
    ];
    const { rows, banners } = crosstab(
      themedResult([...wave("Q1 2024", 4), ...wave("Q4 2023", 15), ...wave("Q3 2023", 0)]).topics[0],
    );
    expect(banners[0].waves).toEqual([1, 2]);
    const p = fisherExact(15, 20, 4, 20);
    expect(rows.find(({ id }) => id === "200").across[0].change).toEqual({
      ...{ difference: expect.closeTo(-0.55), differs: "lower" },
      ...{ unadjustedP: expect.closeTo(p, 12), p: expect.closeTo(4 * p, 12) },
    });
    expect(crosstab(themedResult([...wave("North", 4), ...wave("South", 9)]).topics[0]).banners[0].waves).toBeNull();
  });

  test("says in every format which shares are weighted", () => {
    const result = wavesResult(true);
    const { Table, Groups, Tests } = sheetsOf(formatWorkbook(result));
    expect(Table.slice(2, 7).map((row) => [row[0], ...row.slice(3)])).toEqual([
      ["Weighted share", "Total", "2016", "2017", "Change, 2016 to 2017 (points)"],
      ["Unweighted base", "60", "30", "30"],
      ["Weighted base", "88", "30", "58"],
      ["Effective base", "45", "30", "24"],
      ["Transport", "62.5%", "16.7% ▼", "86.2% ▲", "+69.5 ▲"],
    ]);
    expect([Groups[1].at(-1), Tests[1][9]]).toEqual(["weighted", "weighted"]);
    expect(formatTable(result)).toMatch(/under a key point \(unweighted\).*By year, weighted/s);
    expect(formatTable(result)).toMatch(/Count +Unweighted +Weighted +Praise.*\n +27 +45\.0% +62\.5% \(/);
    expect(formatTable(result, { width: 80 })).toContain("Rent, weighted 21.6%");
    expect(formatMarkdown(result)).toContain("| Count | Unweighted | Weighted |");
  });
});

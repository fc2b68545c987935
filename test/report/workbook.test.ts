import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { parseResponsesWithTable } from "../../src/input/responses.js";
import { withFilter } from "../../src/report/summary.js";
import { formatWorkbook } from "../../src/report/workbook.js";
import { xlsxPieces } from "../../src/report/xlsx.js";
import { groupedResult, resultWith, sampleResult, USERS_TEXTS } from "./sample.js";
import { sheetsOf } from "./sheets.js";

test("each row has a 1 or a 0 for each key point, a skipped one has neither, and ids are as they were written", () => {
  const { Summary, Responses, Matches } = sheetsOf(formatWorkbook(sampleResult()));
  expect(Summary).toContainEqual(["Time the lights", "1", "25.0%", "1", "kp3", "kp1"]);
  expect(Responses.map((row) => [row[1], ...row.slice(6)])).toEqual([
    ["Id", "Status", "kp1: Fix the traffic", "kp2: Lower the rent", "kp3: Time the lights"],
    ["007", "matched", "1", "1", "0"],
    ["b", "skipped: non-answer"],
    ["007", "matched", "1", "0", "0"],
    ["c", "matched", "0", "0", "1"],
    ["d", "unmatched", "0", "0", "0"],
  ]);
  expect(Matches.map((row) => row[8])).toEqual([
    "Quote",
    "Fix the traffic.",
    "Traffic is awful",
    "Lower the rent.",
    "Time the lights",
  ]);
});

test("with the input, every column is kept, numbers are numbers and ids are text", () => {
  const input = parseResponsesWithTable(Buffer.from("id,age,zip,text\n12,31,02134,Fix the traffic now\n"), {
    fileName: "a.csv",
  });
  const bytes = formatWorkbook(sampleResult(), { input });
  expect(sheetsOf(bytes).Responses[1]).toEqual(["12", "31", "02134", "Fix the traffic now", "matched", "1", "1", "0"]);
  const xml = strFromU8(unzipSync(bytes)["xl/worksheets/sheet2.xml"]);
  expect(["A2", "B2", "C2"].map((cell) => new RegExp(`r="${cell}"[^>]*inlineStr`).test(xml))).toEqual([
    true,
    false,
    true,
  ]);
});

test("the group table has sizes, shares and marks", () => {
  const { Groups } = sheetsOf(formatWorkbook(groupedResult({ North: [10, 8], South: [30, 3] })));
  expect(Groups.slice(1).map((row) => [...row.slice(4, 8), row[11]])).toEqual([
    ["North", "10", "8", "80.0%", "higher"],
    ["South", "30", "3", "10.0%", "lower"],
  ]);
});

test.each([...USERS_TEXTS, "_x0041_ & ]]>", "two\nlines"])("%j stays text", (text) => {
  const bytes = formatWorkbook(resultWith(text));
  const [header, row] = sheetsOf(bytes).Responses;
  expect([header[5], row[0], row[3], row[5]]).toEqual(Array(4).fill(text.replace("\x1B", "␛")));
  for (const part of Object.values(unzipSync(bytes))) expect(strFromU8(part)).not.toMatch(/<f[ >]/);
});

test("a response that no cell can hold is marked as cut", () => {
  const { Summary, Responses } = sheetsOf(formatWorkbook(resultWith("a".repeat(40_000))));
  expect(Responses[1][3]).toHaveLength(32_767);
  expect(Responses[1][3]).toContain("cut short");
  expect(Summary.at(-1)[0]).toContain("counted whole");
});

test.each([
  [4, { Rows: [["n"], ["0"], ["1"]], "Rows 2": [["n"], ["2"], ["3"]] }],
  [3, { Rows: [["n"], ["0"], ["1"]], "Rows 2": [["n"], ["2"]] }],
  [0, { Rows: [["n"]] }],
])("%i rows go on to another sheet where one is full", (length, sheets) => {
  const rows = Array.from({ length }, (_, at) => [at]);
  expect(sheetsOf(Buffer.concat([...xlsxPieces([{ name: "Rows", widths: [9], header: ["n"], rows }], 3)]))).toEqual(
    sheets,
  );
});

test("numbers, dates and money keep the values and types that the input workbook had", () => {
  const cells = [
    ...["Fix the traffic now", "007", "12", true],
    ...[
      { value: 12.4567, format: "0" },
      { value: 45366, format: "dd/mm/yyyy" },
      { value: 1234.5, format: '"£"#,##0.00' },
    ],
  ];
  const header = ["text", "code", "typed as text", "flag", "amount", "date", "money"];
  const source = Buffer.concat([...xlsxPieces([{ name: "Data", header, widths: header.map(() => 9), rows: [cells] }])]);
  const input = parseResponsesWithTable(source, { fileName: "a.xlsx", textColumns: ["text"] });
  const bytes = formatWorkbook(sampleResult(), { input });
  const [row] = parseResponsesWithTable(bytes, { fileName: "b.xlsx", sheet: "Responses", textColumns: ["text"] }).table
    .rows;
  expect(row.cells.slice(0, 7)).toEqual(input.table.rows[0].cells);
  expect(Array.from(header, (_, at) => row.stored[at])).toEqual([
    undefined,
    undefined,
    undefined,
    { value: true },
    ...cells.slice(4),
  ]);
});

test("a row that was filtered out keeps its place, but not its contents", () => {
  const input = parseResponsesWithTable(Buffer.from("site,text\nNorth,Fix the traffic\nSouth,A private matter\n"), {
    fileName: "a.csv",
  });
  const result = withFilter(sampleResult(), ["site=North"]);
  result.topics[0].skipped = [{ id: "b", row: 3, text: "A private matter", reason: "filtered out" }];
  for (const sheets of [sheetsOf(formatWorkbook(result, { input })), sheetsOf(formatWorkbook(result))]) {
    expect(sheets.Responses[2]).toContain("skipped: filtered out");
    expect(sheets.Summary[1]).toEqual(["Only the rows where site is North are counted."]);
    expect(JSON.stringify(sheets)).not.toMatch(/South|private/);
  }
});

test("a row is as tall as its wrapped text", () => {
  const rows = ["short", "x".repeat(25), "字".repeat(12)].map((value) => [{ value, wraps: true }]);
  const parts = unzipSync(Buffer.concat([...xlsxPieces([{ name: "Rows", widths: [10], rows }])]));
  const tags = [...strFromU8(parts["xl/worksheets/sheet1.xml"]).matchAll(/<row r="\d"(?: ht="(\d+)")?/g)];
  expect(tags.map(([, height]) => height)).toEqual([undefined, "45", "45"]);
});

// Files as survey tools, pandas, R and spreadsheets write them.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as SheetJS from "@e965/xlsx";
import { stringify } from "csv-stringify/sync";
import { describe, expect, onTestFinished, test } from "vitest";
import { inspectResponses, readResponses } from "../../src/input/index.js";
import { checkMemory } from "../../src/input/memory.js";
import { parseResponsesWithTable } from "../../src/input/responses.js";
import { readPairs } from "../../src/research/datasets/pairs.js";
import { xlsx, zip } from "../support/xlsx.js";
import { read, texts } from "./read.js";

const ANSWERS = [
  "The library shuts too early",
  'The "quiet" room is loud',
  "We need more printers",
  "Fines are too high for students",
  "There is nowhere to lock a bike",
  "The lift is always broken",
];
const inspect = (rows: unknown[][]) => inspectResponses(Buffer.from(stringify(rows)), { fileName: "a.csv" });
const beside = (name: string, values: string[]) =>
  inspect([["Comments", name], ...values.map((value, at) => [ANSWERS[at % 6], value])]);
const analysed = ({ questions }: ReturnType<typeof inspect>) => questions.map(({ column }) => column);

function workbook(
  rows: unknown[][],
  change: (sheet: SheetJS.WorkSheet) => void = () => {},
  bookType: SheetJS.BookType = "xlsx",
): Buffer {
  const sheet = SheetJS.utils.aoa_to_sheet(rows);
  change(sheet);
  return SheetJS.write(SheetJS.utils.book_new(sheet), { type: "buffer", bookType });
}
const merging =
  (...ranges: string[]) =>
  (sheet: SheetJS.WorkSheet) => {
    sheet["!merges"] = ranges.map(SheetJS.utils.decode_range);
  };

function folderOf(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(join(tmpdir(), "kpa-input-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

describe("rows", () => {
  test("a row that a line break cut in two is joined, and named", () => {
    const { responses, warnings } = read(
      "id,text,by\n1,Too cold,a\n2,Kind staff\n\nSlow wifi,b\n3,Too dark,c\n4,Too loud,d\n5,Too far,e\n",
      "a.csv",
    );
    expect(responses.slice(1, 3)).toMatchObject([
      { text: "Kind staff\n\nSlow wifi", row: 3 },
      { text: "Too dark", row: 6 },
    ]);
    expect(warnings).toEqual([expect.stringContaining("joined to the next: 3.")]);
  });

  test("a short row that can't be placed is named, and a file that drops empty cells is left alone", () => {
    expect(read("id,text\n1,Kind staff\nSlow wifi\n2,Too dark\n", "a.csv").warnings).toEqual([
      expect.stringContaining("may be misread: 3."),
    ]);
    expect(read("id,text,by\n1,Kind staff\n2,Too dark\n3,Too loud,c\n", "a.csv").warnings).toEqual([]);
  });

  test.each([
    ["Survey Preview", "IP Address"],
    ["1", "0"],
  ])("Qualtrics previews are skipped: status %s", (preview, real) => {
    const rows = ANSWERS.map((text, at) => ["2025-03-01 09:00:00", "100", at < 2 ? preview : real, `R_${at}`, text]);
    expect(inspect([["StartDate", "Progress", "Status", "ResponseId", "Q1"], ...rows]).questions).toMatchObject([
      { responses: 4, skipped: [{ reason: "survey preview or test", first: [2, 3] }] },
    ]);
    expect(
      inspect([["a", "b", "Status", "id", "text"], ...rows.slice(2).map((row) => row.with(2, "1"))]).questions[0]!
        .responses,
    ).toBe(4);
  });

  test("a second line whose comma makes it a full row is named", () => {
    const rows = Array.from({ length: 12 }, (_, at) => `${at},Too cold${at === 3 ? "\nand it is dark, too" : ""}\n`);
    expect(read(`id,text\n${rows.join("")}`, "a.csv").warnings).toEqual([
      expect.stringContaining("may be misread: 6."),
    ]);
  });

  test("a row of totals is skipped", () => {
    const rows = [["text", "score"], ...ANSWERS.map((text) => [text, 2]), ["Total", 12]];
    expect(inspect(rows).questions).toMatchObject([
      { responses: 6, skipped: [{ reason: "row of totals", first: [8] }] },
    ]);
  });

  test("a trial, in which every row is a preview, is counted", () => {
    const found = inspect([["Response Type", "text"], ...ANSWERS.map((text) => ["Survey Preview", text])]);
    expect(found.questions[0]!.responses).toBe(6);
    expect(found.notes.join()).toContain("every row");
  });

  test.each(["Library survey, spring,", "Library survey,spring"])("the title %j is not the header", (title) => {
    const { responses, notes } = read(
      `${title}\n\nRef.,What you said\n${stringify(ANSWERS.map((text, at) => [at + 1, text]))}`,
      "a.csv",
    );
    expect(responses.map(({ text }) => text)).toEqual(ANSWERS);
    expect(notes).toContain('Analysing column "What you said".');
  });

  test.each(["\t", " ", ","])("R's write.table, separated by %j", (separator) => {
    const rows = ANSWERS.map((text, at) => [`"${at + 1}"`, 50 + at, `"${text.replaceAll('"', '\\"')}"`]);
    const file = [['"id"', '"comment"'], ...rows].map((cells) => `${cells.join(separator)}\n`).join("");
    expect(read(file, "a.txt")).toMatchObject({
      responses: ANSWERS.map((text, at) => ({ text, id: `${50 + at}` })),
      warnings: [],
    });
  });
});

describe("columns", () => {
  const NAMES = ["Ida Marsh", "Tom de Vries", "Li Wei Chen", "Omar Al Said", "Eve North", "Friends of the Library"];
  const CHOICES = ["Printed books", "Study rooms", "Online journals", "Late opening"];
  const ticked = [3, 5, 6, 7, 9, 10, 11, 13].map((bits) => CHOICES.filter((_, at) => bits & (1 << at)).join(" "));
  const apologies = ANSWERS.map((_, at) => `We are sorry about this, and will look at it by May ${at + 1}.`);

  test.each([
    ["Owner response", ANSWERS, "reply"],
    ["Hotel reply", ANSWERS, "reply"],
    ["Follow up", apologies, "reply"],
    ["Submitted for", NAMES, "names"],
    ["Heading", NAMES.map((name) => `Letter from ${name}`), "names"],
    ["Filed as", NAMES.map((name, at) => `Letter on plan 24-${at} from ${name}`), "names"],
    ["Property", NAMES.map((_, at) => `${at + 4} MILL LANE UPPER EASTON`), "addresses"],
    ["Main barrier", ["Noise", "Wifi", "Hours", "Heating", "Seats", "Fines"], "a word or two"],
    ["Where to write", NAMES.map((_, at) => `${at + 4} Mill Lane, Upper Easton, EA${at} 4XY`), "addresses"],
    ["What do you use?", ticked, "picked from a list"],
  ])("%s is left out, with the reason", (name, values, reason) => {
    const found = beside(name, values);
    expect(analysed(found)).toEqual(["Comments"]);
    expect(found.notes).toContainEqual(expect.stringMatching(new RegExp(`${reason}.*"${name.replace("?", "")}`)));
  });

  test.each(["|", "\n", ",", '","'])("ticked boxes joined by %j are left out", (mark) => {
    const lists = [3, 5, 6, 7, 9, 10, 11, 13].map((bits) => CHOICES.filter((_, at) => bits & (1 << at)).join(mark));
    expect(analysed(beside("What do you use?", mark.length > 1 ? lists.map((list) => `["${list}"]`) : lists))).toEqual([
      "Comments",
    ]);
  });

  test("sentences with a capital for every word are not names", () => {
    const answers = ANSWERS.map((text) => text.replaceAll('"', "").replace(/\b\w/g, (letter) => letter.toUpperCase()));
    expect(analysed(beside("Q5", answers))).toEqual(["Comments", "Q5"]);
  });

  test("questions that people sent in are analysed, if there is no other text", () => {
    expect(analysed(inspect([["Name", "Question"], ...ANSWERS.map((text, at) => [NAMES[at], text])]))).toEqual([
      "Question",
    ]);
  });

  test("a select-many question is known by its columns of 0 and 1", () => {
    const rows = ANSWERS.map((text, at) => [ticked[at], at % 2, 1, text]);
    expect(analysed(inspect([["Used", "Used/Books", "Used/Rooms", "Comments"], ...rows]))).toEqual(["Comments"]);
  });

  test.each(["What do you think of showing photo ID?", "Problems with your phone", "Voter ID"])(
    "%j is analysed",
    (name) => {
      expect(analysed(beside(name, ANSWERS))).toEqual(["Comments", name]);
    },
  );

  test("one-word answers are analysed if they are views, and otherwise warned of", () => {
    const words = ["Noise", "Wifi", "noise", "Heating", "Seats", "Fines"];
    expect(analysed(beside("What is the worst thing here?", words))).toHaveLength(2);
    expect(beside("What do you study?", words).warnings).toEqual([expect.stringContaining('"What do you study?"')]);
  });

  test("a nested title is a detail", () => {
    const file = JSON.stringify(ANSWERS.map((body, at) => ({ post: { title: `a note on the library ${at}`, body } })));
    expect(texts(file, "a.json")).toEqual(ANSWERS);
  });
});

describe("JSON", () => {
  const byKey = (values: unknown[], prefix = "") => Object.fromEntries(values.map((value, at) => [prefix + at, value]));
  const ages = ANSWERS.map((_, at) => 20 + at);
  const records = ANSWERS.map((comment, at) => ({ age: ages[at], comment }));

  test.each([
    ["columns", { age: byKey(ages), comment: byKey(ANSWERS) }],
    ["columns, with named rows", { age: byKey(ages, "r"), comment: byKey(ANSWERS, "r") }],
    ["index", byKey(records)],
    ["index, with named rows", byKey(records, "r")],
    ["split", { columns: ["age", "comment"], index: [...ages.keys()], data: records.map(Object.values) }],
    ["table", { schema: { fields: [] }, data: records }],
    ["values", records.map(Object.values)],
    ["a series", byKey(ANSWERS)],
    ["lists", { age: ages, comment: ANSWERS }],
  ])("as pandas writes %s", (_, value) => {
    expect(texts(JSON.stringify(value), "a.json")).toEqual(ANSWERS);
  });

  test("NaN is a blank, but not inside text", () => {
    expect(texts('["It shows \\"NaN\\" for NaN", NaN, -Infinity]')).toEqual(['It shows "NaN" for NaN', "", ""]);
  });
});

describe("workbooks", () => {
  test.each(["xlsx", "xls", "ods", "xlsb"] as const)(
    "in %s, a merged group holds for its rows, and a merged answer counts once",
    (type) => {
      const rows = [["site", "text"], ["Nörth", ANSWERS[0]], [null, ANSWERS[1]], ["South", ANSWERS[2]], ["West"]];
      const { responses } = read(workbook(rows, merging("A2:A3", "B4:B5"), type), undefined, { keepColumns: ["site"] });
      expect(responses.map(({ text, fields, skip }) => [fields?.site, skip ?? text])).toEqual([
        ["Nörth", ANSWERS[0]],
        ["Nörth", ANSWERS[1]],
        ["South", ANSWERS[2]],
        ["West", "merged with the cell above"],
      ]);
    },
  );

  test("a header of two levels is no response, in a sheet or saved as CSV", () => {
    const rows = [
      ["Ref", "Your visit", null],
      [null, "What was good?", "What was bad?"],
      ...ANSWERS.map((text, at) => [`A${at}`, text, text]),
    ];
    for (const file of [workbook(rows, merging("A1:A2", "B1:C1")), stringify(rows)]) {
      expect(inspectResponses(Buffer.from(file)).questions).toMatchObject([
        { column: "What was good?", responses: 6 },
        { column: "What was bad?", responses: 6 },
      ]);
    }
  });

  test("a weight is what is stored, and numbers keep their formats", () => {
    const file = workbook(
      [
        ["w", "text"],
        [0.3, ANSWERS[0]],
        [1.6, ANSWERS[1]],
      ],
      (sheet) => {
        for (const at of ["A2", "A3"]) sheet[at].z = "0";
      },
    );
    const { responses, table } = parseResponsesWithTable(file, { weightColumn: "w" });
    expect(responses.map(({ weight }) => weight)).toEqual([0.3, 1.6]);
    expect(table.rows[0]).toMatchObject({ cells: ["0", ANSWERS[0]], stored: [{ value: 0.3, format: "0" }] });
  });

  test("an error is skipped, unless its formula is what was typed", () => {
    const file = workbook([["text"], [""], [""], [""]], (sheet) => {
      Object.assign(sheet, {
        A2: { t: "e", v: 0x1d, f: "- longer hours" },
        A3: { t: "e", v: 0x1d },
        A4: { t: "e", v: 0x2a, f: "NA()" },
      });
    });
    expect(read(file).responses.map(({ text, skip }) => skip ?? text)).toEqual([
      "- longer hours",
      "spreadsheet error",
      "spreadsheet error",
    ]);
  });

  test("formulas with no saved values are refused as responses", () => {
    const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
    const rows = [text("raw") + text("text"), `${text(ANSWERS[0]!)}<c><f>LOWER(A2)</f><v/></c>`];
    const file = xlsx([{ xml: `<sheetData>${rows.map((row) => `<row>${row}</row>`).join("")}</sheetData>` }]);
    expect(() => read(file, "a.xlsx", { textColumns: ["text"] })).toThrow("no saved values");
    expect(read(file)).toMatchObject({
      responses: [{ text: ANSWERS[0] }],
      warnings: [expect.stringContaining("no saved values")],
    });
  });
});

test.each([
  ['<table border="1">\n<tr><td>Too cold</td></tr>', "HTML"],
  ["$FL2@(#) SPSS DATA FILE", "In SPSS choose"],
])("%j is refused by its format's name", (content, cause) => {
  expect(() => read(content, "a.xls")).toThrow(cause);
});

test("a folder has a response in each letter, and names the files that it can't read", async () => {
  const body = "<w:p><w:r><w:t>Dear Sir,</w:t><w:br/><w:t>Fines &amp; fees are high.</w:t></w:r></w:p>";
  const docx = zip({
    "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });
  const { responses, warnings } = await readResponses(
    folderOf({ "10.txt": "Too cold.\nToo dark.\n", "9.docx": docx, "scan.pdf": "", ".DS_Store": "" }),
  );
  expect(responses).toMatchObject([
    { id: "9.docx", text: "Dear Sir,\nFines & fees are high." },
    { id: "10.txt", text: "Too cold.\nToo dark." },
  ]);
  expect(warnings).toEqual([expect.stringContaining('Not read: "scan.pdf".')]);
});

test.each<[string, string | Uint8Array]>([
  ["a.csv", "Text,Key Point,LABEL\nToo cold,It is cold,1.0\nToo hot,It is cold,-1.0\n"],
  [
    "a.jsonl",
    '{"text":"Too cold","key_point":"It is cold","label":1}\n{"text":"Too hot","key_point":"It is cold","label":"opposite"}',
  ],
  [
    "a.xlsx",
    xlsx([
      {
        rows: [
          ["text", "key_point", "label"],
          ["Too cold", "It is cold", 1],
          ["Too hot", "It is cold", -1],
        ],
      },
    ]),
  ],
])("pairs are read from %s", async (name, content) => {
  expect(await readPairs(join(folderOf({ [name]: content }), name))).toMatchObject([
    { text: "Too cold", keyPoint: "It is cold", label: "match" },
    { text: "Too hot", label: "opposite" },
  ]);
});

describe("a large file", () => {
  // Empty cells cost little to parse, and soon fill the part of the file that is held.
  const [COUNT, PADDING] = [2200, ",".repeat(500)];
  const row = (at: number, late = "") => `${at},"${ANSWERS[0]}\r\nsays ${at}",${late}${PADDING}\r\n`;
  const start = `id,comment,later${PADDING}\r\n${Array.from({ length: COUNT }, (_, at) => row(at)).join("")}`;

  test("is read to its end, and text that starts late is warned of", () => {
    const found = inspectResponses(Buffer.from(start + row(COUNT, ANSWERS[2])), { where: [`id=${COUNT}`] });
    expect(found).toMatchObject({
      rows: COUNT + 1,
      problem: null,
      questions: [{ responses: 1, skipped: [{ rows: COUNT }] }],
    });
    expect(found.warnings).toEqual([expect.stringContaining(`"later" has no text until row ${COUNT + 2}`)]);
  });

  test("names the line of a late fault", () => {
    expect(() => read(`${start}9,"Never closed\n`, "a.csv")).toThrow(`line ${2 * COUNT + 2} `);
  });

  test("is refused if it would not fit in memory", () => {
    expect(() => checkMemory(1e12, "Split it")).toThrow("Split it, or set NODE_OPTIONS");
  });
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { KpaError } from "../../src/core/errors.js";
import { refuseKnownBinary } from "../../src/input/binary.js";
import { parseResponses } from "../../src/input/index.js";
import { LIMITS } from "../../src/input/limits.js";
import { isWorkbook, openWorkbook } from "../../src/input/workbook/index.js";
import { type Extras, workbookParts, xlsx, zip } from "../support/xlsx.js";

const SHEET = "xl/worksheets/sheet1.xml";
const TABLE = [
  ["id", "answer"],
  ["1", "More buses"],
];
const PARTS = workbookParts([{ rows: TABLE }]);
const read = (bytes: Uint8Array) => openWorkbook(bytes).read(0);
const book = (rows: string, extras?: Extras) => xlsx([{ xml: `<sheetData>${rows}</sheetData>` }], extras);
const cell = (xml: string, extras?: Extras) => read(book(`<row>${xml}</row>`, extras))[0]?.[0];
const rewritten = (change: (xml: string) => string) =>
  zip(Object.fromEntries(Object.entries(PARTS).map(([path, xml]) => [path, change(xml)])));

function withStatedSize(bytes: Buffer, size: number): Buffer {
  bytes.writeUInt32LE(size, bytes.lastIndexOf(SHEET) - 46 + 24);
  return bytes;
}

describe("cells", () => {
  test.each([
    ['<c t="s"><v>1</v></c>', "東京 is big"],
    ['<c t="inlineStr"><is><r><t>a </t></r><r><t>&lt;b></t></r></is></c>', "a <b>"],
    ['<c t="inlineStr"><is><t><![CDATA[a <b> & c]]></t></is></c>', "a <b> & c"],
    ['<c t="inlineStr"><is><t>a_x000D_b _x005F_x0041_</t></is></c>', "a\rb _x0041_"],
    ['<c t="str"><f>A2&amp;B2</f><v>joined</v></c>', "joined"],
    ['<c t="str"><f>""</f><v/></c>', undefined],
    ["<c><f>1+1</f><v>2</v></c>", "2"],
    ["<c><f>more buses</f><v/></c>", "=more buses"],
    ['<c t="b"><v>1</v></c>', "TRUE"],
    ['<c t="b"><v>0</v></c>', "FALSE"],
    ['<c t="e"><v>#N/A</v></c>', "#N/A"],
    ['<c t="d" s="1"><v>2024-02-01T00:00:00Z</v></c>', "2024-02-01"],
  ])("%s", (xml, expected) => {
    const strings = ["<t/>", "<r><t>東京</t></r><r><t> is big</t></r><rPh><t>トウキョウ</t></rPh>"];
    expect(cell(xml, { strings, formats: [0, 14] })).toBe(expected);
  });

  test.each([
    ["7", "000", "007"],
    ["1.23456789012E+11", 0, "123456789012"],
    ["1234567890123456", 0, "1234567890123456"],
    ["123456789012", "@", "123456789012"],
    ["0.30000000000000004", 0, "0.3"],
    ["0.256", 9, "26%"],
    ["1234.5", '"£"#,##0.00_)', "£1,234.50"],
    ["45323", 14, "2024-02-01"],
    ["45323.5", "dd/mm/yyyy hh:mm", "01/02/2024 12:00"],
    ["1e12", 14, "1000000000000"],
    ["5", "0;0;0;0;0;0", "5"],
  ])("%s in format %s is %s", (stored, format, expected) => {
    expect(cell(`<c s="1"><v>${stored}</v></c>`, { formats: [0, format] })).toBe(expected);
  });

  test("the 1904 calendar moves dates, but no duration or number", () => {
    const row = '<row><c s="0"><v>43861</v></c><c s="1"><v>1.5</v></c><c s="2"><v>3</v></c></row>';
    expect(read(book(row, { formats: [14, 46, 1], from1904: true }))).toEqual([["2024-02-01", "36:00:00", "3"]]);
  });
});

describe("layout", () => {
  test("cells keep their places, with or without a reference", () => {
    const rows =
      '<row r="2"><c r="B2"><v>1</v></c><c><v>2</v></c><c r="XFD2"/></row><row><c><v>3</v></c></row><row r="99"/>';
    expect(read(book(rows))).toEqual([[], ["", "1", "2"], ["3"]]);
  });

  test("a merged range shows its first cell in each row", () => {
    const row = "<row><c><v>1</v></c><c><v>2</v></c><c><v>3</v></c></row>";
    const xml = `<sheetData>${row.repeat(2)}</sheetData><mergeCells><mergeCell ref="A1:B2"/></mergeCells>`;
    expect(read(xlsx([{ xml }]))).toEqual([
      ["1", "", "3"],
      ["1", "", "3"],
    ]);
  });

  test("the last cell of a sheet is read", () => {
    const rows = read(book('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'));
    expect([rows.length, rows.at(-1)?.indexOf("1")]).toEqual([1_048_576, 16_383]);
  });

  test("sheets are listed in order, without charts", () => {
    const workbook = openWorkbook(
      xlsx([{ chart: true }, { name: "Q&A", hidden: true }, { name: "Data", rows: TABLE }]),
    );
    expect(workbook.sheets).toEqual([
      { name: "Q&A", hidden: true },
      { name: "Data", hidden: false },
    ]);
    expect([workbook.read(0), workbook.read(1)]).toEqual([[], TABLE]);
  });

  test.each([
    ["prefixes", rewritten((xml) => xml.replace(/<(\/?)/g, "<$1x:").replace("xmlns=", "xmlns:x="))],
    [
      "strict names",
      rewritten((xml) =>
        xml.replace(/schemas.openxmlformats.org\/(spreadsheetml|officeDocument)\/2006/g, "purl.oclc.org/ooxml/$1"),
      ),
    ],
    ["absolute targets", rewritten((xml) => xml.replace('Target="worksheets', 'Target="/xl/Worksheets'))],
    ["indentation", rewritten((xml) => xml.replaceAll("><", ">\n  <"))],
    ["macros", zip({ ...PARTS, "xl/vbaProject.bin": "\x01" })],
    ["no compression", zip(PARTS, 0)],
    ["UTF-16", zip({ ...PARTS, [SHEET]: Buffer.from(`\uFEFF${PARTS[SHEET]}`, "utf16le") })],
  ])("a workbook with %s reads the same", (_, bytes) => {
    expect(isWorkbook(bytes)).toBe(true);
    expect(read(bytes)).toEqual(TABLE);
  });

  test("any table reads back the same", () => {
    const text = fc.string({ unit: "binary", minLength: 1 });
    const table = fc.array(fc.array(text, { minLength: 1 }));
    fc.assert(
      fc.property(table, (rows) => void expect(read(xlsx([{ rows }]))).toEqual(rows)),
      { seed: 8 },
    );
  });
});

describe("refusals", () => {
  const long = (length: number) => xlsx([{ rows: [["a".repeat(length)]] }]);
  const far = Array.from({ length: 1300 }, (_, i) => `<row><c r="XFD${i + 1}"><v>1</v></c></row>`).join("");
  const copies = '<row><c t="s"><v>0</v></c></row>'.repeat(300);

  test.each<[string, () => Uint8Array, RegExp]>([
    ["a truncated file", () => zip(PARTS).subarray(0, 500), /cut short/],
    ["a plain zip", () => zip({ "a.csv": "a" }), /Unpack it/],
    ["a .docx", () => zip({ "word/document.xml": "" }), /Word/],
    ["an .odt", () => zip({ "content.xml": "" }), /OpenDocument/],
    ["charts alone", () => xlsx([{ chart: true }]), /no sheet/],
    ["a size past the limit", () => withStatedSize(zip(PARTS), LIMITS.unpackedBytes + 1), /unpacks to more/],
    ["a bomb within that limit", () => withStatedSize(zip(PARTS), 1e8), /times its size/],
    ["an understated size", () => withStatedSize(long(1e5), 100), /damaged/],
    ["a cell past the last column", () => book('<row><c r="XFE1"><v>1</v></c></row>'), /limit of 16,384 columns/],
    ["many rows that reach far out", () => book(far), /limit of .* cells/],
    ["a long string used everywhere", () => book(copies, { strings: [`<t>${"a".repeat(1e6)}</t>`] }), /of text/],
  ])("%s", (_, bytes, message) => {
    expect(() => read(bytes())).toThrow(
      expect.objectContaining({ name: "KpaError", message: expect.stringMatching(message) }),
    );
  });

  test("a long cell", () => {
    expect(() => parseResponses(long(LIMITS.cellCharacters + 1))).toThrow(/A cell .*limit/);
  });

  test("an encrypted workbook is told from an old one", () => {
    const start = Buffer.from("D0CF11E0A1B11AE1", "hex");
    expect(() => openWorkbook(start)).toThrow(/\.xls\)/);
    expect(() => refuseKnownBinary(Buffer.concat([start, Buffer.from("EncryptedPackage", "utf16le")]))).toThrow(
      /password/,
    );
  });

  test.each([0, 1] as const)("a changed byte gives the same table or our own error (compression %i)", (level) => {
    const whole = zip(PARTS, level);
    const change = fc.property(fc.nat(whole.length - 1), fc.nat(255), (at, byte) => {
      let rows: string[][];
      try {
        rows = read(Buffer.from(whole).fill(byte, at, at + 1));
      } catch (error) {
        return error instanceof KpaError;
      }
      return JSON.stringify(rows) === JSON.stringify(TABLE);
    });
    fc.assert(change, { seed: 8, numRuns: 100 });
  });
});

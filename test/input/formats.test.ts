import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { KpaError, UsageError } from "../../src/core/errors.js";
import { read, texts } from "./read.js";

const ANSWERS = ["Rent is high, and rising", 'The "express" bus is late;\nfix it', "More cafés | fewer cars – it’s €5"];
const ROWS = [["id", "text"], ...ANSWERS.map((text, index) => [`00${index}`, text])];
const CSV = stringify(ROWS);

describe("delimited text", () => {
  for (const delimiter of [",", ";", "\t", "|"]) {
    test.each(["\n", "\r\n", "\r"])(`${JSON.stringify(delimiter)} with line end %j, under any name`, (end) => {
      const file = stringify(ROWS, { delimiter, record_delimiter: end, quoted_match: /\n/ });
      for (const name of ["a.csv", "a.txt", undefined]) {
        expect(read(file, name).responses).toEqual(
          ANSWERS.map((text, index) => ({ text, id: `00${index}`, row: index + 2, topic: null })),
        );
      }
    });
  }

  test("a sep= line is obeyed and takes no row number", () => {
    expect(read("sep=;\nid;text\n1;Cheaper rent, please\n", "a.csv").responses).toMatchObject([
      { text: "Cheaper rent, please", row: 2 },
    ]);
  });

  test("a title, empty rows and empty columns leave row numbers as a spreadsheet shows them", () => {
    const { responses } = read("Town survey,,\n\nid,text,\n1,More parks,\n\n2,Less noise,\n\n", "a.csv");
    expect(responses.map(({ row, text }) => [row, text])).toEqual([
      [4, "More parks"],
      [5, ""],
      [6, "Less noise"],
    ]);
  });

  test("unfamiliar headers are recognised on standard input", () => {
    expect(texts("nr;meinung\n1;Mehr Busse, weniger Autos\n2;Die Miete ist hoch\n")).toHaveLength(2);
  });

  test("stray quotes stay as text", () => {
    expect(texts('id,text\n1,A 6" curb\n2,"Smart" meters are not\n', "a.csv")).toEqual([
      'A 6" curb',
      '"Smart" meters are not',
    ]);
  });

  test.each(['2,"Never closed\n3,Next\n', '2,"Never closed\n3,"Next, quoted"\n4,Last\n'])(
    "unclosed quote: %j",
    (end) => {
      expect(() => read(`id,text\n1,"Two\nlines"\n${end}`, "a.csv")).toThrow("A quote opens on line 4");
    },
  );

  test("an unquoted comma loses no text, and is warned of", () => {
    const { responses, warnings } = read("id,text\n1,Rent, buses and parks\n2,Less noise\n", "a.csv");
    expect(responses[0]?.text).toBe("Rent, buses and parks");
    expect(warnings).toEqual([expect.stringContaining("joined to the last column: 2.")]);
  });

  test("any table reads back as it was written", () => {
    const value = fc.string({ unit: fc.constantFrom(...'ab ,;|\t"\n\r東é') });
    fc.assert(
      fc.property(fc.array(value, { minLength: 1 }), fc.constantFrom(",", ";", "\t", "|"), (values, delimiter) => {
        const file = stringify([["id", "text"], ...values.map((text, id) => [id, text])], { delimiter });
        expect(texts(file, "a.csv")).toEqual(values);
      }),
      { seed: 1 },
    );
  });
});

describe("a single column", () => {
  const prose = ["Rent is high, buses are late", "More parks, fewer cars", '"Smart" meters, no thanks'];

  test.each(["a.txt", "a.csv", undefined])("prose with a comma on every line stays whole in %s", (name) => {
    expect(texts(`${prose.join("\n")}\n`, name)).toEqual(prose);
  });

  test("plain text keeps blank lines, brackets, an open quote and a leading question", () => {
    const lines = ["[deleted]", "", '"Fix it'];
    expect(texts(lines.join("\r\n"))).toEqual(lines);
    expect(texts("Why is rent so high?\nMore parks", "a.txt")).toHaveLength(2);
  });

  test.each(["a.csv", undefined])("a one-column CSV has quoting and a header in %s", (name) => {
    expect(texts('comment\n"Two\nlines"\nRent, buses\nParks,trees\n', name)).toEqual([
      "Two\nlines",
      "Rent, buses",
      "Parks,trees",
    ]);
  });

  test("a question above one column is its topic", () => {
    expect(read("What should change?\nMore parks\n", "a.csv").responses).toEqual([
      { text: "More parks", row: 2, topic: "What should change?" },
    ]);
  });
});

describe("JSON", () => {
  const objects = ANSWERS.map((text, id) => ({ id, text }));

  test.each([
    ["strings", JSON.stringify(ANSWERS)],
    ["objects", JSON.stringify(objects, null, 2)],
    ["a wrapped list", JSON.stringify({ responses: objects })],
    ["lines", objects.map((object) => JSON.stringify(object)).join("\n")],
  ])("%s", (_, file) => {
    for (const name of ["a.json", "a.jsonl", undefined]) expect(texts(file, name)).toEqual(ANSWERS);
  });

  test("null is a blank row, and nested keys are columns", () => {
    const file = '[{"text":"More parks","user":{"city":"Graz"}},null]';
    expect(read(file, "a.json", { keepColumns: ["user.city"] }).responses).toMatchObject([
      { text: "More parks", fields: { "user.city": "Graz" } },
      { text: "", row: 2 },
    ]);
  });

  test("a number that lost digits is warned of", () => {
    expect(read('[{"id":12345678901234567890,"text":"More parks"}]').warnings[0]).toContain("lost digits");
  });
});

describe("encodings", () => {
  test.each(["utf-8", "utf-16le", "utf-16be"])("%s, with or without a byte order mark", (encoding) => {
    for (const addBOM of [true, false]) {
      const { responses, warnings } = read(iconv.encode(CSV, encoding, { addBOM }), "a.csv");
      expect(responses.map(({ text }) => text)).toEqual(ANSWERS);
      expect(warnings).toEqual([]);
    }
  });

  test.each([
    ["windows-1252", ANSWERS],
    ["shift_jis", ["家賃が高すぎると思います。", "バスの本数をもっと増やしてください。", "公園が少ないです。"]],
  ])("%s is guessed with a warning, or given without one", (encoding, answers) => {
    const bytes = iconv.encode(stringify([["text"], ...answers.map((text) => [text])]), encoding);
    expect(texts(bytes, "a.csv")).toEqual(answers);
    expect(read(bytes, "a.csv").warnings).toEqual([expect.stringMatching(new RegExp(`${encoding}|cp932`))]);
    expect(read(bytes, "a.csv", { encoding }).warnings).toEqual([]);
  });

  test("one bad byte in UTF-8 is warned of, and with --encoding spoils one character", () => {
    const bytes = Buffer.concat([Buffer.from("Grüße für Köln\nbad "), Buffer.of(0xff)]);
    expect(read(bytes).warnings[0]).toContain("not UTF-8");
    expect(texts(bytes, "a.txt", { encoding: "utf-8" })).toEqual(["Grüße für Köln", "bad \uFFFD"]);
    expect(read(bytes, "a.txt", { encoding: "utf-8" }).warnings[0]).toContain("line 2");
  });

  test("an unknown encoding is wrong usage", () => {
    expect(() => read(CSV, "a.csv", { encoding: "utf-9" })).toThrow(UsageError);
  });
});

describe("refusals", () => {
  test.each([
    ["PK\x03\x04rest", "a.csv", "workbook"],
    ["%PDF-1.7", "a.pdf", "PDF"],
    ["\x01\x02\x03\x00\x00\x04abc", "a.bin", "binary"],
    [" \n", "a.csv", "empty"],
    ["id,text\n", "a.csv", "no rows"],
    ["[]", "a.json", "no rows"],
    ['["a",', "a.json", "not valid JSON"],
    ['{"text":"a"}\n{"text":', "a.jsonl", "Line 2"],
    ['{"format":"kpa-result","topics":[]}', "a.json", "--key-points"],
    [`[${'{"a":'.repeat(99)}1${"}".repeat(99)}]`, "a.json", "limit of 64"],
  ])("case %#", (content, name, cause) => {
    expect(() => read(content, name)).toThrow(cause);
  });

  test("any bytes give responses or our own error", () => {
    const syntax = fc.string({ unit: fc.constantFrom(...'[]{}",;:\n\t a1', "text", "sep=", "null") });
    const content = fc.oneof(fc.uint8Array({ maxLength: 60 }), syntax, fc.json());
    fc.assert(
      fc.property(content, fc.constantFrom("a.csv", "a.json", "a.txt", undefined), (bytes, name) => {
        let outcome: unknown;
        try {
          outcome = read(bytes, name).responses.length > 0;
        } catch (error) {
          outcome = error instanceof KpaError || error;
        }
        expect(outcome).toBe(true);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

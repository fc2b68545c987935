import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import iconv from "iconv-lite";
import { afterAll, expect, test } from "vitest";
import { analyze, KpaError, loadModels } from "../../src/index.js";
import { THREE_POINTS } from "../support/responses.js";
import { xlsx } from "../support/xlsx.js";
import { read } from "./read.js";

interface File {
  name: string | undefined;
  bytes: Uint8Array;
  encoding?: string;
}

const cellText = fc.string({ unit: fc.constantFrom(..."ab ,;|\t\"'\n\r\\<&{[é€’") });
const answers = fc.array(cellText, { minLength: 1, maxLength: 8 });
const idOf = (index: number) => `00${index}`;
const records = (texts: string[]) => texts.map((text, index) => ({ id: idOf(index), text }));
const grid = (texts: string[]) => [["id", "text"], ...texts.map((text, index) => [idOf(index), text])];
const lineEnd = fc.constantFrom("\n", "\r\n", "\r");

const storage = fc.record({
  encoding: fc.constantFrom("utf-8", "utf-16le", "utf-16be", "windows-1252"),
  addBOM: fc.boolean(),
  named: fc.boolean(),
});

/** A code page is given, as is UTF-16 with no byte order mark, since a few letters are too little to guess from. */
const stored = (text: string, name: string): fc.Arbitrary<File> =>
  storage.map(({ encoding, addBOM, named }) => ({
    name: named ? name : undefined,
    bytes: iconv.encode(text, encoding, { addBOM }),
    encoding: encoding === "utf-8" || (addBOM && encoding.startsWith("utf")) ? undefined : encoding,
  }));

const delimited = (texts: string[]) =>
  fc
    .tuple(fc.constantFrom(",", ";", "\t", "|"), lineEnd, fc.boolean(), fc.boolean(), fc.boolean())
    .chain(([delimiter, end, quoted, declared, titled]) => {
      const table = stringify(grid(texts), { delimiter, record_delimiter: end, quoted, quoted_match: /[\r\n]/ });
      const above = (declared ? `sep=${delimiter}${end}` : "") + (titled ? `Town survey${end}${end}` : "");
      return stored(above + table, "a.csv");
    });

const json = (texts: string[]) =>
  fc.tuple(fc.boolean(), fc.constantFrom(0, 2)).chain(([wrapped, indent]) => {
    return stored(JSON.stringify(wrapped ? { responses: records(texts) } : records(texts), null, indent), "a.json");
  });

const jsonLines = (texts: string[]) =>
  lineEnd.chain((end) => {
    const lines = records(texts).map((record) => JSON.stringify(record) + end);
    return stored(lines.join(""), "a.jsonl");
  });

const workbook = (texts: string[]): fc.Arbitrary<File> =>
  fc.constantFrom("a.xlsx", undefined).map((name) => ({ name, bytes: xlsx([{ rows: grid(texts) }]) }));

const FORMS = { delimited, json, jsonLines, workbook };
const written = (form: (texts: string[]) => fc.Arbitrary<File>) =>
  answers.chain((texts) => fc.tuple(fc.constant(texts), form(texts)));

test.each(Object.entries(FORMS))("a table reads back the same: %s", (_, form) => {
  // A workbook's XML makes no difference between the two line breaks.
  const stored = (text: string) => (form === workbook ? text.replaceAll("\r\n", "\n") : text);
  fc.assert(
    fc.property(written(form), ([texts, { bytes, name, encoding }]) => {
      const { responses } = read(bytes, name, { encoding });
      expect(responses.map(({ id, text }) => ({ id, text }))).toEqual(records(texts.map(stored)));
    }),
    { seed: 8, numRuns: 200 },
  );
});

function expectResponsesOrOurError({ bytes, name }: File): void {
  let count: number;
  try {
    count = read(bytes, name).responses.length;
  } catch (error) {
    if (!(error instanceof KpaError)) throw error;
    expect(error.message).toMatch(/^[^\r\n]+$/);
    return;
  }
  expect(count).toBeGreaterThan(0);
}

test("any bytes, after any signature, give responses or our own error", () => {
  const start = fc.constantFrom("", "504b0304", "fffe", "feff", "efbbbf", "fffe0000", "5b22", "7365703d");
  const name = fc.constantFrom("a.csv", "a.json", "a.jsonl", "a.txt", "a.xlsx", undefined);
  fc.assert(
    fc.property(start, fc.uint8Array({ maxLength: 200 }), name, (start, rest, name) => {
      expectResponsesOrOurError({ name, bytes: Buffer.concat([Buffer.from(start, "hex"), rest]) });
    }),
    { seed: 8, numRuns: 300 },
  );
});

test.each(Object.entries(FORMS))("a damaged file gives responses or our own error: %s", (_, form) => {
  const edit = fc.tuple(fc.nat(), fc.constantFrom(0, 1, 1, 4, 1e6), fc.uint8Array({ maxLength: 2 }));
  fc.assert(
    fc.property(written(form), fc.array(edit, { minLength: 1, maxLength: 3 }), ([, file], edits) => {
      const bytes = [...file.bytes];
      for (const [at, removed, added] of edits) bytes.splice(at % (bytes.length + 1), removed, ...added);
      expectResponsesOrOurError({ ...file, bytes: Uint8Array.from(bytes) });
    }),
    { seed: 8, numRuns: 200 },
  );
});

const model = await loadModels("fast", { threads: 1 });
afterAll(() => model.close());

test("every row is a response or skipped, and every span lies within its response", async () => {
  const filler = fc.constantFrom("", " ", "N/A", "7", ". ", "\r\n- ", " and ", "😀", "&amp;", "e\u0301", "İ", "東京。");
  const answer = fc.array(fc.oneof(fc.constantFrom(...THREE_POINTS), filler), { maxLength: 4 });
  const rows = fc.array(fc.tuple(fc.constantFrom("007", "A-1", "3", ""), answer), { minLength: 1, maxLength: 8 });
  let spansSeen = 0;
  await fc.assert(
    fc.asyncProperty(rows, async (rows) => {
      const cells = rows.map(([id, parts]) => [id, parts.join(""), "north"]);
      const file = stringify([["id", "text", "district"], ...cells], { quoted: true });
      const { topics } = await analyze(read(file, "a.csv", { textColumns: ["text"] }).responses, { model, k: 3 });

      const accounted = topics.flatMap(({ responses, skipped }) => [...responses, ...skipped]);
      expect(accounted.sort((a, b) => a.row - b.row).map(({ row, text }) => [row, text])).toEqual(
        cells.map(([, text], index) => [index + 2, text]),
      );
      for (const { responses, keyPoints } of topics) {
        for (const { responseId, start, end } of keyPoints.flatMap(({ source, matches }) => [source!, ...matches])) {
          const { text } = responses.find(({ id }) => id === responseId)!;
          expect(0 <= start && start < end && end <= text.length).toBe(true);
          expect(text.slice(start, end)).not.toMatch(/\p{Surrogate}/u);
          spansSeen++;
        }
      }
    }),
    { seed: 8, numRuns: 30 },
  );
  expect(spansSeen).toBeGreaterThan(30);
});

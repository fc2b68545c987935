// Headers as survey tools write them, sheets, and the flags that override each guess.
import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import { UsageError } from "../../src/core/errors.js";
import { inspectResponses, parseKeyPoints, parseResponses } from "../../src/input/index.js";
import { prepareTopics } from "../../src/pipeline/topics.js";
import { formatInspection } from "../../src/report/inspection.js";
import { xlsx } from "../support/xlsx.js";
import { read, texts } from "./read.js";

const QUESTION = "What should the town change?";
const ANSWERS = ["Run the buses later at night", "Rent is far too high here", "Plant more trees on the square"];
const PLAIN = [["id", "text"], ...ANSWERS.map((text, at) => [`00${at}`, text])];

/** Each layout is read the same from a CSV and from a sheet. */
describe.each<[string, (rows: string[][]) => Uint8Array]>([
  ["a.csv", (rows) => Buffer.from(stringify(rows))],
  ["a.xlsx", (rows) => xlsx([{ rows }])],
])("%s", (name, write) => {
  const codes = ["StartDate", "EndDate", "Status", "ResponseId", "Q1", "Q2"];
  const wording = ["Start Date", "End Date", "Response Type", "Response ID", "Do you live here?", QUESTION];
  const imports = ["startDate", "endDate", "status", "_recordId", "QID1", "QID2_TEXT"].map(
    (id) => `{"ImportId":"${id}"}`,
  );
  const data = ANSWERS.map((text, at) => ["2024-05-01 10:00:00", "2024-05-01 10:05:00", "0", `R_${at}`, "Yes", text]);

  test.each([
    [[codes], null],
    [[wording], QUESTION],
    [[codes, wording], QUESTION],
    [[codes, wording, imports], QUESTION],
  ])("Qualtrics, layout %#", (header, topic) => {
    expect(read(write([...header, ...data]), name).responses).toEqual(
      ANSWERS.map((text, at) => ({ text, topic, id: `R_${at}`, row: header.length + at + 1 })),
    );
  });

  test("a Qualtrics column is found by its code or its wording", () => {
    const file = write([codes, wording, imports, ...data]);
    for (const column of ["q2", QUESTION]) expect(texts(file, name, { textColumns: [column] })).toEqual(ANSWERS);
  });

  test("SurveyMonkey", () => {
    const file = write([
      ["Respondent ID", "Which do you use?", "", QUESTION],
      ["", "The bus to the town centre", "The train to the city", "Open-Ended Response"],
      ...ANSWERS.map((text, at) => [`${at}`, "The bus to the town centre", "", text]),
    ]);
    expect(read(file, name).responses).toEqual(
      ANSWERS.map((text, at) => ({ text, topic: QUESTION, id: `${at}`, row: at + 3 })),
    );
  });

  test("Google Forms: each open question is a topic, and ticked boxes and scales are not", () => {
    const file = write([
      [
        "Timestamp",
        "Email Address",
        "The town is clean",
        "Which do you use? Select all that apply",
        QUESTION,
        "Your best idea for the park",
      ],
      ...ANSWERS.map((text, at) => [
        "1/5/2024 10:00:00",
        `a${at}@example.org`,
        "Neither agree nor disagree",
        `The bus, Route ${at} by tram`,
        text,
        `${text} please`,
      ]),
    ]);
    const { responses } = read(file, name);
    expect([...new Set(responses.map(({ topic }) => topic))]).toEqual([QUESTION, "Your best idea for the park"]);
    expect(responses).toHaveLength(6);
  });

  test("a title, empty rows and empty columns above unfamiliar names", () => {
    const file = write([
      ["Umfrage 2024", "", "", ""],
      ["", "", "", ""],
      ["Nr", "Meinung", "", ""],
      ...PLAIN.slice(1).map((row) => [...row, "", ""]),
    ]);
    expect(read(file, name).responses.map(({ row, text }) => [row, text])).toEqual(
      ANSWERS.map((text, at) => [at + 4, text]),
    );
  });

  test("a second row that may be wording is warned of, and --header-rows settles it", () => {
    const file = write([["n", "Q1"], ["no", QUESTION], ...PLAIN.slice(1)]);
    expect(read(file, name).warnings).toEqual([expect.stringContaining("--header-rows")]);
    expect(read(file, name, { headerRows: 2 })).toMatchObject({
      responses: ANSWERS.map((text) => ({ text })),
      warnings: [],
    });
  });

  test("--header-row names the header, or says that there is none", () => {
    expect(texts(write([["Made", "by the office"], ...PLAIN]), name, { headerRow: 2 })).toEqual(ANSWERS);
    expect(texts(write(PLAIN.slice(1)), name, { headerRow: 0 })).toEqual(ANSWERS);
  });
});

describe("sheets", () => {
  const book = xlsx([
    { name: "Notes", rows: [["Collected in May"]] },
    { name: "Old", hidden: true, rows: [...PLAIN, ...PLAIN.slice(1)] },
    { name: "Answers", rows: PLAIN },
    { name: "Points", rows: [["key_point"], ["More buses"]] },
  ]);

  test("the visible one with the most text is read, and named", () => {
    const { responses, notes } = read(book);
    expect(responses.map(({ text }) => text)).toEqual(ANSWERS);
    expect(notes).toContainEqual(expect.stringContaining('Reading sheet "Answers"'));
  });

  test("--sheet takes a name or a number, and a wrong one lists them", () => {
    for (const sheet of [" old", "2", 2]) expect(texts(book, "a.xlsx", { sheet })).toHaveLength(6);
    expect(() => read(book, "a.xlsx", { sheet: "May" })).toThrow('"Notes", "Old" (hidden), "Answers"');
  });

  test("key points come from the sheet that has them", () => {
    expect(parseKeyPoints(book).keyPoints).toEqual([{ text: "More buses" }]);
  });
});

test("--separator and --input-format override the guess", () => {
  expect(texts("id~text\n1~More buses, please\n", "a.csv", { separator: "~" })).toEqual(["More buses, please"]);
  expect(texts("id,text\n", "a.csv", { inputFormat: "text" })).toEqual(["id,text"]);
  expect(texts('["More buses"]', "a.txt", { inputFormat: "text" })).toEqual(['["More buses"]']);
});

test.each([{ sheet: "1" }, { separator: "ab" }, { headerRows: 0 }, { headerRow: 0, headerRows: 2 }])(
  "%j is wrong usage for a CSV",
  (options) => expect(() => read(stringify(PLAIN), "a.csv", options)).toThrow(UsageError),
);

describe("inspecting", () => {
  test("gives each guess, and the rows that a run would skip", () => {
    const file = stringify([["Survey"], ...PLAIN, ["9", "N/A"], ["10", ""]], { delimiter: ";" });
    const found = inspectResponses(Buffer.from(`\uFEFF${file}`, "utf16le"));
    expect(found).toMatchObject({
      format: "csv",
      encoding: "utf-16",
      separator: "semicolon",
      headerRows: [2],
      columns: [{ role: "id" }, { role: "text" }],
      questions: [
        {
          responses: 3,
          skipped: [
            { reason: "blank", first: [7] },
            { reason: "non-answer", first: [6] },
          ],
        },
      ],
      problem: null,
    });
    expect(formatInspection(found)).toMatch(/Separator +semicolon +--separator.*3 to count.*1 skipped, blank: row 7/s);
  });

  test("a row with no valid weight is skipped, as in a run", () => {
    const { questions } = inspectResponses(Buffer.from("w,text\n1,More buses\n,Lower rent\n"), { weightColumn: "w" });
    expect(questions).toMatchObject([{ responses: 1, skipped: [{ reason: "no valid weight", first: [3] }] }]);
  });

  test("still lists the columns of a file that a run would refuse, as plain text", () => {
    const found = inspectResponses(Buffer.from("age,\x1B[2Jyear\n31,2020\n"), { fileName: "a.csv" });
    expect(found.problem).toContain("--text-column");
    expect(formatInspection(found)).toContain('"␛[2Jyear"');
  });
});

test.each([
  [false, 2],
  [true, 4],
])("with keepNonAnswers %s, an inspection counts the %i responses that a run does", (keepNonAnswers, count) => {
  const bytes = Buffer.from("id,text\n1,Fix the roads now\n2,\n3,N/A\n4,More buses in town\n");
  const [topic] = prepareTopics(parseResponses(bytes).responses, { keepNonAnswers }, () => {});
  expect(topic.responses).toHaveLength(count);
  expect(inspectResponses(bytes, { keepNonAnswers }).questions[0].responses).toBe(count);
});

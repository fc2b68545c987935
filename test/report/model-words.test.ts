// What a language model wrote or coded never passes for a person's work, in any format or after any reuse.
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { toCodebook } from "../../src/assign/themes/codebook.js";
import { parseCodebook, parseCodedRows, parseKeyPoints, parseResult } from "../../src/input/index.js";
import { match } from "../../src/pipeline/match.js";
import { formatCodebook, formatCsv, formatJson, formatWorkbook, renderResult } from "../../src/report/index.js";
import { formatKeyPointList } from "../../src/review/reuse.js";
import { reviewedTopic } from "../../src/review/review.js";
import { createTeaching } from "../../src/review/teaching.js";
import { wordModels } from "../support/word-models.js";
import { sheetsOf } from "./sheets.js";

const model = wordModels();
const TEXTS = ["More buses please", "The buses are bad", "The parks are good", "The tram is late", "I like owls"];
const CODEBOOK = [
  {
    ...{ label: "Buses", description: "Local buses", modelWritten: true },
    keyPoints: [{ text: "More buses please", label: "Run more buses", modelWritten: true }],
  },
  { label: "Parks" },
];
const BY_MODEL = [
  { text: "The tram is late", codes: ["Buses"], byModel: true },
  { text: "I like owls", codes: ["Parks"], byModel: true },
];
const result = await match(TEXTS, [], { model, codebook: CODEBOOK, learnFrom: BY_MODEL });
const NOTE = "† marks words that a language model wrote.";
const marksOf = ({ themes, keyPoints }) => [...themes, ...keyPoints].map(({ modelWritten }) => modelWritten === true);
const bytes = (text: string) => Buffer.from(text);

describe("a model's words", () => {
  test.each([
    ["table", {}],
    ["md", {}],
    ["html", {}],
    ["html", { publish: true }],
  ])("are marked in %s %j, beside the quote", (format, options) => {
    const text = [...renderResult(result, format, options)].join("");
    for (const part of ["Buses †", "Run more buses †", "More buses please", NOTE]) expect(text).toContain(part);
    expect(text).not.toMatch(/Parks †|wrote none of the text/);
  });

  test("are marked in the workbook", () => {
    const sheets = sheetsOf(formatWorkbook(result));
    for (const name of ["Summary", "Table"])
      for (const part of ["Buses †", "Run more buses †", NOTE]) expect(JSON.stringify(sheets[name])).toContain(part);
  });

  test("have columns in CSV, and fields in JSON Lines", () => {
    const rows = parse(formatCsv(result), { columns: true });
    expect(rows[0]).toMatchObject({
      key_point: "More buses please",
      key_point_label: "Run more buses",
      themes: "Buses",
    });
    expect(rows[0]).toMatchObject({ label_model_written: "yes", themes_model_written: "yes" });
    expect(rows[2]).toMatchObject({ themes: "Parks", themes_model_written: "no" });
    expect(parseResult(bytes([...renderResult(result, "jsonl")].join("")))).toEqual(result);
  });

  test("keep their marks when they are used again", async () => {
    const files = [formatCodebook(result), formatJson(result)].map((text) => parseCodebook(bytes(text)).themes);
    for (const codebook of [toCodebook(result.topics[0]), ...files])
      expect(marksOf((await match(TEXTS, [], { model, codebook })).topics[0])).toEqual([true, false, true]);
    for (const list of [formatKeyPointList(result), formatCsv(result), formatJson(result)])
      expect(parseKeyPoints(bytes(list)).keyPoints).toMatchObject([{ label: "Run more buses", modelWritten: true }]);
  });

  test.each([
    [{ type: "theme-label", themeId: "t2", label: "Green" }, [true, false, true]],
    [{ type: "theme-label", themeId: "t1", label: "Transit" }, [false, false, true]],
    [{ type: "label", keyPointId: "kp1", label: "Add buses" }, [true, false, false]],
    [{ type: "rename", keyPointId: "kp1", text: "Fewer buses" }, [true, false, false]],
  ])("lose a mark only where a person replaces them: %j", (edit, marks) => {
    const topic = reviewedTopic({ draft: result, counts: [], edits: [{ topic: 0, ...edit }] }, 0);
    expect(marksOf(topic)).toEqual(marks);
    expect(topic.keyPoints[0].label === "Run more buses").toBe(marks[2]);
  });
});

describe("a model's coding", () => {
  const idsOf = ({ matches }) => matches.map(({ responseId }) => responseId).sort();

  test("is counted and stated, but is neither accepted nor a measure of reliability", () => {
    const [topic] = result.topics;
    expect(topic.themes.map(idsOf)).toEqual([
      ["1", "2", "4"],
      ["3", "5"],
    ]);
    expect(formatJson(result)).not.toMatch(/"accepted"|"reliability"/);
    expect([...renderResult(result, "table")].join("")).toContain(
      "Taught with 2 responses that a language model coded.",
    );
  });

  test("is read back from the result, and a person's coding overrules it", async () => {
    const learnFrom = [...parseCodedRows(bytes(formatJson(result))).rows, { text: "i like OWLS", codes: ["Buses"] }];
    const [topic] = (await match(TEXTS, [], { model, codebook: CODEBOOK, learnFrom })).topics;
    expect(topic.themes.map(idsOf)).toEqual([["1", "2", "4", "5"], ["3"]]);
    expect(topic.modelCoded).toEqual([{ text: "The tram is late", codes: ["t1"] }]);
    expect(topic.reliability.coded).toBe(1);
  });

  test("still teaches when a review counts again", async () => {
    const draft = { ...result, run: { ...result.run, options: { ...result.run.options, model } } };
    const review = { draft, counts: [], edits: [{ type: "theme-code", topic: 0, responseIds: ["5"], themeIds: [] }] };
    const themeCounts = [(await createTeaching()(review, 0, {})).count()];
    const topic = reviewedTopic({ ...review, themeCounts }, 0);
    expect(topic.themes.map(idsOf)).toEqual([["1", "2", "4"], ["3"]]);
    expect(topic.modelCoded).toEqual([{ text: "The tram is late", codes: ["t1"] }]);
  });

  test.each([
    [{ type: "theme-merge", themeId: "t2", into: "t1" }, [["t1"], ["t1"]]],
    [{ type: "theme-delete", themeId: "t2" }, [[], ["t1"]]],
    [{ type: "theme-add", label: "Birds", description: null, stance: null }, undefined],
  ])("follows a merge or a deletion, and is set aside for a new theme: %j", (edit, codes) => {
    const { modelCoded } = reviewedTopic({ draft: result, counts: [], edits: [{ topic: 0, ...edit }] }, 0);
    expect(modelCoded?.map((row) => row.codes)).toEqual(codes);
  });
});

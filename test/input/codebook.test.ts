import { describe, expect, test } from "vitest";
import { parseCodebook, parseCodedRows, parseKeyPoints } from "../../src/input/index.js";
import { prepareCodebook } from "../../src/pipeline/codebook.js";
import { prepareCodedRows } from "../../src/pipeline/coded-rows.js";
import { sampleResult } from "../report/sample.js";

const read = (content: string, fileName = "a.csv") => parseCodebook(Buffer.from(content), { fileName });
const tree = (content: string, fileName?: string) =>
  read(content, fileName).themes.map(({ label, parent }) => (parent ? `${parent} > ${label}` : label));

function themedResult() {
  const result = sampleResult();
  const topic = result.topics[0]!;
  const [first, second] = topic.responses.map(({ id }) => ({ responseId: id, start: 0, end: 1, score: 1 }));
  const base = { description: null, parent: null, count: 2, share: 0.5 };
  topic.themes = [
    { ...base, id: "7", label: "Roads", wordings: ["Traffic"], matches: [{ ...first!, accepted: true }, second!] },
    { ...base, id: "9", label: "Other", count: 0, matches: [] },
  ];
  for (const point of topic.keyPoints) point.theme = "7";
  return result;
}

describe("a codebook", () => {
  test("gives each column its role, and names those that have none", () => {
    const { themes, notes } = read(
      "Code,Label,Net,Definition,Examples,Owner\n10,Travel,,,,Roads team\n\n11,Buses,10,Routes and fares,Late again | Too dear,\n",
    );
    expect(themes).toEqual([
      { id: "10", label: "Travel", row: 2 },
      {
        id: "11",
        label: "Buses",
        parent: "10",
        description: "Routes and fares",
        examples: ["Late again", "Too dear"],
        row: 4,
      },
    ]);
    expect(notes.join()).toContain('Not used: "Owner"');
  });

  test.each([
    ["nets only in their column", "Label,Net\nBuses,Travel\nTrains,Travel\nRent,Cost\n"],
    ["themes over codes in words", "Theme,Code\nTravel,Buses\nTravel,Trains\nCost,Rent\n"],
    ["categories", "Category;Subcategory\nTravel;Buses\nTravel;Trains\nCost;Rent\n"],
    ["a net written once", "Net,Label\nTravel,Buses\n,Trains\nCost,Rent\n"],
    ["a net on a row above its codes", "Net,Label\nTravel,\n,Buses\n,Trains\nCost,\n,Rent\n"],
  ])("may have %s", (_, content) => {
    expect(tree(content)).toEqual(["Travel", "Travel > Buses", "Travel > Trains", "Cost", "Cost > Rent"]);
  });

  test.each([
    ["a.txt", "Travel\n\tBuses\n\tTrains\nCost\n\tRent\n"],
    ["a.txt", "Travel\n- Buses\n- Trains\n\nCost\n- Rent\n"],
    ["a.md", "# Codebook\n\n- Travel\n  - Buses\n  - **Trains**: rail, trams\n- Cost\n  * Rent\n"],
    ["a.md", "## Travel\n1. Buses\n2. Trains\n## Cost\n1. Rent\n"],
    ["a.csv", "Travel\n  Buses\n  Trains\nCost\n  Rent\n"],
    ["a.csv", "Label\nTravel\n  Buses\n  Trains\nCost\n  Rent\n"],
  ])("may be a list in %s: %j", (name, content) => {
    expect(tree(content, name)).toEqual(["Travel", "Travel > Buses", "Travel > Trains", "Cost", "Cost > Rent"]);
  });

  test("has its labels under Theme or Description where the codes are numbers", () => {
    for (const name of ["Theme", "Description"]) {
      expect(read(`Code,${name}\n1,Buses\n2,Rent\n`).themes[1]).toEqual({ id: "2", label: "Rent", row: 3 });
    }
  });

  test.each([
    ["a.csv", "```csv\ncode,label\n1,Buses\n2,Rent\n```\n"],
    ["a.md", "| Code | Label |\n| ---: | --- |\n| 1 | Buses |\n| 2 | Rent |\n"],
    ["a.txt", "```\n1. Buses\n2. Rent\n```\n"],
    ["a.csv", "code,label,share\n1,Buses,60%\n2,Rent,40%\nTotal,,100%\n"],
  ])("has no code for Markdown or for a row of totals: %s, %j", (fileName, content) => {
    expect(parseCodebook(Buffer.from(content), { fileName })).toMatchObject({
      themes: [
        { id: "1", label: "Buses" },
        { id: "2", label: "Rent" },
      ],
      warnings: [],
    });
  });

  test("gains no net from a misspelling, where other nets have rows or it is the only one", () => {
    expect(tree("Label,Net\nTravel,\nBuses,Travel\nTrains,Travle\nTrams,Travle\n")).not.toContain("Travle");
    expect(tree("Label,Net\nBuses,Travel\nRent,\n")).toEqual(["Travel > Buses", "Rent"]);
  });

  test("warns of two nets that are nearly spelt alike", () => {
    expect(read("Label,Net\nBuses,Transport\nTrains,Transport\nTrams,Transprot\n").warnings.join()).toContain(
      'Row 4 names the net "Transprot"',
    );
  });

  test("may be a result, whose themes keep their wordings and key points", () => {
    const { themes } = read(JSON.stringify(themedResult()), "a.json");
    expect(themes).toMatchObject([
      { id: "7", label: "Roads", wordings: ["Traffic"] },
      { id: "9", catchAll: false, keyPoints: [] },
    ]);
    expect(themes[0]!.keyPoints).toHaveLength(3);
  });

  test.each([
    ["a,b\n1,2\n", "a.csv", "no column of labels"],
    ["code,label\n1,Buses\n2,\n", "a.csv", "Row 3 has no label"],
    [JSON.stringify(sampleResult()), "a.json", "no themes"],
  ])("is refused with the cause: %#", (content, name, cause) => {
    expect(() => read(content, name)).toThrow(cause);
  });
});

describe("coded rows", () => {
  const codebook = [
    { id: 1, label: "Buses" },
    { id: 2, label: "Rent" },
  ];
  const coded = (content: string, fileName = "a.csv") => parseCodedRows(Buffer.from(content), { fileName, codebook });
  const [a, b] = ["Late buses and high rent", "The park is lovely"];

  test.each([
    `text,codes\n${a},1 | 2\n${b},\n`,
    `text,codes\n${a},"1, 2"\n${b},NA\n`,
    `text,codes\n${a},1;2\n${b},\n`,
    `text,1,2\n${a},１,1.0\n${b},NaN,0.0e+00\nTotal,14,9\n`,
    `Comment,Code 1,Code 2\n${a},1,2\n${b},,\n`,
    `id,text,code\n5,${a},1\n5,${a},2\n6,${b},\n`,
    `Response,Status,1: Buses,2: Rent,kp1: More buses\n${a},matched,1,1,1\n${b},unmatched,0,0,0\nN/A,skipped: non-answer,,,\n`,
  ])("are read from %j", (content) => {
    expect(coded(content).rows).toMatchObject([
      { text: a, codes: ["1", "2"], row: 2 },
      { text: b, codes: [] },
    ]);
  });

  test("name a column of ticks that is not a code", () => {
    const { rows, warnings } = coded(`text,Buses,Rnet\n${a},1,1\n`);
    expect(rows[0]!.codes).toEqual(["Buses"]);
    expect(warnings.join()).toContain('"Rnet"');
  });

  test("name a stray value among ticks, where the code's column would be lost", () => {
    const content = `text,Buses,Rent\n${a},1,1\n${b},0,0\nRent is steep,0,maybe\n`;
    expect(() => coded(content)).toThrow('Column "Rent" holds "maybe" in row 4.');
    expect(parseCodedRows(Buffer.from(content)).warnings).toEqual([expect.stringContaining('"maybe" in row 4')]);
  });

  test("may have a row of nets above the codes", () => {
    expect(coded(`Answer,,Living here,\nid,text,Buses,Rent\n1,${a},1,1\n2,${b},0,0\n`).rows).toEqual([
      { text: a, codes: ["Buses", "Rent"], row: 3 },
      { text: b, codes: [], row: 4 },
    ]);
  });

  test("keep a label that holds a comma whole", () => {
    const options = { codebook: ["Buses", "Trams", "Buses, trams"] };
    const { rows } = parseCodedRows(Buffer.from(`text,codes\n${a},"Buses, trams; Trams"\n`), options);
    expect(rows[0]!.codes).toEqual(["Buses, trams", "Trams"]);
  });

  test("and their codebook may have numbers as pandas writes them", () => {
    const { themes } = parseCodebook(Buffer.from("code,label,net\n1,Living,\n2,Rent,1.0\n3,Parks,1.0\n"));
    const { rows } = parseCodedRows(Buffer.from(`text,code\n${b},3.0\n`), { codebook: themes });
    const [{ themes: prepared }] = prepareCodebook(themes, [null], () => {});
    expect(prepared.map(({ parent }) => parent)).toEqual([null, "1", "1"]);
    expect(prepareCodedRows(rows, [{ topic: null, themes: prepared }], () => {})).toEqual([[{ text: b, themes: [2] }]]);
  });

  test("end where the coding stopped", () => {
    const { rows, notes } = coded(`text,codes\n${`${a},1\n`.repeat(30)}${`${b},\n`.repeat(12)}`);
    expect(rows).toHaveLength(30);
    expect(notes.join()).toContain("not yet coded: 12");
  });

  test("are only those of a result that a person decided", () => {
    const result = themedResult();
    expect(coded(JSON.stringify(result), "a.json").rows).toMatchObject([
      { text: result.topics[0]!.responses[0]!.text, codes: ["7"] },
    ]);
    expect(() => coded(JSON.stringify(sampleResult()), "a.json")).toThrow("by a person");
  });
});

describe("key points", () => {
  const points = (content: string, fileName: string) => parseKeyPoints(Buffer.from(content), { fileName }).keyPoints;

  test("in Markdown lose their bullets and keep their nesting", () => {
    expect(points("# Ours\n\n* Rent is high\n    * Deposits are high\n* Parks are dirty\n", "a.md")).toEqual([
      { text: "Rent is high" },
      { text: "Deposits are high", parent: "Rent is high" },
      { text: "Parks are dirty" },
    ]);
  });

  test("carry a label, and lose the apostrophe that guards a formula", () => {
    expect(points("key_point,label\n'-5 degrees indoors,Cold\n", "a.csv")).toEqual([
      { text: "-5 degrees indoors", label: "Cold" },
    ]);
  });
});

import { parse } from "csv-parse/sync";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import {
  FORMATS,
  formatCsv,
  formatJson,
  formatJsonLines,
  formatMarkdown,
  formatTable,
  renderResult,
} from "../../src/report/index.js";
import { pageData } from "../../src/report/page-data.js";
import { resultWith, sampleResult } from "./sample.js";

describe("table", () => {
  test("in full", () => {
    expect(`\n${formatTable(sampleResult())}`).toMatchInlineSnapshot(`
      "
      What should change?
      4 responses, 75.0% matched. 1 row skipped and not counted: 1 non-answer.

      Count   Share                    Key point
          2   50.0%  ████████████████  Fix the traffic (3 with sub-points)
          1   25.0%  ████████          └ Time the lights
          1   25.0%  ████████          Lower the rent

          1   25.0%  ████████          No key point matched

      A response can count under several key points, so shares may add up to more than 100%.
      "
    `);
  });

  test("keeps sides apart", () => {
    const result = sampleResult();
    const { keyPoints, responses } = result.topics[0]!;
    for (const point of keyPoints) point.stance = point.id === "kp2" ? "pro" : "con";
    for (const response of responses) response.stance = response.id === "007" ? "pro" : "con";
    expect(formatTable(result)).toMatch(/Pro \(1 response\)\n.*rent\n\nCon \(3 responses\)\n.*traffic/);
  });

  test.each([30, 50, 80])("wraps wide and unspaced text to %i cells, losing none", (width) => {
    const table = formatTable(resultWith(`${"房租太高".repeat(30)} ${"long words 👍 ".repeat(9)}`), { width });
    expect(Math.max(...table.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
    expect(table.match(/租/g)).toHaveLength(90);
  });

  test("has colour only when asked", () => {
    expect(formatTable(sampleResult(), { color: true })).toContain("\x1B[1mWhat should change?");
  });
});

test.each([formatTable, formatMarkdown])(
  "%o says when counts are unverified, and copes with no responses",
  (format) => {
    const result = sampleResult();
    expect(format(result)).not.toContain("rougher");
    result.run.verified = false;
    Object.assign(result.topics[0]!, { denominator: 0, responses: [], keyPoints: [], unmatched: [] });
    expect(format(result)).toMatch(/No responses\. 1 row skipped.*rougher/s);
  },
);

describe("Markdown", () => {
  test("in full", () => {
    expect(`\n${formatMarkdown(sampleResult())}`).toMatchInlineSnapshot(`
      "
      # Key points

      ## What should change?

      4 responses, 75.0% matched. 1 row skipped and not counted: 1 non-answer.

      | Key point | Count | Share |
      |---|--:|--:|
      | Fix the traffic (3 with sub-points) | 2 | 50.0% |
      | └ Time the lights | 1 | 25.0% |
      | Lower the rent | 1 | 25.0% |

      No key point matched: 1 (25.0%).

      A response can count under several key points, so shares may add up to more than 100%.
      "
    `);
  });

  test("keeps markup as text", () => {
    expect(formatMarkdown(resultWith("<script> a|b\n![x](y)"))).toContain("| &lt;script&gt; a\\|b !\\[x\\](y) (3 with");
  });
});

describe("CSV", () => {
  const rows = (csv: string) => parse<Record<string, string>>(csv, { columns: true });

  test("has every row in order, with original ids, quotes and kept fields", () => {
    expect(rows(formatCsv(sampleResult())).map((r) => [r.id, r.status, r.key_point_id, r.quote, r.district])).toEqual([
      ["007", "matched", "kp1", "Fix the traffic.", "0"],
      ["007", "matched", "kp2", "Lower the rent.", "0"],
      ["b", "skipped", "", "", ""],
      ["007", "matched", "kp1", "Traffic is awful", "1"],
      ["c", "matched", "kp3", "Time the lights", "2"],
      ["d", "unmatched", "", "", "3"],
    ]);
  });

  test.each(["=SUM(A1)", "+1+1", "-2+3", "@cmd", "\t=1"])("disarms %j in cells and headers", (formula) => {
    const cells = parse(formatCsv(resultWith(formula))).flat();
    expect(cells).toContain(`'${formula.replace("\t", "\t'")}`);
    expect(cells).not.toContain(formula);
  });

  test.each(["Fix the roads;=4+4;please", "Fix the roads\t=5+5\tnow", "a; +1+1", 'a;"=1"', "a\n@SUM(1)", "a;- SUM(1)"])(
    "disarms %j for a spreadsheet that splits on a semicolon or a tab",
    (text) => {
      const cells = formatCsv(resultWith(text)).split(/[;\t\n]/);
      expect(cells.filter((cell) => /^[ "]*[=+\-@]/.test(cell))).toEqual([]);
    },
  );

  test.each(["We need:\n- buses\n- trams", "-1.5", "a\rb", 'a,"b"\nc'])("leaves %j as it is", (text) => {
    expect(rows(formatCsv(resultWith(text)))[0]?.text).toBe(text);
  });

  test("renames a field that clashes, and takes no field from the prototype", () => {
    expect(rows(formatCsv(resultWith("status")))[0]).toMatchObject({ status: "matched", field_status: "status" });
    expect(formatCsv(resultWith("constructor"))).not.toContain("function");
  });
});

test("wordings that a list came with are no review, and those that a person merged are", () => {
  const result = sampleResult();
  const [point] = result.topics[0]!.keyPoints;
  const everything = () =>
    FORMATS.flatMap((format) =>
      format === "html" ? JSON.stringify(pageData(result)) : [...renderResult(result, format)],
    ).join("");
  point!.merged = ["Less congestion"];
  expect(everything()).not.toMatch(/in review|merged with|reviewed|key_point_review/i);
  point!.mergedInReview = true;
  expect(everything()).toMatch(/in review: merged with.*A person reviewed/s);
});

test("JSON reads back exactly", () => {
  const result = resultWith("\x1B\x9B\u2028\u202E é");
  expect(JSON.parse(formatJson(result))).toEqual(result);
});

test("JSON Lines has a record a line", () => {
  const records = formatJsonLines(sampleResult())
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(records.map(({ type }) => type).join(" ")).toBe(
    "run topic response response response response skipped keyPoint match match keyPoint match keyPoint match unmatched",
  );
  expect(records[8]).toMatchObject({ topic: "What should change?", keyPointId: "kp1", responseId: "007" });
});

test.each(FORMATS)("no terminal escape gets through %s", (format) => {
  const output = [...renderResult(resultWith("a\x1B[2J\x9B1m\x07\bz"), format)].join("");
  expect(output).toContain("2J");
  expect(output).not.toMatch(/[^\P{Cc}\n]/u);
});

import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { formatHtml, formatJson, formatJsonLines, formatWorkbook, parseResult } from "../../src/index.js";
import { MAIN } from "../support/server.js";
import { groupedResult, resultWith, sampleResult } from "./sample.js";

test.each([formatJson, formatJsonLines])("a result reads back whole: %o", (format) => {
  for (const result of [resultWith("__proto__"), groupedResult({ North: [3, 1] })]) {
    expect(formatJsonLines(parseResult(Buffer.from(format(result))))).toBe(formatJsonLines(result));
  }
});

const JSON_TEXT = formatJson(sampleResult());
test.each([
  ["id,text\n1,Hello\n", "not a result"],
  [JSON_TEXT.replace('"version": 1', '"version": 2'), "later version"],
  [JSON_TEXT.replace('"count": 2', '"count": "2"'), "keyPoints.0.count"],
  [JSON_TEXT.replace('"responseId": "c"', '"responseId": "z"'), 'response "z"'],
  [JSON_TEXT.replace('"parent": null', '"parent": "kp3"'), 'key point "kp1"'],
  [formatJsonLines(sampleResult()).replace(/.*\n$/, ""), "cut short"],
])("a damaged one is refused: %#", (text, cause) => expect(() => parseResult(Buffer.from(text))).toThrow(cause));

test("kpa report writes the page or a workbook, and --publish is for the page alone", () => {
  const report = (...flags: string[]) =>
    spawnSync(process.execPath, [MAIN, "report", "-", ...flags], { input: JSON_TEXT });
  expect(String(report("--publish", "--keep-names").stdout) === formatHtml(sampleResult(), { publish: true })).toBe(
    true,
  );
  expect(report("--format", "xlsx").stdout.equals(formatWorkbook(sampleResult()))).toBe(true);
  expect(report("--format", "csv", "--publish").status).toBe(2);
});

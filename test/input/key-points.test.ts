import { expect, test } from "vitest";
import { parseKeyPoints } from "../../src/input/index.js";
import { formatCsv, formatJson, formatJsonLines } from "../../src/report/index.js";
import { sampleResult } from "../report/sample.js";

const parse = (content: string, fileName?: string) => parseKeyPoints(Buffer.from(content), { fileName }).keyPoints;

test("plain text has a key point a line", () => {
  expect(parse("Rent, and bills\n\n More parks \n", "a.txt")).toEqual([
    { text: "Rent, and bills" },
    { text: "More parks" },
  ]);
});

test("a table gives ids, topics, stances and parents", () => {
  expect(parse("key_point_id,Key Point,topic,stance,parent\n01,Cost,Uniforms,-1,\n02,Shoes,,,01\n", "a.csv")).toEqual([
    { id: "01", text: "Cost", topic: "Uniforms", stance: "con" },
    { id: "02", text: "Shoes", parent: "01" },
  ]);
});

test.each([
  ["a.json", formatJson],
  ["a.jsonl", formatJsonLines],
  ["a.csv", formatCsv],
])("an earlier result in %s keeps its ids and nesting", (name, format) => {
  const topic = "What should change?";
  expect(parse(format(sampleResult()), name).sort((a, b) => a.id!.localeCompare(b.id!))).toMatchObject([
    { id: "kp1", text: "Fix the traffic", topic },
    { id: "kp2", text: "Lower the rent", topic },
    { id: "kp3", text: "Time the lights", topic, parent: "kp1" },
  ]);
});

test.each([
  ["id,label\n1,Cost\n", "a.csv", 'no column "key_point"'],
  ["key_point\n", "a.csv", "no key points"],
  ['{"format":"kpa-result","topics":[{"keyPoints":[{}]}]}', "a.json", "topics.0.keyPoints.0.text"],
])("%j is refused", (content, name, cause) => {
  expect(() => parse(content, name)).toThrow(cause);
});

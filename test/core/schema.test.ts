import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { resultJsonSchema, resultSchema } from "../../src/core/schema.js";
import { sampleResult } from "../report/sample.js";

const published = JSON.parse(readFileSync(new URL("../../schema/result.json", import.meta.url), "utf8"));
const validate = new Ajv2020().compile(published);
const verdicts = (value: unknown) => [validate(value), resultSchema.safeParse(value).success];

test("schema/result.json is current (npx tsx scripts/schema.ts rewrites it)", () => {
  expect(published).toEqual(resultJsonSchema());
});

test("a result is valid, with added fields too", () => {
  const result = sampleResult();
  expect(verdicts(result)).toEqual([true, true]);
  Object.assign(result.topics[0]!.keyPoints[0]!, { edited: true });
  expect(verdicts({ ...result, extra: 1 })).toEqual([true, true]);
});

test("a wrong value is not", () => {
  const result = sampleResult();
  result.topics[0]!.keyPoints[0]!.share = 2;
  expect(verdicts(result)).toEqual([false, false]);
});

// A pattern such as /\s+$/ starts again at every space, so a long run of them takes quadratic time.
import { readdirSync, readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { analyse } from "scslre";
import { expect, test, vi } from "vitest";
import { parseAst } from "vitest/node";

const ROOT = new URL("../../src/", import.meta.url);
const FILES = readdirSync(ROOT, { recursive: true, encoding: "utf8" }).filter((name) => /(?<!\.d)\.tsx?$/.test(name));

interface Pattern {
  source: string;
  flags: string;
}

/** A sticky pattern is tried in one place only. The checker reads "v" patterns as "u". */
function isSlow({ source, flags }: Pattern): boolean {
  const reportTypes = { Move: !flags.includes("y") };
  return (
    analyse({ source, flags: flags.replace("v", "u").replace("d", "") }, { maxReports: 1, reportTypes }).reports
      .length > 0
  );
}

function literals(node: unknown): Pattern[] {
  if (typeof node !== "object" || node === null) return [];
  const { regex } = node as { regex?: { pattern: string; flags: string } };
  return regex?.pattern ? [{ source: regex.pattern, flags: regex.flags }] : Object.values(node).flatMap(literals);
}

test("the check tells a slow pattern from a quick one", () => {
  expect([/\s+$/, /^(?:a+)+$/, /(?<!\s)\s+$/, /\s+/].map(isSlow)).toEqual([true, true, false, false]);
});

test("no pattern that is written in the source is worse than linear", () => {
  const slow = FILES.flatMap((name) => {
    const { code } = transformSync(readFileSync(new URL(name, ROOT), "utf8"), {
      loader: name.endsWith("x") ? "tsx" : "ts",
    });
    return literals(parseAst(code))
      .filter(isSlow)
      .map(({ source }) => `${name}: /${source}/`);
  });
  expect(slow).toEqual([]);
}, 120_000);

test("nor is one that the readers of files and of text, or the publisher, put together as they load", async () => {
  const built: Pattern[] = [];
  const recording = new Proxy(RegExp, {
    construct(target, [source, flags]) {
      const pattern = new target(source, flags);
      if (/src[\\/](?:text|input|report)[\\/]/.test(new Error().stack?.split("\n")[2] ?? "")) built.push(pattern);
      return pattern;
    },
  });
  vi.stubGlobal("RegExp", recording);
  for (const name of FILES.filter((file) => /^(?:text|input|report[\\/]publish)[\\/]/.test(file)))
    await import(new URL(name, ROOT).href);
  vi.unstubAllGlobals();
  expect(built.map(({ source }) => source)).toContainEqual(expect.stringContaining("distribution channel"));
  expect(built.filter(isSlow).map(({ source }) => source)).toEqual([]);
}, 120_000);

// Runs the built command, so `npm run build` comes first.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, test } from "vitest";
import { VERSION } from "../../../src/core/version.js";
import { resultSchema } from "../../../src/report/index.js";

const built = (path: string) => new URL(`../../../dist/apps/cli/${path}`, import.meta.url);
const MAIN = fileURLToPath(built("main.js"));
const cwd = mkdtempSync(join(tmpdir(), "kpa-cli-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const kpa = (args: string[], input = "") =>
  spawnSync(process.execPath, [MAIN, ...args], { cwd, input, encoding: "utf8" });

// Model-written answers.
writeFileSync(
  join(cwd, "survey.csv"),
  `id,text,district
01,The rent is too high.,north
02,Rent is far too high here.,south
03,N/A,north
04,We need more buses.,south
05,The city needs more buses.,north
`,
);
writeFileSync(join(cwd, "points.txt"), "The rent is too high\nWe need more buses\nPlant more trees\n");
mkdirSync(join(cwd, "letters"));
writeFileSync(join(cwd, "book.xlsx"), "PK\x03\x04");
writeFileSync(join(cwd, "open.csv"), 'id,text\n1,Fine\n2,"Never closed\n3,Next\n');
writeFileSync(join(cwd, "report.pdf"), "%PDF-1.7");
writeFileSync(join(cwd, "empty.csv"), "");
writeFileSync(join(cwd, "deep.json"), "[".repeat(100));

test("--version and --help", () => {
  expect(kpa(["--version"])).toMatchObject({ status: 0, stdout: `${VERSION}\n` });
  expect(kpa(["analyze", "--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("--text-column") });
});

test("inspect reads standard input, and fails where a run would", () => {
  expect(kpa(["inspect"], "id;text\n1;More buses please\n").stdout).toMatch(/semicolon.*1 to count/s);
  expect(kpa(["inspect", "survey.csv", "--text-column", "txet"])).toMatchObject({ status: 1 });
});

test("models lists the presets", () => {
  const names = kpa(["models"]).stdout.match(/^\w+(?= \()/gm);
  expect(names?.sort()).toEqual(["accurate", "fast", "multilingual", "standard"]);
});

test.each([
  [2, "analyse survey.csv", "Did you mean analyze"],
  [2, "analyze survey.csv -k 0", "whole number"],
  [2, "analyze survey.csv --format pdf", "choices"],
  [2, "analyze survey.csv --topic a --topic-column b", "cannot be used with"],
  [2, "analyze survey.csv -o out.docx", "No format"],
  [2, "analyze survey.csv -o ./survey.csv", "is an input"],
  [2, "match survey.csv", "--key-points"],
  [2, "match survey.csv --key-points points.txt -o points.txt", "is an input"],
  [2, "match --key-points -", "both"],
  [2, "models download huge", "standard"],
  [1, "analyze missing.csv", "missing.csv: There is no such file"],
  [1, "analyze letters", "folder"],
  [1, "analyze", "Standard input: The input is empty"],
  [1, "analyze book.xlsx -o never.json", "workbook"],
  [1, "analyze open.csv -o never.json", "line 3"],
  [1, "analyze report.pdf -o never.json", "PDF"],
  [1, "analyze empty.csv -o never.json", "empty"],
  [1, "analyze deep.json -o never.json", "limit of 64"],
  [1, "analyze survey.csv -o nowhere/out.json", "folder does not exist"],
  [1, "analyze survey.csv --text-column txet", 'Did you mean "text"'],
  [1, "analyze \x1B[2J.csv", "␛[2J.csv"],
])("exit %i and one line for %j", (code, args, cause) => {
  const before = readdirSync(cwd);
  const { status, stdout, stderr } = kpa(args.split(" "));
  expect({ status, stdout }).toEqual({ status: code, stdout: "" });
  expect(stderr).toMatch(/^error: \P{Cc}+\n$/u);
  expect(stderr).toContain(cause);
  expect(readdirSync(cwd)).toEqual(before);
});

test("Ctrl-C while writing leaves no file", () => {
  const script = `
    import { writeAtomically } from ${JSON.stringify(built("output-file.js"))};
    await writeAtomically("cut.json", (function* () {
      yield "half";
      process.kill(process.pid, "SIGINT");
      for (let piece = 0; piece < 100000; piece++) yield "more";
    })());`;
  const before = readdirSync(cwd);
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd }).signal).toBe("SIGINT");
  expect(readdirSync(cwd)).toEqual(before);
});

test("with no model and no network, the error names the model and how to supply a folder", () => {
  const home = join(cwd, "no-models");
  const env = { ...process.env, HF_HOME: home, HF_HUB_CACHE: home, HF_HUB_OFFLINE: "1" };
  const args = [MAIN, "analyze", "survey.csv", "--model", "fast"];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: "utf8" });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: .*all-MiniLM-L6-v2.*folder/m);
});

test.each(["json", "jsonl", "csv"])("ids stay text in %s, and a repeated one loses no row", (format) => {
  const input = "id,text\n007,The rent is too high\nA-1,We need more buses\n007,Plant more trees\n";
  const run = kpa(["match", "--key-points", "points.txt", "--model", "fast", "--format", format], input);
  expect(run.stderr).toMatch(/warning: .*"007"/);
  const ids = run.stdout.matchAll(format === "csv" ? /^,([^,]+),/gm : /"id": ?"([0A][^"]+)"/g);
  expect([...ids].map(([, id]) => id).sort()).toEqual(["007", format === "csv" ? "007" : "007#2", "A-1"]);
});

describe("with the standard models", { timeout: 600_000 }, () => {
  test("analyze writes a result that match can count against", () => {
    const run = kpa(["analyze", "survey.csv", "-k", "2", "--keep-column", "District", "-o", "result.json"]);
    expect(run).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining('Analysing column "text"') });
    const [topic] = resultSchema.parse(JSON.parse(readFileSync(join(cwd, "result.json"), "utf8"))).topics;
    expect(topic?.keyPoints.map(({ count }) => count)).toEqual([2, 2]);
    expect(topic?.responses[0]).toMatchObject({ id: "01", row: 2, fields: { district: "north" } });
    expect(topic?.skipped).toMatchObject([{ id: "03", reason: "non-answer" }]);

    expect(kpa(["match", "survey.csv", "--key-points", "result.json", "-o", "again.csv"]).status).toBe(0);
    const csv = readFileSync(join(cwd, "again.csv"), "utf8");
    expect(csv).toMatch(/^\uFEFFtopic,id,/);
    expect(csv.match(/,matched,/g)).toHaveLength(4);
  });

  test("match reads standard input and prints a plain table", () => {
    const { status, stdout } = kpa(["match", "--key-points", "points.txt"], "The rent is too high, sadly.\nn/a\n");
    expect(status).toBe(0);
    expect(stdout).toMatch(/1 +100\.0% +█+ +The rent is too high\n/);
    expect(stdout).toMatch(/0 +0\.0% +Plant more trees\n/);
    expect(stdout).not.toContain("\x1B");
  });

  test("a reader that leaves early is no failure", async () => {
    const child = spawn(process.execPath, [MAIN, "analyze", "survey.csv", "--format", "jsonl"], { cwd });
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect(status).toBe(0);
    expect(stderr.join("")).not.toMatch(/error|EPIPE/i);
  });
});

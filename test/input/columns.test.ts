import { expect, test } from "vitest";
import { parseStance } from "../../src/input/stance.js";
import { read, texts } from "./read.js";

const FORM = [
  "Timestamp\tYour name\tHow satisfied are you?\tWhat do you like?\tWhat would you change?",
  ...["parks", "buses", "schools", "shops", "trees", "pools"].map(
    (thing, i) =>
      `1/1/2024 10:00:0${i}\tAnn van der ${thing}\tNot at all satisfied\tI like the ${thing}\tWe need more ${thing}`,
  ),
].join("\n");

const DEBATE = `arg_id,argument,topic,stance
a1,Uniforms reduce bullying,We should keep school uniforms,1
a2,Uniforms cost too much,We should keep school uniforms,-1
,,,
a3,It depends on the school,We should keep school uniforms,unsure
`;

test("each open question is a topic; names, dates and ratings are not", () => {
  const { responses, notes } = read(FORM, "a.tsv");
  expect([...new Set(responses.map(({ topic }) => topic))]).toEqual(["What do you like?", "What would you change?"]);
  expect(responses).toHaveLength(12);
  expect(notes[0]).toBe('Analysing 2 columns: "What do you like?", "What would you change?".');
});

test("a given topic replaces one question, and prefixes several", () => {
  const one = read(FORM, "a.tsv", { topic: "Town", textColumns: ["What do you like?"] });
  expect(one.responses[0]?.topic).toBe("Town");
  expect(read(FORM, "a.tsv", { topic: "Town" }).responses[0]?.topic).toBe("Town: What do you like?");
});

test("text without spaces is free text", () => {
  expect(texts("編號,地區,意見\n1,北,房租太高了請改善\n2,南,公車班次實在太少\n", "a.csv")[0]).toBe("房租太高了請改善");
});

test("a table without free text lists its columns", () => {
  expect(() => read("age,score\n31,4\n", "a.csv")).toThrow('--text-column: "age", "score"');
});

test("names are found despite case and spaces, and a missing one gets a suggestion", () => {
  expect(texts(DEBATE, "a.csv", { textColumns: [" ARGUMENT "] })[0]).toBe("Uniforms reduce bullying");
  expect(() => read(DEBATE, "a.csv", { textColumns: ["argumnet"] })).toThrow(
    'There is no column "argumnet". Did you mean "argument"? The columns are "arg_id", "argument", "topic", "stance".',
  );
});

test("repeated header names stay apart", () => {
  const { responses } = read("Comments,Comments\nWe need more parks,The bus is late\n", "a.csv");
  expect(responses.map(({ topic }) => topic)).toEqual(["Comments", "Comments (2)"]);
});

test("id, topic and stance are taken unasked, and that is said", () => {
  const { responses, notes, warnings } = read(DEBATE, "a.csv");
  expect(responses.map(({ id, stance }) => [id, stance])).toEqual([
    ["a1", "pro"],
    ["a2", "con"],
    [undefined, null],
    ["a3", null],
  ]);
  expect(new Set(responses.map(({ topic }) => topic))).toEqual(new Set(["We should keep school uniforms"]));
  expect(notes[1]).toContain('ids from "arg_id", topics from "topic", stances from "stance"');
  expect(warnings).toEqual([expect.stringContaining('"unsure"')]);
});

test("autoColumns: false leaves them alone", () => {
  expect(read(DEBATE, "a.csv", { autoColumns: false }).responses[0]).toEqual({
    text: "Uniforms reduce bullying",
    row: 2,
    topic: null,
  });
});

test("columns that don't look the part are left alone", () => {
  const file = "author-id,topic,stance,text\n9,Rent,1,Rent is too high\n9,Buses,5,The bus is late\n";
  expect(read(file, "a.csv").responses[0]).toEqual({ text: "Rent is too high", row: 2, topic: null });
});

test.each(["1/-1", "Pro/CON", "Agree/Disagree", "yes/No", "FOR/ against ", "Yes./ｎｏ"])(
  "stances written %s",
  (pair) => {
    expect(pair.split("/").map(parseStance)).toEqual(["pro", "con"]);
  },
);

test("only kept columns become fields, whatever their names", () => {
  const file = "text,email,__proto__\nMore parks please,a@example.org,x\n";
  const [response] = read(file, "a.csv", { keepColumns: ["__proto__", "text"] }).responses;
  expect(Object.entries(response?.fields ?? {})).toEqual([
    ["__proto__", "x"],
    ["text", "More parks please"],
  ]);
});

test("statements that Polis moderators rejected are skipped unless asked for", () => {
  const file = "comment-id,moderated,comment-body\n0,-1,Buy my cheap pills\n1,0,We need more parks\n";
  const skips = (keepModerated: boolean) => read(file, "a.csv", { keepModerated }).responses.map(({ skip }) => skip);
  expect(skips(false)).toEqual(["rejected by moderators", undefined]);
  expect(skips(true)).toEqual([undefined, undefined]);
});

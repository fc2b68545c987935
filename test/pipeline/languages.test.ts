import { expect, test } from "vitest";
import { parseResponsesWithTable } from "../../src/input/responses.js";
import { fieldNames } from "../../src/input/roles.js";
import { languageWarning } from "../../src/pipeline/languages.js";
import { DISCOVERY_OPTIONS } from "../../src/pipeline/option-kinds.js";
import { prepareInput } from "../../src/pipeline/prepare.js";
import { isForeign } from "../../src/text/language.js";

const ENGLISH = [
  ...["Price", "Excellent service", "Café menu", "LA traffic", "Trees die", "Rapid transit", "corona virus", "OK"],
  ...["opaque error messages", "teh bussses r allways laet", "MORE BIKE LANES", "Visualisation", "tidyverse", "👍"],
];
const SPANISH = ["El alquiler es muy caro", "Faltan médicos en el barrio", "Queremos más parques para los niños"];
const GERMAN = ["Die Mieten sind zu hoch", "Der Bus kommt immer zu spät", "Mehr Radwege"];

const warning = (texts: string[], englishOnly = true) =>
  languageWarning(prepareInput(texts, { keepNonAnswers: true }, DISCOVERY_OPTIONS).topics, {
    englishOnly,
    name: "standard",
  });

function groups(csv: string, name = "language") {
  const { responses, table } = parseResponsesWithTable(Buffer.from(csv), { groupColumns: [name], fileName: "a.csv" });
  const { topics, by } = prepareInput(responses, { by: fieldNames(table, [name]) }, DISCOVERY_OPTIONS);
  return topics[0]!.responses.map(({ fields }) => fields[by[0]!]);
}

test("short and misspelt English gets no warning", () => {
  expect(ENGLISH.filter(isForeign)).toEqual([]);
  expect(warning(ENGLISH)).toBeNull();
  expect(warning([])).toBeNull();
});

test.each(["Les loyers sont trop chers", "Die Mieten sind zu hoch", "房租太贵", "Uber很方便", "Дорого"])(
  "%s is not English, even alone",
  (text) => expect(isForeign(text)).toBe(true),
);

test("the warning gives the share, the languages and the remedy, in any order of the rows", () => {
  const texts = [...ENGLISH, ...SPANISH, ...GERMAN];
  expect(warning(texts)).toMatch(/^About 30% .* \(German 15%, Spanish 15%\).* Use --model multilingual\./);
  expect(warning(texts.toReversed())).toBe(warning(texts));
  expect(warning(texts, false)).toBeNull();
  expect(warning([...Array(100).fill("Fix the roads"), SPANISH[0]])).toBeNull();
});

test("responses are grouped by detected language, and a short one goes with the survey's languages", () => {
  const texts = ["Fix the roads", "Price", "The rent is too high", ...SPANISH, "Muy caro"];
  expect(groups(`text\n${texts.join("\n")}`)).toEqual([...Array(3).fill("English"), ...Array(4).fill("Spanish")]);
  expect(groups("text\n我觉得这里的服务非常好，价格也不贵\n房租太贵")).toEqual(["Chinese", "Chinese"]);
});

test("the file's own column comes first, and any other missing column is an error", () => {
  expect(groups("text,Language\nFix the roads,cy\nMore parks,en")).toEqual(["cy", "en"]);
  expect(() => groups("text,Language\nFix the roads,cy", "region")).toThrow('no column "region"');
});

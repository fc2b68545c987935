import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { formatJson } from "../../src/report/json.js";
import { mask, passageOf } from "../../src/report/publish/mask.js";
import { findNames } from "../../src/report/publish/names.js";
import { publishReport } from "../../src/report/publish/publish.js";
import { saveProject } from "../support/projects.js";
import { scratchFolder, startServer } from "../support/server.js";
import { several, themedResult } from "./sample.js";

/** Like the real model, it knows a name only by its capital. Every word is in its vocabulary, except the rare ones. */
const tagger = vi.hoisted(() => {
  const PEOPLE = ["Priya", "Nair", "Bill", "Lamar", "Ji", "Ben", "White"];
  const PLACES = ["Zilker", "Park", "Dlouhá", "Bluebonnet", "Austin"];
  const rare = /^(?:priya|nair|lamar|ji|woo|[zZ]ilker|[dD]louhá|[bB]luebonnet)$/;
  return {
    tag: async (sentences) =>
      sentences.map((words) =>
        words.map((word) => ({ person: 0.95 * PEOPLE.includes(word), place: 0.95 * PLACES.includes(word), other: 0 })),
      ),
    rank: (word) => (rare.test(word) ? Infinity : /^[A-Z]/.test(word) && !PEOPLE.includes(word) ? 9000 : 1000),
    close: async () => {},
  };
});
vi.mock("../../src/models/entities.js", () => ({ loadEntityTagger: async () => tagger }));

const masked = async (text: string, others: string[] = []) =>
  mask(passageOf(text), await findNames([passageOf(text)], [text, ...others], tagger));

test.each([
  ["Priya Nair's advice helped.", "[name]'s advice helped."],
  ["I spoke to priya nair", "I spoke to [name]"],
  ["THANK YOU PRIYA", "THANK YOU [name]"],
  ["thanks to bill", "thanks to [name]"],
  ["We met Park Ji-woo there", "We met [name] there"],
  ["Write to me at Dlouhá 33. Or at 6804 Bluebonnet.", "Write to me at [address]. Or at [address]."],
  ["我叫Priya，住在附近", "我叫[name]，住在附近"],
])("%j is masked", async (text, expected) => expect(await masked(text)).toBe(expected));

test.each([
  "The water bill is too high.",
  "Zilker Park and Ben White Blvd need work",
  "I was in Zilker 20 years ago, and left for Austin 2016",
])("%j is kept", async (text) => expect(await masked(text)).toBe(text));

test("the other responses tell a street from a person, and an ordinary word from a name", async () => {
  const streets = ["Traffic on Lamar is bad", "Repave Lamar Blvd", "I live off Lamar"];
  const people = ["Lamar was kind", "Thank you Lamar", "I rely on Lamar"];
  const bills = ["My bill is high", "The bill came late", "Lower the bill"];
  expect(await masked("Fix Lamar", streets)).toBe("Fix Lamar");
  expect(await masked("Mr Lamar was rude", streets)).toBe("Mr [name] was rude");
  expect(await masked("Ask Lamar", people)).toBe("Ask [name]");
  expect(await masked("my water bill doubled", bills)).toBe("my water bill doubled");
});

/** The first text is also a key point, quoted from its response. */
function surveyOf(...texts: string[]) {
  const result = themedResult([
    ...texts.map((text, at) => ({ text, codes: at < 3 ? ["101", "kp1"] : ["kp3"] })),
    ...several(3, { text: texts[0], codes: ["101", "kp1", "kp3"] }),
  ]);
  Object.assign(result.topics[0].keyPoints[0], {
    text: texts[0],
    source: { responseId: "r0", start: 0, end: texts[0].length },
  });
  return result;
}

test("names are masked in quotes, key points and labels, and listed apart from the page", async () => {
  const result = surveyOf("Priya Nair was rude to us", "I am at 14 Elm Street, on 555 0100");
  result.topics[0].themes[1].label = "Nurse Priya";
  const { html, masked, warnings } = await publishReport(result);
  expect(html).not.toMatch(/Priya|Nair|Elm Street|555 0100/);
  expect(html).toContain('"text":"[name] was rude to us"');
  expect(masked.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    "name: Priya",
    "name: Priya Nair",
    "address: 14 Elm Street",
    "phone: 555 0100",
  ]);
  expect(warnings).toEqual([]);
});

test("it says in which languages names can't be masked, to the publisher and on the page", async () => {
  const { html, warnings } = await publishReport(
    surveyOf("王小明医生的态度非常不好，我们等了三个小时", "Frau Schneider hat uns überhaupt nicht zugehört"),
  );
  expect(warnings).toEqual([expect.stringContaining("those in Chinese or German text may still show")]);
  expect(html).toContain("those in Chinese or German text may still show");
});

describe("kpa report --publish", () => {
  function publish(texts: string[], flags: string[] = [], env = {}) {
    const [input, output] = ["result.json", "public.html"].map((name) => join(scratchFolder(), name));
    writeFileSync(input, formatJson(surveyOf(...texts)));
    const { status, stderr } = spawnSync(
      process.execPath,
      ["dist/apps/cli/main.js", "report", input, "--publish", "-o", output, ...flags],
      { encoding: "utf8", env: { ...process.env, ...env } },
    );
    return { status, stderr, html: existsSync(output) ? readFileSync(output, "utf8") : null };
  }

  test("writes nothing without the model, unless names may show", () => {
    const offline = { HF_HOME: scratchFolder(), HF_HUB_OFFLINE: "1" };
    const texts = ["Priya Nair was rude, call 555 0100"];
    expect(publish(texts, [], offline)).toEqual({
      ...{ status: 1, html: null },
      stderr: expect.stringMatching(/^error: Can't get the model that finds names.*--keep-names/),
    });
    expect(publish(texts, ["--keep-names"], offline)).toEqual({
      status: 0,
      html: expect.stringContaining("Priya Nair was rude, call [phone]"),
      stderr: expect.stringContaining('Phone numbers masked (1): "555 0100"\nNames were not looked for'),
    });
  });

  test.runIf(process.env.KPA_TEST_PRESETS === "all")("masks people and keeps places, with the real model", () => {
    const { stderr, html } = publish([
      "Nurse Folasade Adeyemi never came back.",
      "i talked to sofia petrova about it twice",
      "TELL JENNIFER SHE DID A GREAT JOB",
      "Fix Mopac and add bins in Zilker Park.",
      "Write to me at Dlouhá 33.",
    ]);
    expect(stderr).toContain('Names masked (3): "Folasade Adeyemi", "JENNIFER", "sofia petrova"');
    expect(html).not.toMatch(/Folasade|petrova|JENNIFER|Dlouhá/);
    expect(html).toContain("Fix Mopac and add bins in Zilker Park.");
  });
});

test.runIf(process.env.KPA_TEST_PRESETS === "all")("the app's export masks names too, and lists them", async () => {
  const folder = scratchFolder();
  const id = saveProject(folder, surveyOf("Nurse Folasade Adeyemi never came back."));
  const { send } = await startServer(folder);
  const exported = async (file: string) => (await send("GET", `/${id}/exports/${file}`)).text();
  expect((await exported("public-report.html")).match(/Nurse (?:Folasade|\[name\])/)?.[0]).toBe("Nurse [name]");
  expect(await exported("masked.csv")).toBe("kind,text\nname,Folasade Adeyemi\n");
});

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { matchedIds } from "../../../src/research/datasets/argkp.js";
import { readDebate } from "../../../src/research/datasets/debate.js";

const root = mkdtempSync(join(tmpdir(), "kpa-debate-"));
afterAll(() => rmSync(root, { recursive: true }));

// Model-written. Each character is written as one byte, so \x92 is Windows-1252's apostrophe and \x80 its euro.
const FILES = {
  "labels/zoos.txt":
    "p-rescue\r\nZoos save species\r\n\r\np-Other\r\nOther\r\nc-cages\r\nCages are cruel\r\nc-cost\r\nZoos cost too much\r\n",
  "zoos/A1.rsn":
    "A long post.\r\n\r\nLabel##p-rescue\r\nLine##They\x92d die out otherwise.\r\nLine##Pandas came back.\r\nLabel##p-other\r\nLine##I like them.\r\n",
  "zoos/B1.rsn":
    "Another post.\nLabel##c-cages\nLine##\x8020 to see a caged caf\xe9 parrot\nLabel##c-cost\nLine##\x8020 to see a caged caf\xe9 parrot\n",
  "zoos/notes.md": "Line##Not a post.",
};

function write(changes: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(root, "set-"));
  for (const [name, content] of Object.entries({ ...FILES, ...changes })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, "latin1");
  }
  return folder;
}

test("spans become texts and reasons references, without other", async () => {
  const [topic] = await readDebate(write());
  expect(topic!.references).toEqual([
    { id: "zoos/p-rescue", text: "Zoos save species", stance: "pro" },
    { id: "zoos/c-cages", text: "Cages are cruel", stance: "con" },
    { id: "zoos/c-cost", text: "Zoos cost too much", stance: "con" },
  ]);
  expect(topic!.texts.map((text) => [text.id, text.text, text.stance, matchedIds(text), text.labels.size])).toEqual([
    ["zoos/A1.rsn:4", "They’d die out otherwise.", "pro", ["zoos/p-rescue"], 3],
    ["zoos/A1.rsn:5", "Pandas came back.", "pro", ["zoos/p-rescue"], 3],
    ["zoos/B1.rsn:3", "€20 to see a caged café parrot", "con", ["zoos/c-cages", "zoos/c-cost"], 3],
  ]);
});

test.each([
  [{ "zoos/C.rsn": "Post\nLabel##p-fun\nLine##Fun" }, /C\.rsn: Line 2 has the reason "p-fun"/],
  [{ "zoos/C.rsn": "Post\nLine##Fun" }, /Line 2 has a span before any reason/],
  [{ "labels/zoos.txt": "p-rescue\n" }, /zoos\.txt: Line 1 must be a code/],
  [{ "labels/parks.txt": "p-shade\nShade\n" }, /parks has no \.rsn files/],
])("damage is named: %j", async (changes, message) => {
  await expect(readDebate(write(changes))).rejects.toThrow(message);
});

test("a missing set says where to get it", async () => {
  await expect(readDebate(join(root, "none"))).rejects.toThrow(/Hasan and Ng/);
});

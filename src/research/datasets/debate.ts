// The Debate set (Hasan and Ng 2014): forum posts in which spans are labelled with the reason that they give. Each span
// is a text and each reason a reference. As in Khosravani's thesis, the reason "other" and its spans are left out.

import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import iconv from "iconv-lite";
import { KpaError } from "../../core/errors.js";
import { quote } from "../../core/validate.js";
import { readSource } from "../../input/source.js";
import type { LabelledText, LabelledTopic, Reference } from "./argkp.js";
import { badRow } from "./files.js";

const isOther = (code: string): boolean => /^[pc]-other$/i.test(code);

/** `folder` holds `labels/<topic>.txt` and `<topic>/*.rsn`. A topic is named as its folder is. */
export async function readDebate(folder: string): Promise<LabelledTopic[]> {
  const names = await filesIn(join(folder, "labels"), ".txt");
  return Promise.all(names.map((name) => readTopic(folder, name.slice(0, -".txt".length))));
}

async function readTopic(folder: string, topic: string): Promise<LabelledTopic> {
  const references = await readReasons(join(folder, "labels", `${topic}.txt`));
  const texts = new Map<string, LabelledText>();
  for (const name of await filesIn(join(folder, topic), ".rsn")) {
    const path = join(folder, topic, name);
    let reason: Reference | "other" | undefined;
    for (const row of await readLines(path)) {
      const [, kind, value = ""] = /^(Label|Line)##\s*(?!\s)(.*)$/s.exec(row.text) ?? [];
      if (kind === "Label") {
        reason = isOther(value) ? "other" : references.find(({ id }) => id.toLowerCase() === value.toLowerCase());
        if (!reason) throw badRow(path, row, `has the reason ${quote(value)}. Add it to labels/${topic}.txt.`);
      }
      if (kind !== "Line" || value === "" || reason === "other") continue;
      if (!reason) throw badRow(path, row, "has a span before any reason. Put a Label## line above it.");
      // A span that is listed under two reasons is one text with two matches.
      const key = `${name} ${value}`;
      const id = `${topic}/${name}:${row.line}`;
      const labels = new Map(references.map(({ id }) => [id, false]));
      if (!texts.has(key)) texts.set(key, { id, text: value, stance: reason.stance, labels });
      texts.get(key)!.labels.set(reason.id, true);
    }
  }
  // The same code can stand for other reasons in another topic, and predictions need ids that are unique.
  const qualify = (id: string): string => `${topic}/${id}`;
  return {
    topic,
    split: "debate",
    references: references.map((reference) => ({ ...reference, id: qualify(reference.id) })),
    texts: [...texts.values()].map((text) => ({
      ...text,
      labels: new Map([...text.labels].map(([id, yes]) => [qualify(id), yes])),
    })),
  };
}

async function readReasons(path: string): Promise<Reference[]> {
  const lines = await readLines(path);
  return lines.flatMap((row, index): Reference[] => {
    if (index % 2 === 1 || isOther(row.text)) return [];
    const wording = lines[index + 1];
    if (!/^[pc]-/.test(row.text) || !wording) {
      throw badRow(path, row, "must be a code that starts with p- or c-, with its wording on the next line.");
    }
    return [{ id: row.text, text: wording.text, stance: row.text.startsWith("p") ? "pro" : "con" }];
  });
}

/** Those that aren't blank. */
function readLines(path: string): Promise<{ line: number; text: string }[]> {
  return readSource(path, (bytes) =>
    iconv
      .decode(Buffer.from(bytes), "windows-1252")
      .split(/\r\n|\r|\n/)
      .map((text, index) => ({ line: index + 1, text: text.trim() }))
      .filter(({ text }) => text !== ""),
  );
}

async function filesIn(folder: string, extension: string): Promise<string[]> {
  const all = existsSync(join(folder, "/")) ? await readdir(folder) : [];
  const names = all.filter((name) => name.endsWith(extension) && !name.startsWith("."));
  if (names.length > 0) return names.sort();
  throw new KpaError(
    `${folder} has no ${extension} files. Get the Debate set from its authors, Hasan and Ng, and give the folder that holds "labels".`,
  );
}

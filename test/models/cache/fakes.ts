import { mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Encoder } from "../../../src/models/encoder.js";
import type { LoadedModel } from "../../../src/models/model.js";

export const newFolder = (): string => mkdtempSync(join(process.env.KPA_CACHE_DIR!, "own-"));

export const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(sqlite|kpa1)$/.test(name))
    .map((name) => join(folder, name));

export const textsFrom = (first: number, count: number): string[] =>
  Array.from({ length: count }, (_, i) => `Mend the potholes on road ${first + i}`);

export const vectorOf = (text: string): Float32Array =>
  Float32Array.of(text.length / 7, Number(/\d+/.exec(text)?.[0] ?? 0), text.charCodeAt(0));

export const loaded = (revision = "one"): LoadedModel => ({
  record: { role: "encoder", id: "fake/model", revision },
  runtime: { backend: "native", precision: "int8" },
  close: async () => {},
});

export function fakeEncoder(revision?: string): Encoder & LoadedModel & { asked: string[] } {
  const asked: string[] = [];
  return {
    ...loaded(revision),
    asked,
    async embed(texts, monitor) {
      asked.push(...texts);
      for (const done of [0, texts.length >> 1, texts.length]) {
        monitor?.onProgress?.({ stage: "embed", label: "Reading", done, total: texts.length });
        await new Promise(setImmediate);
      }
      return texts.map(vectorOf);
    },
  };
}

import { parseResponses, type ReadOptions } from "../../src/input/index.js";

export const read = (content: string | Uint8Array, fileName?: string, options: ReadOptions = {}) =>
  parseResponses(typeof content === "string" ? Buffer.from(content) : content, { fileName, ...options });

export const texts = (...args: Parameters<typeof read>) => read(...args).responses.map(({ text }) => text);

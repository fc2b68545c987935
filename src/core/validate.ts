// Checks on what a caller passes to the library, since plain JavaScript has no compiler to make them.

import { z } from "zod";
import { KpaError } from "./errors.js";

export const optionalText = z.string("a string").nullish();
export const optionalId = z.union([z.string(), z.number()], "a string or a number").nullish();
export const optionalStance = z.enum(["pro", "con"], '"pro", "con" or null').nullish();

/** A caller's value as part of a message. */
export function describe(value: unknown): string {
  if (value instanceof Promise) return "a promise, which needs an await";
  if (typeof value === "string") return quote(value);
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

/** A user's text as part of a one-line message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 59)}…` : text);
}

/** A few of the texts, and how many more there are. */
export function quoteSome(texts: readonly string[]): string {
  const shown = texts.slice(0, 3).map(quote).join(", ");
  return texts.length > 3 ? `${shown} and ${texts.length - 3} more` : shown;
}

/** Checks a list in which a plain string, or null, stands for `{ text }`. The schema's messages say what is expected. */
export function parseList<T>(name: string, list: unknown, schema: z.ZodType<T>): T[] {
  return Array.from(parseEach(name, list, schema));
}

/** As `parseList`, an item at a time, so that a long list is not held twice. */
export function* parseEach<T>(name: string, list: unknown, schema: z.ZodType<T>): Generator<T> {
  if (!Array.isArray(list)) throw new KpaError(`${name} must be an array, but is ${describe(list)}.`);
  for (const [index, item] of list.entries()) {
    const input: unknown = typeof item === "string" || item === null ? { text: item } : item;
    const parsed = schema.safeParse(input);
    if (!parsed.success) {
      // Asking for the input slows zod down, so it is asked only after a failure.
      const issue = schema.safeParse(input, { reportInput: true }).error!.issues[0]!;
      const place = [`${name}[${index}]`, ...issue.path].join(".");
      throw new KpaError(`${place} must be ${issue.message}, but is ${describe(issue.input)}.`);
    }
    yield parsed.data;
  }
}

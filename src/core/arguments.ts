// Checks on the options that a caller passes to the library, made once, where the call comes in.

import { closest, distance } from "fastest-levenshtein";
import { UsageError } from "./errors.js";
import { describe, quote } from "./validate.js";

/** What a value must be, in words and as a test. */
export type Kind = readonly [expected: string, accepts: (value: unknown) => boolean];

/** A kind for every option, so that the compiler notices one that has no check. */
export type Kinds<Options> = Record<keyof Options, Kind>;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const TEXT: Kind = ["a string", (value) => typeof value === "string"];
export const FLAG: Kind = ["true or false", (value) => typeof value === "boolean"];
export const FUNCTION: Kind = ["a function", (value) => typeof value === "function"];
export const LIST: Kind = ["an array", Array.isArray];
export const NAMES: Kind = ["an array of strings", (value) => Array.isArray(value) && value.every(TEXT[1])];

export const whole = (least: number): Kind => [
  `a whole number of ${least} or more`,
  (value) => Number.isSafeInteger(value) && (value as number) >= least,
];

export const oneOf = (...names: readonly string[]): Kind => [
  `${names.length > 1 ? "one of " : ""}${names.map(quote).join(", ")}`,
  (value) => names.includes(value as string),
];

export function checkArgument(name: string, value: unknown, [expected, accepts]: Kind): void {
  if (!accepts(value)) throw new UsageError(`${name} must be ${expected}, not ${describe(value)}.`);
}

/**
 * Throws for a bad value. An unknown name only gets a warning, since programs pass one object to several calls. It
 * is left out of the options that are returned, as is any that is null or undefined.
 */
export function checkOptions<Options extends object>(
  options: Options,
  kinds: Record<string, Kind>,
): { options: Options; warnings: string[] } {
  checkArgument("The options", options, ["an object", isObject]);
  const given: Record<string, unknown> = {};
  const warnings: string[] = [];
  for (const name in options) {
    const value = options[name];
    if (value === undefined || value === null) continue;
    if (Object.hasOwn(kinds, name)) {
      checkArgument(name, value, kinds[name]!);
      given[name] = value;
    } else warnings.push(`The option ${quote(name)} is not known here, and is ignored.${suggest(name, kinds)}`);
  }
  return { options: given as Options, warnings };
}

function suggest(name: string, kinds: Record<string, Kind>): string {
  const nearest = closest(name, Object.keys(kinds));
  return nearest && distance(name, nearest) <= Math.ceil(name.length / 3) ? ` Did you mean ${nearest}?` : "";
}

// Sorts responses into groups by the value of a field.

import { compare, groupBy, memoize } from "../../core/collections.js";
import type { Response } from "../../core/result.js";
import { inNaturalOrder } from "./order.js";

export interface Group {
  /** The commonest spelling. */
  value: string;
  otherSpellings: string[];
  members: Response[];
}

export const valueIn = ({ fields }: Response, field: string): string =>
  Object.hasOwn(fields, field) ? fields[field]!.trim() : "";

/** Values that differ only in case, spacing or the width of their letters name one group. */
export const groupKey = (value: string): string => value.normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();

/** In their natural order. */
export function groupResponses(responses: readonly Response[], field: string): Group[] {
  const keyOf = memoize(groupKey);
  const groups = groupBy(responses, (response) => keyOf(valueIn(response, field)));
  return inNaturalOrder([...groups], ([key]) => key).map(([, members]) => {
    const [value, ...otherSpellings] = [...groupBy(members, (response) => valueIn(response, field))]
      .sort(([a, m], [b, n]) => n.length - m.length || compare(a, b))
      .map(([spelling]) => spelling);
    return { value: value!, otherSpellings, members };
  });
}

const SHOWN_SPELLINGS = 5;

/** A sentence for each field in which spellings were put together. */
export function describeSpellings(responses: readonly Response[], by: readonly string[]): string[] {
  return by.flatMap((field) => {
    const joined = groupResponses(responses, field).flatMap(({ value, otherSpellings }) =>
      otherSpellings.map((other) => `${JSON.stringify(other)} is counted with ${JSON.stringify(value)}`),
    );
    if (joined.length === 0) return [];
    const more = joined.length > SHOWN_SPELLINGS ? `, and ${joined.length - SHOWN_SPELLINGS} more` : "";
    return `Values of ${JSON.stringify(field)} that differ only in case or spacing are one group: ${joined.slice(0, SHOWN_SPELLINGS).join(", ")}${more}.`;
  });
}

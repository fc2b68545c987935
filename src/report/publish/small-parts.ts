// A line that holds others can give away a small one: a net of 24 with themes of 20 and "withheld" leaves 4.
import { sum } from "../../core/collections.js";
import type { KeyPoint } from "../../core/result.js";
import { isRemainder, type RowWithMembers } from "../crosstab.js";
import { SMALLEST_COUNT } from "./guard.js";

const sizeOf = ({ members }: RowWithMembers): number => members.length;

/** The rows whose totals are withheld: the small ones, and those that a small count could be subtracted out of. */
export function rowsToWithhold(rows: readonly RowWithMembers[], keyPoints: readonly KeyPoint[]): Set<RowWithMembers> {
  const withheld = new Set(rows.filter((row) => sizeOf(row) < SMALLEST_COUNT));
  for (const [at, holder] of rows.entries()) {
    // A theme has responses of its own, so its key points can't be worked out from it.
    if (holder.kind === "theme" || isRemainder(holder)) continue;
    const end = rows.findIndex((row, place) => place > at && row.depth <= holder.depth);
    const held = rows.slice(at + 1, end < 0 ? undefined : end).filter(({ depth }) => depth === holder.depth + 1);
    const own = holder.kind === "keyPoint" ? [keyPoints.find(({ id }) => id === holder.id)!.count] : [];
    const parts = [...own, ...held.map(sizeOf)];
    const left = sizeOf(holder) - sum(parts.filter((size) => size >= SMALLEST_COUNT));
    if (left <= 0 || left >= SMALLEST_COUNT || parts.every((size) => size >= SMALLEST_COUNT)) continue;
    // A net's figure matters more than that of its smallest theme.
    const [smallest] = held
      .filter((row) => row.kind === "theme" && !withheld.has(row))
      .sort((a, b) => sizeOf(a) - sizeOf(b));
    withheld.add(smallest ?? holder);
  }
  return withheld;
}

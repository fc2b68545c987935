// The table of groups for the public: without the groups, sides and cells that would give away a count under five.
import { groupResponses } from "../../assign/groups/groups.js";
import { groupBy, sum } from "../../core/collections.js";
import type { Response, Stance, TopicResult } from "../../core/result.js";
import {
  type Crosstab,
  crosstab,
  isRemainder,
  MOST_GROUPS,
  type Row,
  type RowWithMembers,
  rowsOf,
} from "../crosstab.js";
import { admit, type Guard, guardOver, SMALLEST_COUNT } from "./guard.js";
import { rowsToWithhold } from "./small-parts.js";

/** A group or a side. */
interface Column {
  members: Set<Response>;
  has(response: Response): boolean;
}

const columnOf = (responses: readonly Response[]): Column => {
  const members = new Set(responses);
  return { members, has: (response) => members.has(response) };
};

export interface PublicTable {
  table: Crosstab;
  /** 0 for a side whose size is withheld. */
  sideSizes: Record<Stance, number>;
  hidesGroups: boolean;
}

/** `hidesLines` says that some themes or key points were taken out, which the remainders would then give away. */
export function publicTable(topic: TopicResult, hidesLines: boolean): PublicTable {
  const { responses } = topic;
  const rows = rowsOf(topic);
  const whole = crosstab(topic, rows);
  const groups = whole.banners.map(({ field }) =>
    groupResponses(responses, field).map(({ members }) => columnOf(members)),
  );
  const cells = new Map<Response, string>(responses.map((response) => [response, response.stance ?? ""]));
  for (const own of groups) {
    for (const [at, { members }] of own.entries()) for (const one of members) cells.set(one, `${cells.get(one)} ${at}`);
  }
  const cellOf = (response: Response): string => cells.get(response)!;

  const everyone = guardOver(responses, cellOf);
  const isSafe = ({ members, has }: Column): boolean => members.size >= SMALLEST_COUNT && admit([everyone], has);
  const largestFirst = (columns: Column[]): Column[] => columns.toSorted((a, b) => b.members.size - a.members.size);
  const sideOf = (side: Stance): Column => columnOf(responses.filter(({ stance }) => stance === side));
  const sides = { pro: sideOf("pro"), con: sideOf("con") };
  const shownSides = largestFirst([sides.pro, sides.con]).filter(isSafe);
  const shown = largestFirst(groups.flatMap((own) => largestFirst(own).slice(0, MOST_GROUPS))).filter(isSafe);

  const shownCells = cellsToShow(responses, rows, shown, shownSides, cellOf);
  const withheld = rowsToWithhold(rows, topic.keyPoints);
  const hidesCounts = hidesLines || [...withheld].some((row) => !isRemainder(row));
  const kept = whole.banners.flatMap((banner, place) => {
    const places = [...banner.groups.keys()].filter((at) => shown.includes(groups[place]![at]!));
    return places.length === 0 ? [] : [{ banner, place, places }];
  });
  const publicRow = ({ total, across, ...row }: Row, index: number): Row => ({
    ...row,
    total: withheld.has(rows[index]!) || (isRemainder(row) && hidesCounts) ? null : total,
    across: kept.map(({ banner, place, places }) => {
      const { cells: own, change } = across[place]!;
      const isShown = (at: number): boolean =>
        !withheld.has(rows[index]!) && shownCells[index]!.has(groups[place]![at]!);
      return {
        // A corrected p-value can be that of another cell, which may be withheld.
        cells: places.map((at) => (isShown(at) ? { ...own[at]!, p: undefined, unadjustedP: undefined } : null)),
        change:
          change && banner.waves!.every(isShown) ? { difference: change.difference, differs: change.differs } : null,
      };
    }),
  });
  const banners = kept.map(({ banner: { field, groups: own, waves }, places }) => {
    const [before = -1, after = -1] = waves?.map((at) => places.indexOf(at)) ?? [];
    const both: [number, number] | null = before < 0 || after < 0 ? null : [before, after];
    return { field, groups: places.map((at) => own[at]!), waves: both };
  });
  const sizeOf = (side: Column): number => (shownSides.includes(side) ? side.members.size : 0);
  return {
    table: { ...whole, banners, rows: whole.rows.map(publicRow) },
    sideSizes: { pro: sizeOf(sides.pro), con: sizeOf(sides.con) },
    hidesGroups: shown.length < groups.flat().length,
  };
}

/**
 * For each row, the groups in which its count is shown. A reader can subtract along the row, from the group's size,
 * from the rows that hold it, and, where no response is in two of them, from the rows beside it.
 */
function cellsToShow(
  responses: readonly Response[],
  rows: readonly RowWithMembers[],
  groups: readonly Column[],
  sides: readonly Column[],
  cellOf: (response: Response) => string,
): Set<Column>[] {
  const shown = new Map<RowWithMembers, Set<Column>>();
  const lines = rows.filter((row) => !isRemainder(row));
  const path: RowWithMembers[] = [];
  const holders = new Map<RowWithMembers, RowWithMembers[]>();
  for (const row of lines) {
    path.splice(row.depth);
    holders.set(row, [...path]);
    path.push(row);
  }
  const familyOf = (row: RowWithMembers): unknown => holders.get(row)!.at(-1) ?? row.kind === "keyPoint";
  const families = groupBy(lines, familyOf);
  const familyGuards = new Map<unknown, Guard<Response>[]>();

  function familyGuard(family: readonly RowWithMembers[], holder: RowWithMembers | undefined): Guard<Response>[] {
    const rowOf = new Map(family.flatMap(({ members }, at) => members.map((member) => [member, at] as const)));
    if (family.length < 2 || rowOf.size < sum(family.map(({ members }) => members.length))) return [];
    const guard = guardOver(holder?.members ?? responses, (response) => `${cellOf(response)} ${rowOf.get(response)}`);
    // Without all of their totals, a reader can't tell that the rows have no response in common.
    if (!family.every((_, at) => admit([guard], (response) => rowOf.get(response) === at))) return [];
    const known = holder ? [...shown.get(holder)!] : groups;
    return known.every(({ has }) => admit([guard], has)) ? [guard] : [() => null];
  }

  for (const row of lines) {
    const [own, above, family] = [columnOf(row.members), holders.get(row)!, familyOf(row)];
    const others = (all: readonly Response[]): Guard<Response> =>
      guardOver(
        all.filter((one) => !own.has(one)),
        cellOf,
      );
    const outside = others(responses);
    const guards = [guardOver(row.members, cellOf), outside, ...above.map(({ members }) => others(members))];
    if (!familyGuards.has(family)) familyGuards.set(family, familyGuard(families.get(family)!, above.at(-1)));
    const isSafe = (group: Column): boolean => {
      const count = row.members.filter(group.has).length;
      if (Math.min(count, group.members.size - count) < SMALLEST_COUNT) return false;
      const inFamily = familyGuards.get(family)!.map((guard) => guard((one) => own.has(one) && group.has(one)));
      if (inFamily.includes(null) || !admit(guards, group.has)) return false;
      for (const step of inFamily) step!();
      return true;
    };
    const canCompare = row.stance === null || sides.every(({ has }) => admit([outside], has));
    shown.set(row, new Set(canCompare ? groups.filter(isSafe) : []));
  }
  return rows.map((row) => shown.get(row) ?? new Set());
}

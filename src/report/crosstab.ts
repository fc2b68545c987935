// The table that analysts deliver: nets, themes and key points down the side, and the total and each group across.
// It is worked out from the responses, so it can be made from any result.
import { groupKey, groupResponses } from "../assign/groups/groups.js";
import { lastTwoWaves } from "../assign/groups/order.js";
import { type Base, type Comparison, compareGroups, isWeighted } from "../assign/groups/shares.js";
import { groupBy, indexBy } from "../core/collections.js";
import type { GroupShare, Response, Share, Stance, TopicResult } from "../core/result.js";
import { type Line, sections, wholeResponses } from "./lines.js";
import { shownText } from "./shown-text.js";
import { UNCODED_LABEL, UNMATCHED_LABEL } from "./summary.js";

/** The count is unweighted. The share is weighted if the table is. */
export interface Figure extends Share {
  count: number;
}

/** The p-values are absent where nothing was tested, and on a published page. */
export type Test = Pick<GroupShare, "differs"> & Partial<Pick<GroupShare, "p" | "unadjustedP">>;

/** The later wave's share less the earlier one's. */
export interface Change extends Test {
  difference: number;
}

/** One column of the user's file, whose groups are compared. */
export interface Banner {
  field: string;
  groups: (Base & { value: string })[];
  /** The places in `groups` of the last two waves, if the groups are points in time. */
  waves: [before: number, after: number] | null;
}

/** A figure is null where a published page withholds it. */
export interface Row {
  kind: Line["kind"] | "uncoded" | "unmatched";
  id: string;
  text: string;
  depth: number;
  stance: Stance | null;
  /** The heading of the section that starts at this row. */
  heading: string | null;
  total: Figure | null;
  /** For each banner. */
  across: { cells: ((Figure & Test) | null)[]; change: Change | null }[];
}

export interface Crosstab {
  weighted: boolean;
  total: Base;
  banners: Banner[];
  rows: Row[];
}

/** A column such as a postcode has too many values for a page, which shows the largest groups. */
export const MOST_GROUPS = 50;

export type RowWithMembers = Omit<Row, "total" | "across"> & { members: Response[] };

export const isRemainder = ({ kind }: Pick<Row, "kind">): boolean => kind === "uncoded" || kind === "unmatched";

/** A topic that was counted only against a codebook has no key points to speak of. */
export const listsKeyPoints = ({ themes, keyPoints }: TopicResult): boolean => keyPoints.length > 0 || !themes?.length;

/** The table's rows, each with all the responses that it holds. */
export function rowsOf(topic: TopicResult): RowWithMembers[] {
  const byId = indexBy(topic.responses, ({ id }) => id);
  const find = (ids: Iterable<string>): Response[] => Array.from(ids, (id) => byId.get(id)!);
  const remainder = (kind: Row["kind"], text: string, ids: string[]): RowWithMembers[] => [
    { kind, id: "", text, depth: 0, stance: null, heading: null, members: find(ids) },
  ];
  const unmatched = topic.unmatched.map(({ responseId }) => responseId);
  return [
    ...sections(topic).flatMap(({ heading, lines }) =>
      lines.map((line, at) => ({
        ...{ kind: line.kind, id: line.code.id, text: shownText(line.code), depth: line.depth },
        stance: line.code.stance ?? null,
        heading: at === 0 ? heading : null,
        members: find(wholeResponses(line, topic.keyPoints)),
      })),
    ),
    ...(topic.themes?.length ? remainder("uncoded", UNCODED_LABEL, topic.uncoded ?? []) : []),
    ...(listsKeyPoints(topic) ? remainder("unmatched", UNMATCHED_LABEL, unmatched) : []),
  ];
}

/** Nets and themes are corrected together, and key points together. */
function measureRows(rows: readonly RowWithMembers[], { measure }: Comparison): ReturnType<Comparison["measure"]> {
  const families = groupBy(rows.keys(), (at) => (rows[at]!.kind === "net" ? "theme" : rows[at]!.kind));
  const measured: ReturnType<Comparison["measure"]> = [];
  for (const places of families.values()) {
    for (const [index, own] of measure(places.map((at) => rows[at]!.members)).entries()) measured[places[index]!] = own;
  }
  return measured;
}

/** For each row, the later of two waves tested against the earlier one alone. */
function testWaves(rows: readonly RowWithMembers[], responses: Response[], { field, waves }: Banner): GroupShare[] {
  const groups = groupResponses(responses, field);
  const both = new Set(waves!.flatMap((place) => groups[place]!.members));
  const within = rows.map((row) => ({ ...row, members: row.members.filter((member) => both.has(member)) }));
  return measureRows(within, compareGroups([...both], [field])).map(
    (own) => own.groups.find(({ value }) => value === groups[waves![1]]!.value)!,
  );
}

export function crosstab(topic: TopicResult, rows = rowsOf(topic)): Crosstab {
  const by = [...new Set(topic.groups?.map(({ field }) => field))];
  const comparison = compareGroups(topic.responses, by);
  const banners = [...groupBy(comparison.groups, ({ field }) => field)].map(([field, groups]): Banner => {
    const keys = groups.map(({ value }) => groupKey(value));
    return { field, groups: groups.map(({ field: _, ...group }) => group), waves: lastTwoWaves(field, keys) };
  });
  const measured = measureRows(rows, comparison);
  // With only two groups, the change is the test that the second has had already.
  const changes = banners.map((own) =>
    own.waves && own.groups.length > 2 ? testWaves(rows, topic.responses, own) : [],
  );

  return {
    weighted: isWeighted(topic.responses),
    total: comparison.total,
    banners,
    rows: rows.map(({ members, ...row }, at): Row => {
      const { overall, groups } = measured[at]!;
      const testOf = ({ p, unadjustedP, differs }: GroupShare): Test =>
        isRemainder(row) ? { differs: null } : { p, unadjustedP, differs };
      const across = banners.map(({ field, waves }, place) => {
        const own = groups.filter((group) => group.field === field);
        const [before, after] = waves?.map((wave) => own[wave]) ?? [];
        return {
          cells: own.map((cell) => ({
            count: cell.count,
            share: cell.share,
            low: cell.low,
            high: cell.high,
            ...testOf(cell),
          })),
          change:
            before && after
              ? { difference: after.share - before.share, ...testOf(changes[place]![at] ?? after) }
              : null,
        };
      });
      return { ...row, total: { count: members.length, ...overall }, across };
    }),
  };
}

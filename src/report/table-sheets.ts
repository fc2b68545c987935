// The table of shares by group as a sheet to hand over, and a sheet of the tests behind its marks.
import type { Result } from "../core/result.js";
import { type Crosstab, crosstab, type Figure, isRemainder, type Row, type Test } from "./crosstab.js";
import { baseRows, changeHeading, fieldName, GROUPS_NOTE, groupName, markOf, rowText } from "./groups.js";
import { describeMark } from "./shown-text.js";
import { describeFilter, topicHeading } from "./summary.js";
import { type Cell, percent, type Sheet, type Style, title, wrapped } from "./xlsx.js";

const KINDS = { net: "Net", theme: "Theme", keyPoint: "Key point", uncoded: null, unmatched: null };
const HEADING: Style = { font: "bold", shaded: true, wraps: true };
/** The label, its kind, its id and the total come before the groups. */
const LEADING = [60, 10, 8, 11];

/** The mark is part of the number's format, so the cell stays a number. */
const markedFormat = (format: string, test: Test): string => (test.differs ? `${format}"${markOf(test)}"` : format);

export function tableSheets(result: Result): Sheet[] {
  const tables = result.topics.map((topic) => ({ topic, table: crosstab(topic) }));
  const rows = tables.flatMap(({ topic, table }) => [
    title(topicHeading(topic, tables.length) ?? "All responses"),
    ...[...describeFilter(result), ...describeMark(topic)].map((line) => [wrapped(line)]),
    ...block(table, "share"),
    ...block(table, "count"),
  ]);
  const hasGroups = tables.some(({ table }) => table.banners.length > 0);
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const widths = Array.from({ length: Math.max(1, columns) }, (_, at) => LEADING[at] ?? 13);
  if (!hasGroups) return [{ name: "Table", widths, rows }];
  const note = `${GROUPS_NOTE.slice(GROUPS_NOTE.indexOf("▲"))} The sheet Tests has each interval and p-value.`;
  const tests: Sheet = {
    name: "Tests",
    header: ["Topic", "Kind", "Id", "Line", "Column", "Group", "Base", "Count", "Share", "Share is"].concat([
      "95% low",
      "95% high",
      "Adjusted p",
      "Unadjusted p",
      "Differs",
    ]),
    widths: [20, 10, 8, 44, 16, 24, 8, 8, 9, 12, 9, 9, 12, 13, 9],
    rows: tables.flatMap(({ topic, table }) => testRows(table).map((row) => [topic.topic, ...row])),
  };
  return [{ name: "Table", widths, rows: [...rows, [wrapped(note)]] }, tests];
}

function block(table: Crosstab, figure: "share" | "count"): Cell[][] {
  const { banners, total, rows, weighted } = table;
  const isShare = figure === "share";
  const name = isShare ? (weighted ? "Weighted share" : "Share") : weighted ? "Unweighted count" : "Count";
  const headings = banners.map((own) => [
    ...own.groups.map(groupName),
    ...(isShare && own.waves ? [changeHeading(own)] : []),
  ]);
  const fields = headings.flatMap((own, place) =>
    own.map((_, at) => (at === 0 ? fieldName(banners[place]!.field) : " ")),
  );
  const heading = (value: string, at: number): Cell => ({ value, ...HEADING, right: at >= LEADING.length - 1 });
  const bases = baseRows(table).map(([label, key]): Cell[] => {
    const cell = (base: Crosstab["total"]): Cell => ({ value: base[key], format: "#,##0", right: true });
    const across = banners.flatMap(({ groups, waves }) => [...groups.map(cell), ...(isShare && waves ? [null] : [])]);
    return [label, null, null, cell(total), ...across];
  });
  const lines = rows.flatMap((row): Cell[][] => {
    const style: Style = row.kind === "net" || row.kind === "theme" ? { font: "bold" } : {};
    const cell = (own: Figure & Test): Cell => ({
      ...{ value: own[figure], ...style, right: true },
      format: isShare ? markedFormat("0.0%", own) : "#,##0",
    });
    const across = row.across.flatMap(({ cells, change }): Cell[] => {
      const shares = cells.map((own) => cell(own!));
      if (!isShare || !change) return shares;
      const format = ["+0.0", "-0.0", "0.0"].map((own) => markedFormat(own, change)).join(";");
      return [...shares, { value: 100 * change.difference, ...style, right: true, format }];
    });
    const label: Cell = { value: rowText(row), ...style, wraps: true, indent: 2 * row.depth };
    return [
      ...(row.heading === null ? [] : [[heading(row.heading, 0)]]),
      [label, KINDS[row.kind], row.id, cell({ ...row.total!, differs: null }), ...across],
    ];
  });
  return [
    ...(banners.length > 0 ? [[...LEADING.map(() => null), ...fields.map((value) => heading(value, 0))]] : []),
    [name, "Kind", "Id", "Total", ...headings.flat()].map(heading),
    ...bases,
    ...lines,
    [],
  ];
}

function testRows({ banners, rows, weighted }: Crosstab): Cell[][] {
  const basis = weighted ? "weighted" : "unweighted";
  const tested = ({ p, unadjustedP, differs }: Test): Cell[] => [p, unadjustedP, differs];
  const linesOf = (row: Row): Cell[][] =>
    banners.flatMap((banner, place) => {
      const { cells, change } = row.across[place]!;
      const start = [KINDS[row.kind], row.id, rowText(row), banner.field];
      const groups = cells.map((cell, at): Cell[] => [
        ...[...start, groupName(banner.groups[at]!), banner.groups[at]!.size, cell!.count],
        ...[percent(cell!.share), basis, percent(cell!.low), percent(cell!.high), ...tested(cell!)],
      ]);
      if (!change) return groups;
      const difference: Cell = { value: 100 * change.difference, format: "+0.0;-0.0;0.0" };
      return [
        ...groups,
        [...start, changeHeading(banner), null, null, difference, basis, null, null, ...tested(change)],
      ];
    });
  return rows.filter((row) => !isRemainder(row)).flatMap(linesOf);
}

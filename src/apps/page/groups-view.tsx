// Groups compared: every line as a shaded table, and one of them as a chart.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { chunks } from "../../core/collections.js";
import { formatCount } from "../../core/printable.js";
import { type Crosstab, type Figure, isRemainder, MOST_GROUPS, type Row, type Test } from "../../report/crosstab.js";
import {
  baseRows,
  changeHeading,
  fieldName,
  formatChange,
  formatGroupShare,
  formatInterval,
  formatRange,
  formatTest,
  GROUPS_NOTE,
  groupName,
  markOf,
} from "../../report/groups.js";
import type { PageTopic } from "../../report/page-data.js";
import { describeMark } from "../../report/shown-text.js";
import { formatShare } from "../../report/summary.js";
import { Chart, SaveButtons } from "./charts/chart.js";
import { intervalChart } from "./charts/interval-chart.js";
import { Select } from "./select.js";
import { underHeadings, withSide } from "./sides.js";

/** As many groups as fit across a sheet of paper. */
const PRINTED_GROUPS = 6;

interface Props {
  table: Crosstab;
  /** The banner's place in the table. */
  place: number;
  /** The places of the groups to show. */
  columns: readonly number[];
}

export const GroupsView = ({ topic, published }: { topic: PageTopic; published: boolean }): VNode => (
  <>
    {topic.table.banners.map(({ field }, place) => (
      <Field key={field} {...{ topic, place, published }} />
    ))}
  </>
);

function Field({ topic, place, published }: { topic: PageTopic; place: number; published: boolean }): VNode {
  const { table } = topic;
  const { field, groups } = table.banners[place]!;
  const columns = useMemo(() => {
    const largest = [...groups.keys()].sort((a, b) => groups[b]!.size - groups[a]!.size);
    return largest.slice(0, MOST_GROUPS).sort((a, b) => a - b);
  }, [groups]);
  const [showsTests, setTests] = useState(false);
  const parts = chunks(columns, PRINTED_GROUPS);
  return (
    <div class="groups">
      <h3>By {fieldName(field)}</h3>
      <p class="aside">
        Each cell has the {table.weighted ? "weighted share and the unweighted" : "share and the"} count. {GROUPS_NOTE}
        {published && " A dash is a figure that is withheld."}
        {groups.length > columns.length &&
          ` These are the ${columns.length} largest of ${formatCount(groups.length)} groups. The workbook has them all.`}
      </p>
      <label class="tick">
        <input type="checkbox" checked={showsTests} onChange={() => setTests(!showsTests)} /> Show intervals
        {!published && " and p-values"}
      </label>
      <section
        class={parts.length > 1 ? "scroll on-screen" : "scroll"}
        tabindex={0}
        aria-label={`Shares by ${fieldName(field)}: ${topic.heading ?? "all responses"}`}
      >
        <Table {...{ table, place, columns, showsTests }} isLast />
      </section>
      {parts.length > 1 && (
        <div class="on-paper">
          {parts.map((own, at) => (
            <Table key={at} {...{ table, place, showsTests }} columns={own} isLast={at === parts.length - 1} />
          ))}
        </div>
      )}
      {!table.rows.every(isRemainder) && (
        <LineChart {...{ table, place, columns }} notes={[topic.filter, ...describeMark(topic)]} />
      )}
    </div>
  );
}

function Table({ table, place, columns, showsTests, isLast }: Props & { showsTests: boolean; isLast: boolean }): VNode {
  const banner = table.banners[place]!;
  const { groups } = banner;
  const hasChange = isLast && banner.waves !== null;
  // A tiny group's share of 100% would wash out the rest.
  const isTelling = groups.every(({ size }) => size < 30) ? () => true : (at: number) => groups[at]!.size >= 30;
  let darkest = 0.01;
  for (const row of table.rows.filter((own) => !isRemainder(own))) {
    for (const [at, own] of row.across[place]!.cells.entries())
      if (own && isTelling(at)) darkest = Math.max(darkest, own.share);
  }
  const cell = (own: (Figure & Test) | null, isShaded: boolean, key: number): VNode =>
    own === null ? (
      <td key={key}>–</td>
    ) : (
      <td
        key={key}
        title={[formatInterval(own), formatTest(own)].filter(Boolean).join("; ")}
        class={own.differs ? "differs" : undefined}
        style={{ "--shade": `${isShaded ? Math.round(30 * Math.min(1, own.share / darkest)) : 0}%` }}
      >
        {formatShare(own.share) + markOf(own)} <small>{formatCount(own.count)}</small>
        {showsTests &&
          [formatRange(own), ...formatTest(own).split(", ")].map((line) => (
            <small key={line} class="test">
              {line}
            </small>
          ))}
      </td>
    );
  const line = (row: Row): VNode => {
    const { cells, change } = row.across[place]!;
    return (
      <tr class={row.kind}>
        <th scope="row" style={{ "--depth": Math.min(row.depth, 4) }}>
          <bdi>{row.text}</bdi>
        </th>
        {cell(row.total && { ...row.total, differs: null }, false, -1)}
        {columns.map((at) => cell(cells[at] ?? null, !isRemainder(row), at))}
        {hasChange && (
          <td class={change?.differs ? "differs" : undefined}>
            {change ? formatChange(change) : "–"}
            {showsTests &&
              change &&
              formatTest(change)
                .split(", ")
                .map((own) => (
                  <small key={own} class="test">
                    {own}
                  </small>
                ))}
          </td>
        )}
      </tr>
    );
  };
  return (
    <table class="shares">
      <thead>
        <tr>
          <th scope="col">{table.weighted ? "Weighted share" : "Share"}</th>
          <th scope="col">Total</th>
          {columns.map((at) => (
            <th key={at} scope="col">
              {groupName(groups[at]!)}
            </th>
          ))}
          {hasChange && <th scope="col">{changeHeading(banner)}</th>}
        </tr>
      </thead>
      <tbody>
        {baseRows(table).map(([name, key]) => (
          <tr key={key} class="base">
            <th scope="row">{name}</th>
            {[table.total, ...columns.map((at) => groups[at]!)].map((base, at) => (
              <td key={at}>{formatCount(Math.round(base[key]))}</td>
            ))}
            {hasChange && <td />}
          </tr>
        ))}
        {underHeadings(table.rows).map((row) => (
          <>
            {row.heading !== null && (
              <tr class="section">
                <th scope="rowgroup" colspan={2 + columns.length + Number(hasChange)}>
                  {row.heading}
                </th>
              </tr>
            )}
            {line(row)}
          </>
        ))}
      </tbody>
    </table>
  );
}

function LineChart({ table, place, columns, notes }: Props & { notes: (string | undefined)[] }): VNode {
  const { field, groups } = table.banners[place]!;
  const rows = table.rows.filter((row) => !isRemainder(row));
  const keyOf = ({ kind, id }: Row): string => `${kind} ${id}`;
  const differs = (row: Row): boolean => row.across[place]!.cells.some((cell) => cell?.differs);
  const [chosen, choose] = useState<string | null>(null);
  const row = rows.find((own) => keyOf(own) === chosen) ?? rows.find(differs) ?? rows[0]!;
  const cells = columns.map((at) => ({ group: groups[at]!, cell: row.across[place]!.cells[at] ?? null }));
  const name = `${row.kind === "keyPoint" ? `“${withSide(row)}”` : withSide(row)}, by ${fieldName(field)}`;
  const caption = `${table.weighted ? "Weighted shares" : "Shares"}, with 95% intervals.${row.total ? ` The dashed line is everyone: ${formatShare(row.total.share)}.` : ""}`;
  const title = [name, ...notes, caption].filter(Boolean).join(" · ");
  const draw = useMemo(() => intervalChart(cells, row.total?.share, title), [row, columns]);
  return (
    <>
      <div class="controls">
        <Select
          label={`Line to chart by ${fieldName(field)}`}
          value={keyOf(row)}
          choices={rows.map((own) => [keyOf(own), withSide(own) + (differs(own) ? " (differs)" : "")])}
          onChange={choose}
        />
      </div>
      <figure>
        <figcaption>
          <strong>{name}</strong> <span class="aside">{caption}</span>
        </figcaption>
        <Chart
          draw={draw}
          description={cells
            .map(({ group, cell }) => `${groupName(group)}: ${cell ? formatGroupShare(cell) : "withheld"}`)
            .join("; ")}
        />
        <SaveButtons draw={draw} name={name} />
      </figure>
    </>
  );
}

// Groups compared: one key point as a chart, and all of them as a shaded table.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "../../core/printable.js";
import {
  type Comparison,
  comparisons,
  fieldName,
  formatInterval,
  GROUPS_NOTE,
  groupName,
} from "../../report/groups.js";
import type { PageTopic } from "../../report/page-data.js";
import { formatShare } from "../../report/summary.js";
import { IntervalChart, markOf } from "./interval-chart.js";
import { Select } from "./select.js";

/** A column such as a postcode has too many values to compare at a glance. */
const MOST_GROUPS = 24;

export const GroupsView = ({ topic }: { topic: PageTopic }): VNode => (
  <>
    {comparisons(topic).map((comparison) => (
      <Field key={comparison.field} {...comparison} />
    ))}
  </>
);

function Field({ field, groups: all, rows: everyRow }: Comparison): VNode {
  const largest = new Set(all.toSorted((a, b) => b.size - a.size).slice(0, MOST_GROUPS));
  const groups = all.filter((group) => largest.has(group));
  const rows = everyRow.map(({ keyPoint, shares }) => ({
    keyPoint,
    shares: shares.filter((_, at) => largest.has(all[at]!)),
  }));
  const [chosen, choose] = useState<string | null>(null);
  const differing = rows.filter(({ shares }) => shares.some(({ differs }) => differs));
  const { keyPoint, shares } = rows.find((row) => row.keyPoint.id === chosen) ?? differing[0] ?? rows[0]!;
  // A tiny group's share of 100% would wash out the rest.
  const darkest = Math.max(
    0.01,
    ...rows.flatMap((row) =>
      row.shares.map(({ share }, at) => (groups[at]!.size >= 30 || groups.every(({ size }) => size < 30) ? share : 0)),
    ),
  );
  return (
    <div class="groups">
      <h3>By {fieldName(field)}</h3>
      <p class="aside">
        {differing.length === 0
          ? "No key point differs"
          : `${differing.length} of ${rows.length} key points ${differing.length === 1 ? "differs" : "differ"}`}{" "}
        between groups by more than chance. {GROUPS_NOTE}
        {keyPoint.weighted && " Shares are weighted."}
        {all.length > groups.length && ` These are the ${groups.length} largest of ${formatCount(all.length)} groups.`}
      </p>
      <div class="controls">
        <Select
          label={`Key point to compare by ${fieldName(field)}`}
          value={keyPoint.id}
          choices={rows.map((row) => [
            row.keyPoint.id,
            row.keyPoint.text + (differing.includes(row) ? " (differs)" : ""),
          ])}
          onChange={choose}
        />
      </div>
      <IntervalChart {...{ keyPoint, shares, groups }} />
      <section
        class="scroll"
        tabindex={0}
        aria-label={`Shares by ${fieldName(field)}, starting with ${rows[0]!.keyPoint.text}`}
      >
        <table class="shares">
          <thead>
            <tr>
              <th scope="col">Key point</th>
              {groups.map((group) => (
                <th key={group.value} scope="col">
                  {groupName(group)} <span class="aside">n = {formatCount(group.size)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.keyPoint.id}>
                <th scope="row" dir="auto">
                  {row.keyPoint.text}
                </th>
                {row.shares.map((share) => (
                  <td
                    key={share.value}
                    title={formatInterval(share)}
                    class={share.differs ? "differs" : undefined}
                    style={{ "--shade": `${Math.round(45 * Math.min(1, share.share / darkest))}%` }}
                  >
                    {formatShare(share.share)}
                    {markOf(share)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </div>
  );
}

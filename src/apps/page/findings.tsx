// What a report opens with: the themes with their praise and complaints, and what differs most between groups.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount } from "../../core/printable.js";
import { type Crosstab, isRemainder, type Row, type Test } from "../../report/crosstab.js";
import { fieldName, formatTest, groupName } from "../../report/groups.js";
import type { PageTopic } from "../../report/page-data.js";
import { describeMark } from "../../report/shown-text.js";
import { counted, formatShare } from "../../report/summary.js";
import { Chart, SaveButtons } from "./charts/chart.js";
import { chartedRows, shareChart } from "./charts/share-chart.js";
import { withSide } from "./sides.js";

const MOST_DIFFERENCES = 6;

/** Without themes, the list of key points is the page's chart, and this one is only for saving. */
export function ShareFigure({ topic, where }: { topic: PageTopic; where: string }): VNode {
  const { heading, denominator, table, themes } = topic;
  const caption = `${table.weighted ? "Weighted share (unweighted count)" : "Share (count)"} of ${counted(denominator, "response")}${where && ` where ${where}`}.`;
  const title = [heading, topic.filter, caption, ...describeMark(topic)].filter(Boolean).join(" · ");
  const draw = useMemo(() => shareChart(topic, title), [topic, title]);
  const save = <SaveButtons draw={draw} name={heading ?? "key points"} />;
  if (!themes?.length) return save;
  const rows = chartedRows(topic).map(
    (row) => `${withSide(row)}: ${row.total ? formatShare(row.total.share) : "withheld"}`,
  );
  const isDivided = table.weighted && themes.some(({ sentiment }) => sentiment);
  return (
    <figure class="themes">
      <figcaption class="aside">
        {caption}
        {isDivided && " Each bar is divided by unweighted counts."}
      </figcaption>
      <Chart draw={draw} description={rows.join("; ")} />
      {save}
    </figure>
  );
}

interface Difference {
  row: Row;
  /** In shares, for ranking. */
  gap: number;
  test: Test;
  sentence: string;
}

/** For each row and field, its change between waves if that is significant, and else its most different group. */
function differencesOf({ banners, rows }: Crosstab): Difference[] {
  const ofRow = (row: Row): Difference[] =>
    banners.flatMap(({ field, groups, waves }, place): Difference[] => {
      const { cells, change } = row.across[place]!;
      const share = (at: number): string => formatShare(cells[at]!.share);
      const name = (at: number): string => `${groupName(groups[at]!)} (n = ${formatCount(groups[at]!.size)})`;
      if (waves && change?.differs) {
        const [before, after] = waves.map((at) => `${share(at)} in ${groupName(groups[at]!)}`);
        const sentence = `${change.difference > 0 ? "up" : "down"} from ${before} to ${after}`;
        return [{ row, gap: Math.abs(change.difference), test: change, sentence }];
      }
      const marked = cells.flatMap((cell, at) => {
        if (!cell?.differs || !row.total) return [];
        const other = groups.length === 2 && cells[1 - at] ? 1 - at : null;
        const beside =
          other === null ? `${formatShare(row.total.share)} overall` : `${share(other)} for ${name(other)}`;
        const gap = Math.abs(cell.share - (other === null ? row.total.share : cells[other]!.share));
        return [
          {
            row,
            gap,
            test: cell,
            sentence: `${share(at)} where ${fieldName(field)} is ${name(at)}, against ${beside}`,
          },
        ];
      });
      return marked
        .sort((a, b) => b.gap - a.gap || Number(a.test.differs === "lower") - Number(b.test.differs === "lower"))
        .slice(0, 1);
    });
  const isPoint = ({ row }: Difference): number => Number(row.kind === "keyPoint");
  return rows
    .filter((row) => !isRemainder(row))
    .flatMap(ofRow)
    .sort((a, b) => isPoint(a) - isPoint(b) || b.gap - a.gap);
}

export function Differences({ table }: { table: Crosstab }): VNode {
  const differences = differencesOf(table);
  const more = differences.length - MOST_DIFFERENCES;
  return (
    <div class="differences">
      <h3>What differs most between groups</h3>
      <ul>
        {differences.slice(0, MOST_DIFFERENCES).map(({ row, sentence, test }, at) => (
          <li key={at}>
            <strong>
              <bdi>{row.kind === "keyPoint" ? `“${withSide(row)}”` : withSide(row)}</bdi>
            </strong>
            : {sentence}. <span class="aside">{formatTest(test)}</span>
          </li>
        ))}
      </ul>
      <p class="aside">
        {differences.length === 0
          ? "Nothing that is shown differs by more than chance."
          : `${table.weighted ? "Shares are weighted. " : ""}These differ by more than chance${more > 0 ? `, as do ${more} more in the tables below` : ""}.`}
      </p>
    </div>
  );
}

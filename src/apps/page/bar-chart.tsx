// The bars are buttons in a list, not a drawing, so that they wrap on a phone, work by keyboard and open in place.

import type { ComponentChildren, VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { formatCount } from "../../core/printable.js";
import { formatInterval } from "../../report/groups.js";
import type { PagePoint } from "../../report/page-data.js";
import { counted, describeCounts, formatShare, outline, UNMATCHED_LABEL } from "../../report/summary.js";
import { MatchList, type Source, UnmatchedList } from "./response-lists.js";
import { ToolsContext } from "./tools.js";

const SIDE_NAMES = { pro: "For", con: "Against", either: "Either side" };

export function BarChart({ source }: { source: Source }): VNode {
  const { topic, index, published } = source;
  const tools = useContext(ToolsContext);
  const { unmatchedCount, denominator } = topic;
  const longest = topic.keyPoints.reduce((most, { subtreeCount }) => Math.max(most, subtreeCount), 0) || 1;
  const notes = (point: PagePoint): string[] => [
    ...(point.interval ? [formatInterval({ share: point.share, ...point.interval })] : []),
    ...(point.weighted ? [`weighted ${formatInterval(point.weighted)}`] : []),
    ...describeCounts(point, topic),
  ];
  return (
    <div class="chart">
      {outline(topic).map(({ heading, entries }) => {
        const { stance } = entries[0]!.keyPoint;
        const size = stance ? topic.sideSizes[stance] : 0;
        return (
          <div key={stance} class={`side ${stance ?? ""}`}>
            {heading !== null && (
              <h3>
                {SIDE_NAMES[stance ?? "either"]} {size > 0 && <span class="aside">{counted(size, "response")}</span>}
              </h3>
            )}
            <ol>
              {entries.map(({ keyPoint: point, depth }) => (
                <Bar key={point.id} {...{ ...point, depth, longest }} notes={notes(point)}>
                  {tools?.point(index, point)}
                  <MatchList source={source} point={point} />
                </Bar>
              ))}
            </ol>
          </div>
        );
      })}
      {unmatchedCount !== null && denominator > 0 && (
        <ul class="side rest">
          <Bar
            text={UNMATCHED_LABEL}
            count={unmatchedCount}
            subtreeCount={unmatchedCount}
            share={unmatchedCount / denominator}
            longest={longest}
            depth={0}
            notes={[]}
            review={[]}
          >
            {published ? <p class="aside">These responses are not in this copy.</p> : <UnmatchedList source={source} />}
          </Bar>
        </ul>
      )}
    </div>
  );
}

interface BarProps extends Pick<PagePoint, "text" | "count" | "subtreeCount" | "share" | "review"> {
  depth: number;
  /** The count that fills the track. The unmatched can be more, and their bar then fades out. */
  longest: number;
  notes: string[];
  children: ComponentChildren;
}

function Bar({ text, count, subtreeCount, share, review, depth, longest, notes, children }: BarProps): VNode {
  const [isOpen, setOpen] = useState(false);
  const width = (value: number): { width: string } => ({ width: `${(100 * value) / longest}%` });
  return (
    <li class={depth > 0 ? "point nested" : "point"} style={{ "--depth": Math.min(depth, 3) }}>
      <button type="button" class="row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span class="label">
          <bdi class="text">{text}</bdi>
          {notes.length > 0 && <span class="aside"> {notes.join(" · ")}</span>}
          {review.length > 0 && <span class="reviewed"> In review: {review.join(", ")}</span>}
        </span>
        <span class="track">
          <span class={count > longest ? "bar longer" : "bar"} style={width(count)} />
          <span class="bar below" style={width(subtreeCount - count)} />
        </span>
        <span class="count">{formatCount(count)}</span> <span class="share">{formatShare(share)}</span>
      </button>
      {isOpen && <div class="panel">{children}</div>}
    </li>
  );
}

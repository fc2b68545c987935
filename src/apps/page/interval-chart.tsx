import { axisY, dot, gridX, plot, ruleX, ruleY, text } from "@observablehq/plot";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GroupShare, KeyPoint, ResponseGroup } from "../../core/result.js";
import { describeGroup, formatGroupShare, groupName } from "../../report/groups.js";
import { formatShare } from "../../report/summary.js";

interface Props {
  keyPoint: KeyPoint;
  shares: readonly GroupShare[];
  groups: readonly ResponseGroup[];
}

export const markOf = ({ differs }: GroupShare): string =>
  differs === null ? "" : differs === "higher" ? "\u00A0▲" : "\u00A0▼";

/** A key point's share in each group, with its interval, beside a line for everyone. */
export function IntervalChart({ keyPoint, shares, groups }: Props): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const overall = keyPoint.weighted?.share ?? keyPoint.share;
  useLayoutEffect(() => {
    // Drawn with the first paint, so that a print made at once has it.
    setWidth(frame.current!.clientWidth);
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry!.contentRect.width)));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0) return;
    const labels = groups.map(describeGroup);
    const marginLeft = Math.min(0.4 * width, 12 + 7 * Math.max(...labels.map(({ length }) => length)));
    const y = (_: GroupShare, at: number): number => at;
    const colour = ({ differs }: GroupShare): string => (differs ? "var(--con)" : "var(--accent)");
    // A group of one has an interval over most of the axis, so it may run off the end.
    const reach = Math.max(
      0.01,
      overall,
      ...shares.map(({ share, high }, at) => (groups[at]!.size < 10 ? share : high)),
    );
    const chart = plot({
      ...{ width, marginLeft, marginRight: 64, marginTop: 6, height: 36 + 28 * groups.length },
      style: { fontSize: "13px", fontFamily: "inherit" },
      x: {
        domain: [0, Math.min(1, 1.05 * reach)],
        clamp: true,
        tickFormat: "~%",
        ticks: width < 500 ? 3 : 6,
        label: null,
      },
      y: { type: "point", label: null },
      marks: [
        gridX({ ticks: width < 500 ? 3 : 6 }),
        axisY({
          tickFormat: (at: number) => labels[at]!,
          tickSize: 0,
          lineWidth: (marginLeft - 8) / 13,
          textOverflow: "ellipsis-middle",
        }),
        ruleX([overall], { strokeDasharray: "4 3", strokeOpacity: 0.7 }),
        ruleY(shares, { y, x1: "low", x2: "high", stroke: colour, strokeWidth: 2 }),
        dot(shares, { y, x: "share", fill: colour, r: 5 }),
        text(shares, {
          y,
          text: (share: GroupShare) => formatShare(share.share) + markOf(share),
          frameAnchor: "right",
          textAnchor: "start",
          dx: 8,
        }),
      ],
    });
    chart.setAttribute("aria-hidden", "true");
    frame.current!.replaceChildren(chart);
  }, [width, shares, groups, overall]);
  return (
    <figure>
      <figcaption>
        <strong>“{keyPoint.text}”</strong>{" "}
        <span class="aside">The dashed line is everyone: {formatShare(overall)}.</span>
      </figcaption>
      <div
        ref={frame}
        role="img"
        aria-label={shares.map((share) => `${groupName(share)}: ${formatGroupShare(share)}`).join("; ")}
      />
    </figure>
  );
}

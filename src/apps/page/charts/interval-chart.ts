import { dot, ruleX, ruleY } from "@observablehq/plot";
import type { Banner, Row } from "../../../report/crosstab.js";
import { describeGroup, markOf } from "../../../report/groups.js";
import { formatShare } from "../../../report/summary.js";
import { colour, type Draw, drawRows } from "./layout.js";

export type GroupCell = { group: Banner["groups"][number]; cell: Row["across"][number]["cells"][number] };

/** A line's share in each group, with its interval, beside a dashed line for everyone. */
export const intervalChart =
  (cells: readonly GroupCell[], overall: number | undefined, title: string): Draw =>
  (look) =>
    drawRows(look, {
      title,
      rows: cells.map(({ group, cell }) => ({
        label: describeGroup(group),
        value: cell ? formatShare(cell.share) + markOf(cell) : "withheld",
      })),
      reach: Math.max(overall ?? 0, ...cells.map(({ cell }) => cell?.high ?? 0)),
      marks(y) {
        const points = cells.flatMap(({ cell }, row) => (cell ? [{ ...cell, y: y(row) }] : []));
        const ink = { value: points.map(({ differs }) => colour(differs ? "con" : "accent", look)), scale: null };
        return [
          ruleX(overall === undefined ? [] : [overall], { strokeDasharray: "4 3", strokeOpacity: 0.7 }),
          ruleY(points, { y: "y", x1: "low", x2: "high", stroke: ink, strokeWidth: 2 }),
          dot(points, { y: "y", x: "share", fill: ink, r: 5 }),
        ];
      },
    });

import { rect } from "@observablehq/plot";
import { sum } from "../../../core/collections.js";
import { formatCount } from "../../../core/printable.js";
import { isRemainder } from "../../../report/crosstab.js";
import type { PageTopic } from "../../../report/page-data.js";
import { formatShare } from "../../../report/summary.js";
import { underHeadings } from "../sides.js";
import { colour, type Draw, drawRows } from "./layout.js";

/** The rows of a topic's chart: its themes, or its key points if it has none. */
export const chartedRows = ({ table, themes }: PageTopic) =>
  table.rows.filter((row) => !isRemainder(row) && !(themes?.length && row.kind === "keyPoint"));

/** A bar for each row. A theme's is divided in the proportions of its praise, its complaints and the rest. */
export const shareChart =
  (topic: PageTopic, title: string): Draw =>
  (look) => {
    const rows = underHeadings(chartedRows(topic));
    const [praise, complaint, rest] = [colour("accent", look), colour("con", look), colour("edge", look)];
    const hasSentiment = topic.themes?.some(({ sentiment }) => sentiment);
    const parts = rows.flatMap(({ id, total, stance }, row) => {
      if (!total) return [];
      if (!hasSentiment) return [{ row, x1: 0, x2: total.share, fill: stance === "con" ? complaint : praise }];
      const { positive = 0, negative = 0 } = topic.themes!.find((theme) => theme.id === id)!.sentiment ?? {};
      const counts = [positive, negative, total.count - positive - negative];
      const endOf = (part: number): number => (total.share * sum(counts.slice(0, part))) / (total.count || 1);
      return [praise, complaint, rest].map((fill, at) => ({ row, x1: endOf(at), x2: endOf(at + 1), fill }));
    });
    const isWithheld = topic.themes?.some(({ withheld }) => withheld?.length);
    return drawRows(look, {
      title,
      rows: rows.map((row) => ({
        ...{ label: row.text, heading: row.heading, depth: row.depth, bold: row.kind === "net" },
        value: row.total ? `${formatShare(row.total.share)} (${formatCount(row.total.count)})` : "withheld",
      })),
      legend: hasSentiment
        ? [
            ["Praise", praise],
            ["Complaint", complaint],
            [isWithheld ? "Neutral or withheld" : "Neutral", rest],
          ]
        : [],
      reach: Math.max(0, ...parts.map(({ x2 }) => x2)),
      marks: (y) => [
        rect(parts, {
          ...{ x1: "x1", x2: "x2", fill: { value: "fill", scale: null } },
          y1: ({ row }: { row: number }) => y(row) - 8,
          y2: ({ row }: { row: number }) => y(row) + 8,
        }),
      ],
    });
  };

import wrapAnsi from "wrap-ansi";
import { chunks } from "../core/collections.js";
import { formatCount, printable } from "../core/printable.js";
import type { GroupShare, Result, TopicResult } from "../core/result.js";
import { comparisons, describeGroup, formatGroupShare, formatInterval, GROUPS_NOTE, groupName } from "./groups.js";
import {
  annotate,
  describeRows,
  describeSample,
  formatShare,
  hasOverlap,
  OVERLAP_NOTE,
  outline,
  topicHeading,
  UNMATCHED_LABEL,
  UNVERIFIED_NOTE,
  unmatchedShare,
} from "./summary.js";

export interface TableOptions {
  /** In terminal cells; at least 30. Default: 100. */
  width?: number;
  /** Default: false. */
  color?: boolean;
}

const STYLES = { plain: "", bold: "1", dim: "2", cyan: "36" };
type Style = keyof typeof STYLES;
type Paint = (style: Style, text: string) => string;

/** The result for a terminal. Numbers come first, so that text of any script or length can't put them out of line. */
export function formatTable(result: Result, options: TableOptions = {}): string {
  const width = Math.max(30, options.width ?? 100);
  const paint: Paint = (style, text) =>
    options.color && STYLES[style] && text ? `\x1B[${STYLES[style]}m${text}\x1B[0m` : text;
  const paragraph = (style: Style, text: string) => wrap(text, width).map((line) => paint(style, line));

  const blocks = result.topics.flatMap((topic) => {
    const heading = topicHeading(topic, result.topics.length);
    const top = [
      ...(heading === null ? [] : paragraph("bold", heading)),
      ...[describeRows(topic), ...describeSample(topic)].flatMap((line) => paragraph("plain", line)),
    ];
    return topic.denominator + topic.keyPoints.length === 0
      ? [top]
      : [top, ...body(topic, width, paint), ...groupBlocks(topic, width, paint)];
  });
  if (result.topics.length === 0) blocks.push(["No responses."]);
  if (result.topics.some(hasOverlap)) blocks.push(paragraph("dim", OVERLAP_NOTE));
  if (result.topics.some(({ groups }) => groups?.length)) blocks.push(paragraph("dim", GROUPS_NOTE));
  if (!result.run.verified) blocks.push(paragraph("plain", UNVERIFIED_NOTE));
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function body(topic: TopicResult, width: number, paint: Paint): string[][] {
  const countWidth = Math.max("Count".length, formatCount(topic.denominator).length);
  const barWidth = width >= 80 ? 16 : width >= 50 ? 8 : 3;
  const margin = countWidth + barWidth + 12;
  const longest = topic.keyPoints.reduce((most, { share }) => Math.max(most, share), unmatchedShare(topic));

  const row = (count: number, share: number, text: string, depth: number, style: Style) => {
    const drawn = bar(share / (longest || 1), barWidth);
    const numbers = `${formatCount(count).padStart(countWidth)}  ${formatShare(share).padStart(6)}`;
    const lead = `${numbers}  ${paint(style, drawn)}${" ".repeat(barWidth - drawn.length)}  `;
    const indent = Math.min(2 * depth, width < 50 ? 2 : 8);
    const branch = depth > 0 ? "└ ".padStart(indent) : "";
    return wrap(text, width - margin - indent).map(
      (line, index) => (index === 0 ? lead + branch : " ".repeat(margin + indent)) + line,
    );
  };

  const blocks = outline(topic).map(({ heading, entries }) => [
    ...(heading === null ? [] : [paint("bold", heading)]),
    ...entries.flatMap(({ keyPoint, depth }) =>
      row(
        keyPoint.count,
        keyPoint.share,
        keyPoint.text +
          annotate(keyPoint, topic) +
          (keyPoint.interval ? `, ${formatInterval({ share: keyPoint.share, ...keyPoint.interval })}` : "") +
          (keyPoint.weighted ? `, weighted ${formatInterval(keyPoint.weighted)}` : ""),
        depth,
        "cyan",
      ),
    ),
  ]);
  blocks.push(row(topic.unmatched.length, unmatchedShare(topic), UNMATCHED_LABEL, 0, "dim"));
  blocks[0]!.unshift(paint("dim", `${`${"Count".padStart(countWidth)}   Share`.padEnd(margin)}Key point`));
  return blocks;
}

/** For each key point, its groups in as many columns as fit. */
function groupBlocks(topic: TopicResult, width: number, paint: Paint): string[][] {
  const measure = (text: string): number => [...text].length;
  return comparisons(topic).map(({ field, groups, rows }) => {
    const names = groups.map((group) => wrap(groupName(group), 24)[0]!);
    const nameWidth = names.reduce((most, name) => Math.max(most, measure(name)), 0);
    const cellWidth = nameWidth + 23;
    const cell = (share: GroupShare, i: number): string =>
      `${names[i]!.padStart(nameWidth)}: ${formatGroupShare(share)}`.padEnd(cellWidth);
    return [
      ...wrap(`By ${field}`, width).map((line) => paint("bold", line)),
      ...wrap(groups.map(describeGroup).join(", "), width),
      ...rows.flatMap(({ keyPoint, shares }) => [
        "",
        ...wrap(keyPoint.text, width),
        ...chunks(shares.map(cell), Math.max(1, Math.floor((width - 2) / cellWidth))).map((cells) =>
          `  ${cells.join("")}`.trimEnd(),
        ),
      ]),
    ];
  });
}

/** Drawn in eighths of a cell, with at least one for any share above zero. */
function bar(fraction: number, cells: number): string {
  const eighths = fraction > 0 ? Math.max(1, Math.round(fraction * cells * 8)) : 0;
  return "█".repeat(eighths >> 3) + (eighths % 8 ? "▏▎▍▌▋▊▉"[(eighths % 8) - 1] : "");
}

/** wrap-ansi measures in cells, so wide characters count twice, and it breaks text that has no spaces. */
const wrap = (text: string, width: number): string[] => wrapAnsi(printable(text), width, { hard: true }).split("\n");

import wrapAnsi from "wrap-ansi";
import { chunks } from "../core/collections.js";
import { formatCount, printable } from "../core/printable.js";
import type { Result, TopicResult } from "../core/result.js";
import { crosstab, isRemainder, listsKeyPoints } from "./crosstab.js";
import {
  changeHeading,
  describeGroup,
  formatChange,
  formatGroupShare,
  formatInterval,
  GROUPS_NOTE,
  groupName,
  rowText,
} from "./groups.js";
import { type Line, lineText, type Section, sections } from "./lines.js";
import {
  annotate,
  describeFilter,
  describeOverlap,
  describeRows,
  describeSample,
  formatShare,
  hasOverlap,
  SUGGESTED_LABEL,
  topicHeading,
  UNCODED_LABEL,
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
      ...[...describeFilter(result), describeRows(topic), ...describeSample(topic)].flatMap((line) =>
        paragraph("plain", line),
      ),
    ];
    return topic.denominator + topic.keyPoints.length + (topic.themes?.length ?? 0) === 0
      ? [top]
      : [
          top,
          ...(topic.themes?.length ? themeBlocks : keyPointBlocks)(topic, width, paint),
          ...groupBlocks(topic, width, paint),
        ];
  });
  if (result.topics.length === 0) blocks.push(["No responses."]);
  if (result.topics.some(hasOverlap)) blocks.push(paragraph("dim", describeOverlap(result.topics)));
  if (result.topics.some(({ groups }) => groups?.length)) blocks.push(paragraph("dim", GROUPS_NOTE));
  if (!result.run.verified) blocks.push(paragraph("plain", UNVERIFIED_NOTE));
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

/** What follows the figures. A weighted share is in it unless it has a column. */
const fullText = (line: Line, section: Section, topic: TopicResult, hasColumn = false): string => {
  const { share, interval, weighted } = line.code;
  return (
    lineText(line, section, topic) +
    annotate(line.code, topic) +
    (interval ? `, ${weighted ? "unweighted " : ""}${formatInterval({ share, ...interval })}` : "") +
    (weighted && !hasColumn ? `, weighted ${formatInterval(weighted)}` : "")
  );
};

/** In a narrow terminal, the weighted share, praise and complaints follow the label instead of having columns. */
function themeBlocks(topic: TopicResult, width: number, paint: Paint): string[][] {
  const { denominator, themes = [], uncoded = [], suggestedThemes = [] } = topic;
  const hasColumns = width >= 60 && themes.some(({ sentiment }) => sentiment);
  const digits = formatCount(denominator).length;
  const hasWeighted = width >= 100 && topic.effectiveSize !== undefined;
  const widths = [
    Math.max(5, digits),
    ...(hasWeighted ? [10, 19] : [6]),
    ...(hasColumns ? [Math.max(6, digits), 9] : []),
  ];
  const lead = (cells: string[]): string => `${widths.map((own, at) => (cells[at] ?? "").padStart(own)).join("  ")}   `;
  const row = (cells: string[], text: string, depth = 0, style: Style = "plain"): string[] => {
    const start = lead(cells) + " ".repeat(Math.min(2 * depth, width < 50 ? 2 : 8));
    return wrap(text, width - start.length).map(
      (own, at) => (at ? " ".repeat(start.length) : start) + paint(style, own),
    );
  };
  const figures = (count: number): string[] => [formatCount(count), formatShare(count / (denominator || 1))];

  const blocks = sections(topic).map((section) => [
    ...(section.heading === null ? [] : wrap(section.heading, width).map((own) => paint("bold", own))),
    ...section.lines.flatMap((line) => {
      const text = fullText(line, section, topic, hasWeighted);
      const weighted = hasWeighted ? [formatInterval(line.code.weighted!)] : [];
      if (line.kind === "keyPoint") return row([formatCount(line.code.count), "", ...weighted], text, line.depth);
      const { count, sentiment } = line.code;
      const tones = sentiment ? [sentiment.positive, sentiment.negative].map(formatCount) : [];
      const after = sentiment && !hasColumns ? ` (praise ${tones[0]}, complaint ${tones[1]})` : "";
      return row([...figures(count), ...weighted, ...tones], text + after, line.depth, "bold");
    }),
  ]);
  blocks.push([
    ...row(figures(uncoded.length), UNCODED_LABEL),
    ...(listsKeyPoints(topic) ? row(figures(topic.unmatched.length), UNMATCHED_LABEL) : []),
  ]);
  const shares = hasWeighted ? ["Unweighted", "Weighted"] : ["Share"];
  blocks[0]!.unshift(paint("dim", lead(["Count", ...shares, "Praise", "Complaint"]).trimEnd()));
  if (suggestedThemes.length === 0) return blocks;
  const heading = wrap(SUGGESTED_LABEL, width).map((own) => paint("bold", own));
  return [...blocks, [...heading, ...suggestedThemes.flatMap(({ count, label }) => row(figures(count), label))]];
}

function keyPointBlocks(topic: TopicResult, width: number, paint: Paint): string[][] {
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

  const blocks = sections(topic).map((section) => [
    ...(section.heading === null ? [] : [paint("bold", section.heading)]),
    ...section.lines.flatMap((line) =>
      row(line.code.count, line.code.share, fullText(line, section, topic), line.depth, "cyan"),
    ),
  ]);
  blocks.push(row(topic.unmatched.length, unmatchedShare(topic), UNMATCHED_LABEL, 0, "dim"));
  blocks[0]!.unshift(paint("dim", `${`${"Count".padStart(countWidth)}   Share`.padEnd(margin)}Key point`));
  return blocks;
}

/** For each line, its groups in as many columns as fit. */
function groupBlocks(topic: TopicResult, width: number, paint: Paint): string[][] {
  if (!topic.groups?.length) return [];
  const { banners, rows, weighted } = crosstab(topic);
  return banners.map((banner, place) => {
    const names = banner.groups.map((group) => shorten(groupName(group), 24));
    const nameWidth = names.reduce((most, name) => Math.max(most, [...name].length), 0);
    const cellWidth = nameWidth + 23;
    const lines = rows
      .filter((row) => !isRemainder(row))
      .flatMap((row) => {
        const { cells, change } = row.across[place]!;
        const texts = cells.map((cell, at) =>
          `${names[at]!.padStart(nameWidth)}: ${formatGroupShare(cell!)}`.padEnd(cellWidth),
        );
        return [
          "",
          ...wrap(rowText(row), width).map((line) => paint(row.kind === "keyPoint" ? "plain" : "bold", line)),
          ...chunks(texts, Math.max(1, Math.floor((width - 2) / cellWidth))).map((own) =>
            `  ${own.join("")}`.trimEnd(),
          ),
          ...(change
            ? wrap(`${changeHeading(banner)}: ${formatChange(change)}`, width - 2).map((own) => `  ${own}`)
            : []),
        ];
      });
    return [
      ...wrap(`By ${banner.field}${weighted ? ", weighted" : ""}`, width).map((line) => paint("bold", line)),
      ...wrap(banner.groups.map(describeGroup).join(", "), width),
      ...lines,
    ];
  });
}

function shorten(text: string, width: number): string {
  const [first, second] = wrap(text, width);
  return second === undefined ? first! : `${wrap(text, width - 1)[0]}…`;
}

/** Drawn in eighths of a cell, with at least one for any share above zero. */
function bar(fraction: number, cells: number): string {
  const eighths = fraction > 0 ? Math.max(1, Math.round(fraction * cells * 8)) : 0;
  return "█".repeat(eighths >> 3) + (eighths % 8 ? "▏▎▍▌▋▊▉"[(eighths % 8) - 1] : "");
}

/** wrap-ansi measures in cells, so wide characters count twice, and it breaks text that has no spaces. */
const wrap = (text: string, width: number): string[] => wrapAnsi(printable(text), width, { hard: true }).split("\n");

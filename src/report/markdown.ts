import { formatCount, printable } from "../core/printable.js";
import type { Result, TopicResult } from "../core/result.js";
import { crosstab, isRemainder, listsKeyPoints, type Row } from "./crosstab.js";
import {
  baseRows,
  changeHeading,
  describeGroup,
  formatChange,
  formatInterval,
  formatRange,
  formatTest,
  GROUPS_NOTE,
  groupName,
  markOf,
  rowText,
} from "./groups.js";
import { lineText, sections } from "./lines.js";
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
} from "./summary.js";

/** The result as GitHub-flavoured Markdown. It carries the warnings, since its reader never saw the run. */
export function formatMarkdown(result: Result): string {
  const blocks = result.topics.flatMap((topic) => {
    const heading = topicHeading(topic, result.topics.length);
    return [
      ...(heading === null ? [] : [`## ${escapeText(heading)}`]),
      ...[...describeFilter(result), describeRows(topic), ...describeSample(topic)].map(escapeText),
      ...tables(topic),
      ...groupTables(topic),
    ];
  });
  if (result.topics.length === 0) blocks.push("No responses.");
  if (result.topics.some(hasOverlap)) blocks.push(describeOverlap(result.topics));
  if (result.topics.some(({ groups }) => groups?.length)) blocks.push(GROUPS_NOTE);
  if (!result.run.verified) blocks.push(UNVERIFIED_NOTE);
  const warnings = result.warnings.map((warning) => `> Warning: ${escapeText(warning)}`);
  return `${["# Key points", ...blocks, ...warnings].join("\n\n")}\n`;
}

const sideHeading = ({ themes }: TopicResult): string => (themes?.length ? "Theme or key point" : "Key point");

function sideCell({ kind, depth }: Pick<Row, "kind" | "depth">, text: string): string {
  const branch = depth > 0 ? `${"&emsp;".repeat(depth - 1)}└ ` : "";
  return branch + (kind === "net" || kind === "theme" ? `**${escapeText(text)}**` : escapeText(text));
}

function tables(topic: TopicResult): string[] {
  const { denominator, themes = [], uncoded = [], suggestedThemes = [] } = topic;
  const weighted = topic.effectiveSize !== undefined;
  const hasSentiment = themes.some(({ sentiment }) => sentiment);
  const header = [
    ...[sideHeading(topic), "Count"],
    ...(weighted ? ["Unweighted", "Weighted"] : ["Share"]),
    ...(hasSentiment ? ["Praise", "Complaint"] : []),
  ];
  const blocks = sections(topic).flatMap((section) => {
    const rows = section.lines.map((line) => {
      const { count, share, interval, weighted: own } = line.code;
      const sentiment = line.kind === "keyPoint" ? undefined : line.code.sentiment;
      return [
        `${sideCell(line, lineText(line, section, topic))} ${escapeText(annotate(line.code, topic))}`.trimEnd(),
        formatCount(count),
        interval ? formatInterval({ share, ...interval }) : formatShare(share),
        ...(own ? [formatInterval(own)] : []),
        ...(sentiment ? [sentiment.positive, sentiment.negative].map(formatCount) : []),
      ];
    });
    return [...(section.heading === null ? [] : [`**${section.heading}**`]), drawTable(header, rows)];
  });
  if (denominator === 0) return blocks;
  const figures = (count: number): string =>
    `${formatCount(count)} (${formatShare(count / denominator)}${weighted ? ", unweighted" : ""})`;
  const suggested = suggestedThemes.map(({ label, count }) => `- ${escapeText(`${label}: ${figures(count)}`)}`);
  return [
    ...blocks,
    ...(themes.length > 0 ? [`${UNCODED_LABEL}: ${figures(uncoded.length)}.`] : []),
    ...(listsKeyPoints(topic) ? [`${UNMATCHED_LABEL}: ${figures(topic.unmatched.length)}.`] : []),
    ...(suggested.length > 0 ? [`**${SUGGESTED_LABEL}**`, suggested.join("\n")] : []),
  ];
}

/** For each field, a table of shares and one of their intervals and tests. */
function groupTables(topic: TopicResult): string[] {
  if (!topic.groups?.length) return [];
  const table = crosstab(topic);
  return table.banners.flatMap((banner, place) => {
    const change = banner.waves ? [escapeText(changeHeading(banner))] : [];
    const bases = baseRows(table).map(([name, key]) => [
      `_${name}_`,
      ...[table.total, ...banner.groups].map((base) => formatCount(Math.round(base[key]))),
    ]);
    const shares = table.rows.map((row) => {
      const own = row.across[place]!;
      return [
        sideCell(row, rowText(row)),
        `${formatShare(row.total!.share)} (${formatCount(row.total!.count)})`,
        ...own.cells.map((cell) => `${formatShare(cell!.share)} (${formatCount(cell!.count)})${markOf(cell!)}`),
        ...(own.change ? [formatChange(own.change)] : []),
      ];
    });
    const tests = table.rows
      .filter((row) => !isRemainder(row))
      .map((row) => {
        const own = row.across[place]!;
        const cells = own.cells.map((cell) => `${formatRange(cell!)}; ${formatTest(cell!)}`);
        return [
          sideCell(row, rowText(row)),
          ...[...cells, ...(own.change ? [formatTest(own.change)] : [])].map(escapeText),
        ];
      });
    return [
      `**By ${escapeText(banner.field)}: ${table.weighted ? "weighted share (unweighted count)" : "share (count)"}**`,
      drawTable(
        [sideHeading(topic), "Total", ...banner.groups.map((group) => escapeText(groupName(group))), ...change],
        [...bases, ...shares],
      ),
      `**By ${escapeText(banner.field)}: ${table.weighted ? "weighted " : ""}intervals and tests**`,
      drawTable(
        [sideHeading(topic), ...banner.groups.map((group) => escapeText(describeGroup(group))), ...change],
        tests,
      ),
    ];
  });
}

/** A column of text, then columns of figures. */
function drawTable(header: readonly string[], rows: readonly string[][]): string {
  const line = (cells: readonly string[]): string => `| ${header.map((_, at) => cells[at] ?? "").join(" | ")} |`;
  return [line(header), `|---|${"--:|".repeat(header.length - 1)}`, ...rows.map(line)].join("\n");
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Entities for HTML, since not every renderer honours a backslash before "<". */
const escapeText = (text: string): string =>
  printable(text).replace(/[&<>\\`*_[\]|~#$]/g, (character) => ENTITIES[character] ?? `\\${character}`);

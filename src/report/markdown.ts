import { formatCount, printable } from "../core/printable.js";
import type { Result, TopicResult } from "../core/result.js";
import { comparisons, describeGroup, formatGroupShare, formatInterval, GROUPS_NOTE } from "./groups.js";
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

/** The result as GitHub-flavoured Markdown. It carries the warnings, since its reader never saw the run. */
export function formatMarkdown(result: Result): string {
  const blocks = result.topics.flatMap((topic) => {
    const heading = topicHeading(topic, result.topics.length);
    return [
      ...(heading === null ? [] : [`## ${escapeText(heading)}`]),
      ...[describeRows(topic), ...describeSample(topic)].map(escapeText),
      ...tables(topic),
      ...groupTables(topic),
    ];
  });
  if (result.topics.length === 0) blocks.push("No responses.");
  if (result.topics.some(hasOverlap)) blocks.push(OVERLAP_NOTE);
  if (result.topics.some(({ groups }) => groups?.length)) blocks.push(GROUPS_NOTE);
  if (!result.run.verified) blocks.push(UNVERIFIED_NOTE);
  const warnings = result.warnings.map((warning) => `> Warning: ${escapeText(warning)}`);
  return `${["# Key points", ...blocks, ...warnings].join("\n\n")}\n`;
}

function tables(topic: TopicResult): string[] {
  const blocks = outline(topic).flatMap(({ heading, entries }) => {
    const rows = entries.map(({ keyPoint, depth }) => {
      const branch = depth > 0 ? `${"&emsp;".repeat(depth - 1)}└ ` : "";
      const text = branch + escapeText(keyPoint.text + annotate(keyPoint, topic));
      return [
        text,
        formatCount(keyPoint.count),
        keyPoint.interval
          ? formatInterval({ share: keyPoint.share, ...keyPoint.interval })
          : formatShare(keyPoint.share),
        ...(keyPoint.weighted ? [formatInterval(keyPoint.weighted)] : []),
      ];
    });
    const table = drawTable(["Count", "Share", ...(topic.effectiveSize === undefined ? [] : ["Weighted"])], rows);
    return heading === null ? [table] : [`**${heading}**`, table];
  });
  if (topic.denominator === 0) return blocks;
  return [
    ...blocks,
    `${UNMATCHED_LABEL}: ${formatCount(topic.unmatched.length)} (${formatShare(unmatchedShare(topic))}).`,
  ];
}

function groupTables(topic: TopicResult): string[] {
  return comparisons(topic).flatMap(({ field, groups, rows }) => [
    `**By ${escapeText(field)}**`,
    drawTable(
      groups.map((group) => escapeText(describeGroup(group))),
      rows.map(({ keyPoint, shares }) => [escapeText(keyPoint.text), ...shares.map(formatGroupShare)]),
    ),
  ]);
}

/** A column of key points, then columns of figures. */
function drawTable(figures: readonly string[], rows: readonly string[][]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  return [line(["Key point", ...figures]), `|---|${"--:|".repeat(figures.length)}`, ...rows.map(line)].join("\n");
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Entities for HTML, since not every renderer honours a backslash before "<". */
const escapeText = (text: string): string =>
  printable(text).replace(/[&<>\\`*_[\]|~#$]/g, (character) => ENTITIES[character] ?? `\\${character}`);

import type { Result, TopicResult } from "../result.js";
import { printable } from "./printable.js";
import {
  describeRows,
  describeSubtree,
  formatCount,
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
      escapeText(describeRows(topic)),
      ...tables(topic),
    ];
  });
  if (result.topics.length === 0) blocks.push("No responses.");
  if (result.topics.some(hasOverlap)) blocks.push(OVERLAP_NOTE);
  if (!result.run.verified) blocks.push(UNVERIFIED_NOTE);
  const warnings = result.warnings.map((warning) => `> Warning: ${escapeText(warning)}`);
  return `${["# Key points", ...blocks, ...warnings].join("\n\n")}\n`;
}

function tables(topic: TopicResult): string[] {
  const blocks = outline(topic).flatMap(({ heading, entries }) => {
    const rows = entries.map(({ keyPoint, depth }) => {
      const branch = depth > 0 ? `${"&emsp;".repeat(depth - 1)}└ ` : "";
      const text = branch + escapeText(keyPoint.text) + describeSubtree(keyPoint);
      return `| ${text} | ${formatCount(keyPoint.count)} | ${formatShare(keyPoint.share)} |`;
    });
    const table = ["| Key point | Count | Share |", "|---|--:|--:|", ...rows].join("\n");
    return heading === null ? [table] : [`**${heading}**`, table];
  });
  if (topic.denominator === 0) return blocks;
  return [
    ...blocks,
    `${UNMATCHED_LABEL}: ${formatCount(topic.unmatched.length)} (${formatShare(unmatchedShare(topic))}).`,
  ];
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Entities for HTML, since not every renderer honours a backslash before "<". */
const escapeText = (text: string): string =>
  printable(text).replace(/[&<>\\`*_[\]|~#$]/g, (character) => ENTITIES[character] ?? `\\${character}`);

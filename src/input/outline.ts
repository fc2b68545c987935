// A list in plain text or Markdown, an item a line. Indentation, bullets and headings say what holds what.
import { cell, isBlank, type Messages, type Table } from "./table.js";
import { quote } from "./wording.js";

export interface OutlineItem {
  row: number;
  text: string;
  /** What follows a bold start, as in "**Traffic**: jams and delays". */
  detail?: string;
  /** Such as "2" or "1.3", if the item is numbered. */
  number?: string;
  isHeading: boolean;
  parent?: OutlineItem;
}

const HEADING = /^(#{1,6})\s/;
const MARKER = /^(?:[-*+–—]\s|[•◦▪‣·]|(\d{1,4}(?:\.\d{1,4}){0,5})[.)]\s|(\d{1,4}(?:\.\d{1,4}){1,5})\t|[a-z]\)\s)/;
const BOLD = /^(\*\*|__)(.+?):?\1(?:\s?[:–—-]?\s(.*))?$/;
const RULE = /^[-=*_]{3,}$/;
const TAB_WIDTH = 4;

/** Reads a table of one column. A first heading that no other equals in rank is the title, and is left out. */
export function readOutline(table: Table, messages: Messages): OutlineItem[] {
  const lines = table.rows
    .map((row) => ({ row: row.row, line: cell(row, 0) }))
    .filter(({ line }) => !isBlank(line) && !RULE.test(line.trim()))
    .map(({ row, line }) => parseLine(row, line));
  const [first, ...rest] = lines;
  if (first?.item.isHeading && rest.every(({ depth }) => depth > first.depth)) {
    messages.notes.push(`Row ${first.item.row}, ${quote(first.item.text)}, is read as the list's title.`);
    lines.shift();
  }
  const open: typeof lines = [];
  for (const line of lines) {
    while (open.length > 0 && open.at(-1)!.depth >= line.depth) open.pop();
    line.item.parent = open.at(-1)?.item;
    open.push(line);
  }
  return lines.map(({ item }) => item);
}

function parseLine(row: number, line: string): { item: OutlineItem; depth: number } {
  const content = line.trim();
  const heading = HEADING.exec(content);
  const marker = heading ?? MARKER.exec(content);
  const rest = content.slice(marker?.[0].length ?? 0).trim();
  const [, , bold, detail] = BOLD.exec(rest) ?? [];
  const number = heading ? undefined : (marker?.[1] ?? marker?.[2]);
  const item = { row, text: bold ?? rest, detail: detail?.trim(), number, isHeading: heading !== null };
  if (heading) return { item, depth: heading[1]!.length - 7 };
  // One space is more often a slip than an indent. At one indent, a bullet is under a line that has none.
  const indent = line.slice(0, line.length - line.trimStart().length).replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
  const rank = number ? number.split(".").length : marker ? 8 : 0;
  return { item, depth: (indent < 2 ? 0 : indent) + rank / 10 };
}

/** How each parent is named: by its text, or where that is repeated, by the id that its place in the list gives it. */
export function parentNames(items: readonly OutlineItem[], prefix: string): Map<OutlineItem, string> {
  const uses = new Map<string, number>();
  for (const { text } of items) uses.set(text.toLowerCase(), (uses.get(text.toLowerCase()) ?? 0) + 1);
  return new Map(
    items.map((item, at) => [item, uses.get(item.text.toLowerCase()) === 1 ? item.text : `${prefix}${at + 1}`]),
  );
}

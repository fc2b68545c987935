/** A part of a text, in UTF-16 code units. */
export interface TextSpan {
  start: number;
  end: number;
}

/** The span without the spacing at either end. */
export function trimSpan(text: string, { start, end }: TextSpan): TextSpan {
  const part = text.slice(start, end).trimStart();
  return { start: end - part.length, end: end - part.length + part.trimEnd().length };
}

/** What is left of `whole` once the gaps are taken out. A gap of no width is a plain cut. */
export function between(whole: TextSpan, gaps: readonly TextSpan[]): TextSpan[] {
  const parts: TextSpan[] = [];
  let start = whole.start;
  for (const gap of gaps.toSorted((a, b) => a.start - b.start)) {
    if (gap.start > start) parts.push({ start, end: gap.start });
    start = Math.max(start, gap.end);
  }
  if (start < whole.end) parts.push({ start, end: whole.end });
  return parts;
}

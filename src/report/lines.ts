// Nets, themes and key points as the lines of one list, in the order and with the words that every format shows.
import { groupBy } from "../core/collections.js";
import type { KeyPoint, Stance, Theme, TopicResult } from "../core/result.js";
import { shownText } from "./shown-text.js";
import { counted, outline, SIDES } from "./summary.js";

export type Line<Own extends Theme = Theme, Point extends KeyPoint = KeyPoint> = { depth: number } & (
  | { kind: "net" | "theme"; code: Own }
  | { kind: "keyPoint"; code: Point }
);

export interface Section<Own extends Theme = Theme, Point extends KeyPoint = KeyPoint> {
  stance: Stance | null;
  /** Whether these are the key points that no theme holds, in a topic that has themes. */
  loose: boolean;
  /** Null when there is nothing to tell it from. */
  heading: string | null;
  lines: Line<Own, Point>[];
}

export const LOOSE_LABEL = "Key points under no theme";

/** Quotation marks tell a key point from the themes around it. A label is nobody's words, and gets none. */
export function lineText(line: Line, section: Section, topic: Pick<TopicResult, "themes">): string {
  const isQuoted = line.kind === "keyPoint" && !line.code.label && Boolean(topic.themes?.length);
  const side = line.code.stance && line.code.stance !== section.stance ? `(${line.code.stance}) ` : "";
  return side + (isQuoted ? `"${shownText(line.code)}"` : shownText(line.code));
}

/** Each side's themes in the result's order, each followed by its key points and then by the themes that it holds. */
export function sections<Own extends Theme, Point extends KeyPoint>(topic: {
  responses: TopicResult["responses"];
  themes?: Own[];
  keyPoints: Point[];
}): Section<Own, Point>[] {
  const { responses, themes = [], keyPoints } = topic;
  const ids = new Set(themes.map(({ id }) => id));
  const known = (id: string | null | undefined): string | null => (id && ids.has(id) ? id : null);
  const children = groupBy(themes, ({ parent }) => known(parent));
  const held = groupBy(keyPoints, ({ theme }) => known(theme));
  const pointLines = (points: Point[], start: number): Line<Own, Point>[] =>
    outline({ responses: [], keyPoints: points })
      .flatMap(({ entries }) => entries)
      .map(({ keyPoint, depth }) => ({ kind: "keyPoint", code: keyPoint, depth: start + depth }));
  const themeLines = (code: Own, depth: number): Line<Own, Point>[] => [
    { kind: children.has(code.id) ? "net" : "theme", code, depth },
    ...pointLines(held.get(code.id) ?? [], depth + 1),
    ...(children.get(code.id) ?? []).flatMap((child) => themeLines(child, depth + 1)),
  ];

  const [roots, loose] = [children.get(null) ?? [], held.get(null) ?? []];
  const sided = [...roots, ...loose].some(({ stance }) => stance);
  return SIDES.flatMap(([stance, name]) => {
    const isOwn = (code: Theme | KeyPoint): boolean => (code.stance ?? null) === stance;
    const size = responses.filter((response) => response.stance === stance).length;
    const side = !sided ? null : stance !== null && size > 0 ? `${name} (${counted(size, "response")})` : name;
    const rest = pointLines(loose.filter(isOwn), 0);
    if (themes.length === 0) return [{ stance, loose: false, heading: side, lines: rest }];
    return [
      { stance, loose: false, heading: side, lines: roots.filter(isOwn).flatMap((root) => themeLines(root, 0)) },
      { stance, loose: true, heading: sided ? `${name}: ${LOOSE_LABEL.toLowerCase()}` : LOOSE_LABEL, lines: rest },
    ];
  }).filter(({ lines }) => lines.length > 0);
}

export const themesInOrder = (topic: TopicResult): Exclude<Line, { kind: "keyPoint" }>[] =>
  sections(topic).flatMap(({ lines }) => lines.filter((line) => line.kind !== "keyPoint"));

/** The ids of a key point's responses and of its sub-points'. A theme's matches hold all of its own already. */
export function wholeResponses({ kind, code }: Line, keyPoints: readonly KeyPoint[]): Set<string> {
  const below = (holder: Theme | KeyPoint): string[] => [
    ...holder.matches.map(({ responseId }) => responseId),
    ...(kind === "keyPoint" ? keyPoints.filter(({ parent }) => parent === holder.id).flatMap(below) : []),
  ];
  return new Set(below(code));
}

/** Each response's themes, in the result's order. */
export const themesByResponse = ({ themes = [] }: Pick<TopicResult, "themes">) =>
  groupBy(
    themes.flatMap((theme) => theme.matches.map((match) => ({ theme, match }))),
    ({ match }) => match.responseId,
  );

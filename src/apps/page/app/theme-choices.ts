// A topic's themes, as the lists that a person chooses from.
import { sameSide } from "../../../assign/codes.js";
import { formatCount } from "../../../core/printable.js";
import type { Response, Theme, TopicResult } from "../../../core/result.js";
import { listOf, type Review } from "../../../review/review.js";
import type { Choice } from "../select.js";
import type { Tick } from "./ticks.js";

export const themeChoice = ({ id, label, stance, count }: Theme): Choice<string> => [
  id,
  `${label}${stance ? `, ${stance === "pro" ? "for" : "against"}` : ""} (${formatCount(count)})`,
];

/** Those that a response can be given, in an order that counts don't change. A heading and a catch-all follow from the rest. */
export function themesToTick(review: Review, topic: number, response: Pick<Response, "stance">): Tick[] {
  const { codebook, points } = listOf(review, topic);
  const holders = new Set([...points.values()].map(({ theme }) => theme));
  const under = (depth: number, net?: Tick["net"]): Tick[] =>
    codebook.themes
      .filter((theme) => theme.parent === (net?.id ?? null) && sameSide(theme, response))
      .flatMap(({ id, label, catchAll, isHeading, definitions }) => [
        ...(catchAll || (isHeading && !holders.has(id))
          ? []
          : [{ id, text: label, depth, net, title: definitions[0]!.description }]),
        ...under(depth + 1, { id, label }),
      ]);
  return under(0);
}

/** The themes that a response has, leaving out a net that it has only through a theme in it. */
export function themesOf({ themes = [], keyPoints }: TopicResult, responseId: string): string[] {
  const isOwn = (match: { responseId: string }): boolean => match.responseId === responseId;
  const throughPoints = keyPoints.filter(({ matches }) => matches.some(isOwn)).map(({ theme }) => theme);
  return themes
    .filter(({ id, matches }) =>
      matches.some((match) => isOwn(match) && (!match.inherited || throughPoints.includes(id))),
    )
    .map(({ id }) => id);
}

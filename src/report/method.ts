// How the counts were made, for a reader who never saw the run.
import type { Result } from "../core/result.js";
import { hasModelWords } from "./shown-text.js";
import { describeOverlap, describeReview, UNVERIFIED_NOTE } from "./summary.js";

/** A model of the user's own is named by its folder or file, whose path is nobody else's business. */
const lastName = (model: string): string | undefined => model.split(/[\\/]/).findLast(Boolean);

export function describeMethod({ run, topics }: Result): string[] {
  const keyPoints = topics.flatMap((topic) => topic.keyPoints);
  const isReviewed =
    keyPoints.some((point) => describeReview(point).length > 0) || topics.some(({ deleted }) => deleted);
  const isSupplied = keyPoints.some(({ source, edited }) => !source && !edited);
  const themes = topics.flatMap((topic) => topic.themes ?? []);
  const origin =
    run.command === "match"
      ? `The ${themes.length === 0 ? "key points" : keyPoints.length === 0 ? "themes" : "themes and key points"} were supplied beforehand.`
      : `Software chose the key points and quoted each from a response${isSupplied ? ", except those that were supplied beforehand" : ""}.`;
  const model = lastName(run.options.model);
  const checked = topics.some(({ students }) => students)
    ? "a sample of the matches and the doubtful ones"
    : "each match";
  const isWritten = topics.some(hasModelWords);
  return [
    `${origin} Language models then compared each response with the list. ${isWritten ? "" : "They wrote none of the text."}`.trimEnd(),
    ...(isWritten
      ? [
          `A language model${run.llm ? `, ${lastName(run.llm.model)},` : ""} wrote the marked words, and the descriptions of marked themes. Other models checked its words against the responses. Quotes are the respondents' own.`,
        ]
      : []),
    ...(themes.length > 0
      ? [
          `A theme is a subject, and a key point is a claim about it. A theme counts each response once, including those of the themes and key points that it holds.${themes.some(({ sentiment }) => sentiment) ? " Praise and complaint are a model's reading of what a response says on that theme, and the rest are neutral." : ""}`,
        ]
      : []),
    `A count is of responses, not sentences. A share is that count over all responses to the question, leaving out skipped rows such as blanks. ${describeOverlap(topics)}`,
    run.verified ? `A second model checked ${checked}, but some will be wrong and some missed.` : UNVERIFIED_NOTE,
    ...(isReviewed ? ["A person reviewed the list. Their changes are marked, and are in the counts."] : []),
    `Made with kpa ${run.version}: the ${run.method} method, ${model} models and ${run.options.strictness} strictness.`,
  ];
}

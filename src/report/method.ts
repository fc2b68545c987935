// How the counts were made, for a reader who never saw the run.
import type { Result } from "../core/result.js";
import { describeReview, OVERLAP_NOTE, UNVERIFIED_NOTE } from "./summary.js";

export function describeMethod({ run, topics }: Result): string[] {
  const keyPoints = topics.flatMap((topic) => topic.keyPoints);
  const isReviewed =
    keyPoints.some((point) => describeReview(point).length > 0) || topics.some(({ deleted }) => deleted);
  const isSupplied = keyPoints.some(({ source, edited }) => !source && !edited);
  const origin =
    run.command === "match"
      ? "The key points were supplied beforehand."
      : `Software chose the key points and quoted each from a response${isSupplied ? ", except those that were supplied beforehand" : ""}.`;
  // A model of the user's own is named by its folder, whose path is nobody else's business.
  const model = run.options.model.split(/[\\/]/).findLast(Boolean);
  return [
    `${origin} Language models then compared each response with the list. They wrote none of the text.`,
    `A count is of responses, not sentences. A share is that count over all responses to the question, leaving out skipped rows such as blanks. ${OVERLAP_NOTE}`,
    run.verified ? "A second model checked each match, but some will be wrong and some missed." : UNVERIFIED_NOTE,
    ...(isReviewed ? ["A person reviewed the list. Their changes are marked, and are in the counts."] : []),
    `Made with kpa ${run.version}: the ${run.method} method, ${model} models and ${run.options.strictness} strictness.`,
  ];
}

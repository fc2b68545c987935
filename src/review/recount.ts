import { match } from "../pipeline/match.js";
import type { MatchOptions } from "../pipeline/options.js";
import { type Counts, matchesFor, withCount } from "./counts.js";
import { listOf, type Review } from "./review.js";

/** Counts each topic whose list of wordings was never counted. Merged wordings are counted apart. */
export async function recount(
  review: Review,
  options: Pick<MatchOptions, "threads" | "cache" | "onProgress">,
): Promise<(Counts | null)[]> {
  const { topics, run } = review.draft;
  const counts = topics.map((_, index) => review.counts[index] ?? null);
  for (const [index, draft] of topics.entries()) {
    const [list, before] = [listOf(review, index), counts[index] ?? null];
    const wordings = [...list.points.values()]
      .flatMap((point) => point.wordings)
      .map(({ id, text, stance }) => ({ id, text, stance }));
    if (wordings.length === 0 || matchesFor(list, draft, before).isCounted) continue;
    const { model, strictness, verifyAll } = run.options;
    const settings = { topic: draft.topic ?? undefined, model, strictness, verifyAll, keepNonAnswers: true };
    const { keyPoints, unmatched } = (await match(draft.responses, wordings, { ...options, ...settings })).topics[0]!;
    counts[index] = withCount(before, {
      keyPoints: keyPoints.map(({ id, text, stance, matches }) => ({ id, text, stance, matches })),
      unmatched,
    });
  }
  return counts;
}

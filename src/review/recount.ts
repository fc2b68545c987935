import { loadModels } from "../models/models.js";
import { match } from "../pipeline/match.js";
import type { MatchOptions } from "../pipeline/options.js";
import { type Count, listOf, type Review } from "./review.js";

/** Counts each topic whose wordings differ from those last counted. Merged wordings are counted apart. */
export async function recount(
  review: Review,
  options: Pick<MatchOptions, "threads" | "cache" | "onProgress">,
): Promise<(Count | null)[]> {
  const { topics, run } = review.draft;
  const model = await loadModels(run.options.model, options);
  const signature = (points: readonly Pick<Count["keyPoints"][number], "id" | "text" | "stance">[]): string =>
    JSON.stringify(points.map(({ id, text, stance }) => [id, text, stance]).sort());
  const counts = topics.map((_, index) => review.counts[index] ?? null);
  try {
    for (const [index, topic] of topics.entries()) {
      const wordings = [...listOf(review, index).points.values()]
        .flatMap((point) => point.wordings)
        .map(({ id, text, stance }) => ({ id, text, stance }));
      if (wordings.length === 0 || signature(wordings) === signature((counts[index] ?? topic).keyPoints)) continue;
      const { strictness } = run.options;
      const result = await match(topic.responses, wordings, { ...options, model, strictness, keepNonAnswers: true });
      const { keyPoints, unmatched } = result.topics[0]!;
      counts[index] = {
        keyPoints: keyPoints.map(({ id, text, stance, matches }) => ({ id, text, stance, matches })),
        unmatched,
      };
    }
    return counts;
  } finally {
    await model.close();
  }
}

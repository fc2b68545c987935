// What a review leaves for next time: its list, for `kpa match`, and its decisions, for `kpa train`.

import { indexBy } from "../core/collections.js";
import type { Result } from "../core/result.js";
import { settingsColumns } from "../input/list-settings.js";
import { formatRows } from "../report/write-rows.js";
import { matchesFor } from "./counts.js";
import { listOf, type Review } from "./review.js";

export function formatKeyPointList({ topics, run }: Result): string {
  const settings = settingsColumns(run.options);
  const isMarked = topics.some(({ keyPoints }) => keyPoints.some(({ modelWritten }) => modelWritten));
  const rows = topics.flatMap(({ topic, keyPoints }) =>
    keyPoints.map(({ id, text, stance, parent, merged = [], label = null, modelWritten }) => [
      ...[id, text, topic, stance, parent, merged.join("\n"), label],
      ...settings.values(),
      ...(isMarked ? [modelWritten ? "yes" : "no"] : []),
    ]),
  );
  const header = ["key_point_id", "key_point", "topic", "stance", "parent", "merged", "label", ...settings.keys()];
  return formatRows([isMarked ? [...header, "label_model_written"] : header, ...rows]);
}

/** The audit's judgements are left out: a model trained on them would pass that audit unfairly. */
export function formatDecisions(review: Review): string {
  const rows = review.draft.topics.flatMap((draft, index) => {
    const responses = indexBy(draft.responses, ({ id }) => id);
    const list = listOf(review, index);
    const found = matchesFor(list, draft, review.counts[index] ?? null);
    return [...list.points.values()].flatMap(({ wordings }) => {
      const spans = wordings.map((wording) => indexBy(found.of(wording).matches, ({ responseId }) => responseId));
      return wordings.flatMap(({ decisions }, place) =>
        [...decisions].flatMap(([id, { accepted, text }]) => {
          // A decision on a merged key point teaches the wordings that drew the match, or else the first that has it.
          const span = spans[place]!.get(id);
          const isFirst = wordings.findIndex((wording) => wording.decisions.has(id)) === place;
          if (text === null || (!span && (!isFirst || spans.some((own) => own.has(id))))) return [];
          const quoted = responses.get(id)!.text.slice(span?.start, span?.end);
          return [[draft.topic, quoted, text, accepted ? "match" : "different"]];
        }),
      );
    });
  });
  return formatRows([["topic", "text", "key_point", "label"], ...rows]);
}

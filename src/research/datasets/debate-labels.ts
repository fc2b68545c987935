// Our own key points and labels for the topics of IBM-Rank-30k that ArgKP lacks. A label holds no text, only the row
// of its argument.

import { groupBy } from "../../core/collections.js";
import type { LabelledText, LabelledTopic, Reference } from "./argkp.js";
import { readArgumentQuality } from "./arguments.js";
import { badRow, readRows, recipeFile } from "./files.js";

export async function readModelLabelledTopics(data: string): Promise<LabelledTopic[]> {
  const keyPoints = await readRows(recipeFile("debate-key-points.csv"), ["topic", "key_point_id", "key_point"]);
  const topics = new Map(
    [...groupBy(keyPoints, ({ cells }) => cells.topic)].map(([topic, rows]) => {
      const references = rows.map(
        ({ cells: { key_point_id: id, key_point: text } }): Reference => ({
          ...{ id, text },
          stance: id.startsWith("p") ? "pro" : "con",
        }),
      );
      return [topic, { topic, split: "train", references, texts: [] as LabelledText[] }];
    }),
  );
  const all = await readArgumentQuality(data);
  const path = recipeFile("debate-labels.csv");
  for (const row of await readRows(path, ["row", "key_point_ids"])) {
    const argument = all[Number(row.cells.row) - 2];
    const topic = argument && argument.split !== "test" ? topics.get(argument.topic) : undefined;
    if (!argument || !topic) {
      throw badRow(path, row, "points at an argument on another topic. Get the file that docs/research/data.md names.");
    }
    const { text, stance } = argument;
    const matched = row.cells.key_point_ids.split("|");
    const ownSide = topic.references.filter((reference) => reference.stance === stance);
    const labels = new Map(ownSide.map(({ id }) => [id, matched.includes(id)]));
    topic.texts.push({ id: row.cells.row, text, stance, labels });
  }
  return [...topics.values()];
}

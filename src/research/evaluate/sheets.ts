// Sheets for the thesis's human evaluation (5.2.2, appendix B). A judge sees a key point beside the reference that its
// source matches, and never which system chose it.

import { compare, groupBy } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import { drawSome, seededRandom, shuffled } from "../../core/random.js";
import { formatRows } from "../../report/write-rows.js";
import { tidyKeyPoint } from "../../text/tidy.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import { referencesOf } from "../metrics/coverage.js";
import { align } from "./align.js";
import type { Submission } from "./submission.js";

export interface SheetOptions {
  /** Default: 3. */
  judges?: number;
  /** Key points drawn from each system and topic. Default: 5. */
  perTopic?: number;
  /** Default: 1. */
  seed?: number;
  onWarning?: (message: string) => void;
}

const INSTRUCTIONS = `Each row of your sheet has a topic, a sentence and a reference. Either may be for or against the topic.

Ask two things of the sentence:
  - Does it raise the same aspect of the topic as the reference?
  - Can you understand it as an argument alone, knowing only the topic?

In the column "rating", write 1 if both hold, -1 if either fails, and 0 if you are unsure.

For the topic "Cars should be banned from the centre" and the reference "A ban would make the air cleaner":
   1  "Less exhaust to breathe"        The same aspect, and clear once you know the topic.
  -1  "Cars should be banned"          It says nothing of the air.
  -1  "That would be much cleaner"     Too vague to stand alone.

Work alone, leave the other columns as they are, and save the sheet as CSV.
`;

/** Files by name: a sheet for each judge, instructions, and key.csv, which the judges must not see. */
export function ratingSheets(
  submissions: readonly Submission[],
  topics: readonly LabelledTopic[],
  { judges = 3, perTopic = 5, seed = 1, onWarning }: SheetOptions = {},
): Map<string, string> {
  const random = seededRandom(seed);
  const drawn = submissions.flatMap((submission) => {
    const pairs = align(submission, topics, onWarning).flatMap(({ topic, keyPoints }) => {
      const matched = keyPoints.slice(0, topic.references.length).flatMap(({ text, quotedId }) => {
        const source = topic.texts.find(({ id }) => id === quotedId);
        const [chosen] = drawSome(source ? referencesOf(topic, source).sort() : [], 1, random);
        const reference = topic.references.find(({ id }) => id === chosen);
        // Tidied alike, or capitals and full stops would give a system away.
        return reference ? [[topic.topic, tidyKeyPoint(text), reference.text]] : [];
      });
      return drawSome(matched, perTopic, random).map((cells) => ({ system: submission.name, cells }));
    });
    if (pairs.length > 0) return pairs;
    throw new KpaError(`No key point of ${submission.name} quotes a text that matches a reference. Leave it out.`);
  });

  // A pair that several systems chose is rated once.
  const distinct = [...groupBy(drawn, ({ cells }) => JSON.stringify(cells))].sort(([a], [b]) => compare(a, b));
  const items = shuffled(distinct, random).map(([, uses], index) => ({ item: index + 1, uses, cells: uses[0]!.cells }));
  const header = ["item", "topic", "sentence", "reference"];
  const sheets = Array.from({ length: judges }, (_, judge): [string, string] => {
    const rows = shuffled(items, random).map(({ item, cells }) => [item, ...cells, null]);
    return [`judge-${judge + 1}.csv`, formatRows([[...header, "rating"], ...rows])];
  });
  const key = items.flatMap(({ item, uses, cells }) => uses.map(({ system }) => [item, ...cells, system]));
  return new Map([
    ...sheets,
    ["instructions.txt", INSTRUCTIONS],
    ["key.csv", formatRows([[...header, "system"], ...key])],
  ]);
}

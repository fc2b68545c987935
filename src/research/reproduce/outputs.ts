// Lists of key points that the tables score: ours, and the one that Alshomary et al. published.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../core/collections.js";
import type { LabelledTopic } from "../datasets/argkp.js";
import { readRows } from "../datasets/files.js";
import { pooledGroups, type Sided, sideGroups } from "../metrics/groups.js";
import { meanRouge } from "../metrics/rouge.js";
import type { Context, Selector } from "./context.js";
import type { Quoted } from "./resample.js";

export interface Listed extends Quoted, Sided {}

/** ROUGE-1, 2 and L of a list for each topic. The shared task keeps the stances apart, and the thesis pools them. */
export function rougeOf(
  topics: readonly LabelledTopic[],
  lists: readonly (readonly Sided[])[],
  stances: "apart" | "pooled" = "apart",
): number[] {
  const groupsOf = stances === "apart" ? sideGroups : pooledGroups;
  const { rouge1, rouge2, rougeL } = meanRouge(topics.flatMap(({ references }, i) => groupsOf(lists[i]!, references)));
  return [rouge1, rouge2, rougeL];
}

/** A file that only some rows need: its path, or a note that says where to get it. */
export function optionalFile(
  { data }: Context,
  name: string,
  origin: string,
): { path: string | null; notes: string[] } {
  const path = join(data, name);
  return existsSync(path)
    ? { path, notes: [] }
    : { path: null, notes: [`The data folder has no \`${name}\`. It is ${origin}.`] };
}

/** The sides take turns, each in the order of the file. A key point is traced to the argument that holds it. */
export async function readAuthorsOutput(
  context: Context,
): Promise<{ select: Selector<Listed> | null; notes: string[] }> {
  const { path, notes } = optionalFile(
    context,
    "reference/alshomary-test-key-points.csv",
    "the submitted key points in github.com/webis-de/argmining-21-keypoint-analysis-sharedtask-code",
  );
  if (path === null) return { select: null, notes };
  const rows = (await readRows(path, ["key_point", "topic", "stance"])).map(({ cells }) => cells);
  const select: Selector<Listed> = async ({ topic, texts }, k) =>
    [
      ...groupBy(
        rows.filter((row) => row.topic === topic),
        ({ stance }) => stance,
      ).values(),
    ]
      .flatMap((side) => [...side.entries()])
      .sort(([a], [b]) => a - b)
      .slice(0, k)
      .map(([, { key_point: text, stance: sign }]) => {
        const stance = Number(sign) > 0 ? "pro" : "con";
        const source = texts.find(
          (own) => own.stance === stance && own.text.toLowerCase().includes(text.toLowerCase()),
        );
        return { text, stance, responseId: source?.id ?? null };
      });
  return { select, notes };
}

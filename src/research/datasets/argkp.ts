// ArgKP-2021 (Bar-Haim et al. 2020, Friedman et al. 2021), in the shared task's three files for each split.

import { groupBy } from "../../core/collections.js";
import type { Stance } from "../../core/result.js";
import { badRow, dataFile, readRows } from "./files.js";
import { isReserved } from "./leakage.js";

export type Split = "train" | "dev" | "test";

export interface Reference {
  id: string;
  text: string;
  stance: Stance | null;
  /** The id of a more general reference. */
  parent?: string | null;
}

export interface LabelledText extends Reference {
  /** By reference id, whether it matches. A pair that is missing is undecided. */
  labels: Map<string, boolean>;
}

/** Texts on one topic, labelled against reference key points. Ids are unique only within a split. */
export interface LabelledTopic {
  topic: string;
  split: string;
  texts: LabelledText[];
  references: Reference[];
}

export const matchedIds = ({ labels }: LabelledText): string[] => [...labels].flatMap(([id, yes]) => (yes ? [id] : []));

const stanceOf = (sign: string): Stance => (Number(sign) > 0 ? "pro" : "con");

export async function readArgKp(data: string, split: Split): Promise<LabelledTopic[]> {
  const file = (name: string): string => dataFile(data, `argkp/${name}_${split}.csv`);
  const args = await readRows(file("arguments"), ["arg_id", "argument", "topic", "stance"]);
  const keyPoints = await readRows(file("key_points"), ["key_point_id", "key_point", "topic", "stance"]);
  const labels = new Map(args.map(({ cells }) => [cells.arg_id, new Map<string, boolean>()]));
  for (const row of await readRows(file("labels"), ["arg_id", "key_point_id", "label"])) {
    const own = labels.get(row.cells.arg_id);
    if (!own)
      throw badRow(file("labels"), row, "names an argument that isn't in this split. Use the files of one release.");
    own.set(row.cells.key_point_id, Number(row.cells.label) === 1);
  }
  return [...groupBy(args, ({ cells }) => cells.topic)].map(([topic, rows]) => ({
    topic,
    split,
    texts: rows.map(({ cells }) => ({
      id: cells.arg_id,
      text: cells.argument,
      stance: stanceOf(cells.stance),
      labels: labels.get(cells.arg_id)!,
    })),
    references: keyPoints
      .filter(({ cells }) => cells.topic === topic)
      .map(({ cells }) => ({ id: cells.key_point_id, text: cells.key_point, stance: stanceOf(cells.stance) })),
  }));
}

/** The 20 topics that adapters are trained on. */
export async function readTrainingTopics(data: string): Promise<LabelledTopic[]> {
  return (await readArgKp(data, "train")).filter(({ topic }) => !isReserved(topic));
}

/** The 8 topics that settings are chosen on. */
export async function readLeftOutTopics(data: string): Promise<LabelledTopic[]> {
  const all = [...(await readArgKp(data, "train")), ...(await readArgKp(data, "dev"))];
  return all.filter(({ topic }) => isReserved(topic));
}

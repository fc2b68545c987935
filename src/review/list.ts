// A topic's key points after a person's edits, before anything is counted.

import { indexBy } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { KeyPoint, TopicResult } from "../core/result.js";
import type { Edit } from "./edits.js";

/**
 * A text that responses are counted against. A merged key point has several. Decisions belong to a wording, so that a
 * response rejected under "Potholes" still counts under "Fix the roads" when the two are merged.
 */
export interface Wording extends Pick<KeyPoint, "id" | "text" | "stance"> {
  /** By response, with the words as they stood when it was accepted or rejected. */
  decisions: Map<string, { accepted: boolean; text: string }>;
  /** By audited response: whether it makes this point. */
  judged: Map<string, boolean>;
}

export interface Point extends Pick<KeyPoint, "parent" | "source"> {
  /** Its own first. That gives the key point its id, text and side. */
  wordings: [Wording, ...Wording[]];
  edited: boolean;
  moved: boolean;
}

export interface List {
  /** By id. */
  points: Map<string, Point>;
  deleted: string[];
  audited: Set<string>;
}

/** Throws if an edit can't be made, so it also checks a new one. */
export function editList(draft: TopicResult, edits: readonly Edit[]): List {
  const points = new Map(draft.keyPoints.map((point) => [point.id, newPoint(point)]));
  const list: List = { points, deleted: [], audited: new Set() };
  const responses = indexBy(draft.responses, ({ id }) => id);
  const usedIds = new Set(points.keys());
  const find = (id: string): Point => points.get(id) ?? refuse(`There is no key point "${id}". Reload the page.`);
  const stanceOf = (id: string) => (responses.get(id) ?? refuse(`There is no response "${id}" in this topic.`)).stance;

  for (const edit of edits) {
    if (edit.type === "add") {
      let number = usedIds.size + 1;
      while (usedIds.has(`kp${number}`)) number++;
      const added = { id: `kp${number}`, text: edit.text, stance: edit.stance, parent: null, source: null };
      refuseRepeat(list, added);
      usedIds.add(added.id);
      points.set(added.id, { ...newPoint(added), edited: true });
      continue;
    }
    if (edit.type === "judge") {
      stanceOf(edit.responseId);
      const made = new Set(edit.keyPointIds.map(find));
      for (const point of points.values()) {
        for (const { judged } of point.wordings) judged.set(edit.responseId, made.has(point));
      }
      list.audited.add(edit.responseId);
      continue;
    }
    const point = find(edit.keyPointId);
    const [own] = point.wordings;
    switch (edit.type) {
      case "rename":
        refuseRepeat(list, { ...own, text: edit.text });
        own.text = edit.text;
        point.edited = edit.text !== draft.keyPoints.find(({ id }) => id === own.id)?.text;
        break;
      case "merge":
        merge(list, point, find(edit.into));
        break;
      case "nest":
        nest(list, point, edit.parent === null ? null : find(edit.parent));
        break;
      case "delete":
        list.deleted.push(...point.wordings.map(({ text }) => text));
        remove(list, point, point.parent);
        break;
      case "accept":
      case "reject": {
        const stance = stanceOf(edit.responseId);
        if (edit.type === "accept" && stance !== null && own.stance !== null && stance !== own.stance) {
          refuse("That response is on the other side. Choose a key point of its own side.");
        }
        for (const { decisions, text } of point.wordings)
          decisions.set(edit.responseId, { accepted: edit.type === "accept", text });
      }
    }
  }
  return list;
}

function refuse(message: string): never {
  throw new KpaError(message);
}

function newPoint({
  id,
  text,
  stance,
  parent,
  source,
}: Pick<KeyPoint, "id" | "text" | "stance" | "parent" | "source">): Point {
  const wording = { id, text, stance, decisions: new Map(), judged: new Map() };
  return { wordings: [wording], parent, source, edited: false, moved: false };
}

function refuseRepeat({ points }: List, { id, text, stance }: Pick<Wording, "id" | "text" | "stance">): void {
  const isSame = ({ wordings: [other] }: Point) =>
    other.id !== id && other.stance === stance && other.text.toLowerCase() === text.toLowerCase();
  if ([...points.values()].some(isSame)) refuse("Another key point has these words. Merge the two, or reword one.");
}

/** The key point itself, then each one above it. */
export function lineage({ points }: List, point: Point): Point[] {
  const line = [point];
  for (let above = point.parent; above !== null; above = line.at(-1)!.parent) line.push(points.get(above)!);
  return line;
}

function requireOneSide(a: Point, b: Point): void {
  if (a.wordings[0].stance !== b.wordings[0].stance)
    refuse("These key points are on different sides. Choose one of the same side.");
}

function merge(list: List, point: Point, into: Point): void {
  if (point === into) refuse("A key point can't be merged into itself. Choose another.");
  requireOneSide(point, into);
  if (lineage(list, into).includes(point)) into.parent = point.parent;
  into.wordings.push(...point.wordings);
  remove(list, point, into.wordings[0].id);
}

function nest(list: List, point: Point, parent: Point | null): void {
  if (parent) requireOneSide(point, parent);
  if (parent && lineage(list, parent).includes(point)) {
    refuse("A key point can't go under itself or one of its own sub-points. Choose another.");
  }
  point.parent = parent?.wordings[0].id ?? null;
  point.moved = true;
}

function remove({ points }: List, { wordings: [{ id }] }: Point, heir: string | null): void {
  points.delete(id);
  for (const other of points.values()) if (other.parent === id) other.parent = heir;
}

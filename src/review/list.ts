// A topic's key points and themes after a person's edits, before anything is counted.

import { sameSide } from "../assign/codes.js";
import { indexBy } from "../core/collections.js";
import { refuse } from "../core/errors.js";
import type { KeyPoint, TopicResult } from "../core/result.js";
import { type Codebook, draftCodebook, editThemes, findTheme, type Surroundings } from "./codebook.js";
import type { Edit, ThemeEdit } from "./edits.js";

interface Decision {
  accepted: boolean;
  /** The wording as it stood when a person decided. Null if the decision was made about other words. */
  text: string | null;
}

/**
 * A text that responses are counted against. A merged key point has several. Decisions belong to a wording, so that a
 * response rejected under "Potholes" still counts under "Fix the roads" when the first is merged into the second.
 */
export interface Wording extends Pick<KeyPoint, "id" | "text" | "stance"> {
  /** Its words before each rewording, newest first. */
  earlier: string[];
  /** By response. */
  decisions: Map<string, Decision>;
  /** By audited response: whether it makes this point. */
  judged: Map<string, boolean>;
}

export interface Point extends Pick<KeyPoint, "parent" | "source"> {
  /** Its own first. That gives the key point its id, text and side. */
  wordings: [Wording, ...Wording[]];
  label: string | null;
  theme: string | null;
  edited: boolean;
  moved: boolean;
  /** Whether a person merged another into it. */
  absorbed: boolean;
}

export interface List {
  /** By id. */
  points: Map<string, Point>;
  deleted: string[];
  audited: Set<string>;
  codebook: Codebook;
}

const isThemeEdit = (edit: Edit): edit is ThemeEdit => edit.type.startsWith("theme-");

/** Throws if an edit can't be made, so it also checks a new one. */
export function editList(draft: TopicResult, edits: readonly Edit[]): List {
  const points = new Map(draft.keyPoints.map((point) => [point.id, newPoint(point)]));
  const list: List = { points, deleted: [], audited: new Set(), codebook: draftCodebook(draft) };
  const responses = indexBy(draft.responses, ({ id }) => id);
  const usedIds = new Set(points.keys());
  const find = (id: string): Point => points.get(id) ?? refuse(`There is no key point "${id}". Reload the page.`);
  const around: Surroundings = {
    responses: draft.responses,
    responseOf: (id) => responses.get(id) ?? refuse(`There is no response "${id}" in this topic.`),
    moveKeyPoints(from, to) {
      const moved = [...points.values()].filter(({ theme }) => theme === from);
      for (const point of moved) point.theme = to(point.wordings[0].id);
      for (const point of moved)
        if (point.parent !== null && find(point.parent).theme !== point.theme) point.parent = null;
    },
  };

  for (const edit of edits) {
    if (isThemeEdit(edit)) {
      editThemes(list.codebook, edit, around);
      continue;
    }
    if (edit.type === "add") {
      let number = usedIds.size + 1;
      while (usedIds.has(`kp${number}`)) number++;
      const added = { id: `kp${number}`, text: edit.text, stance: edit.stance, parent: null, source: null };
      refuseRepeat(list, added);
      usedIds.add(added.id);
      points.set(added.id, { ...newPoint(added), edited: true });
      place(list, find(added.id), edit.themeId ?? null);
      continue;
    }
    if (edit.type === "judge") {
      around.responseOf(edit.responseId);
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
      case "label":
        point.label = edit.label === own.text ? null : edit.label;
        break;
      case "rename":
        refuseRepeat(list, { ...own, text: edit.text });
        own.earlier.unshift(own.text);
        own.text = edit.text;
        // A language model's label was checked against the words that it replaces, and no others.
        if (
          draft.keyPoints.some(({ id, label, modelWritten }) => id === own.id && modelWritten && label === point.label)
        )
          point.label = null;
        point.edited = !draft.keyPoints.some(({ id, text, edited }) => id === own.id && text === edit.text && !edited);
        break;
      case "merge":
        merge(list, point, find(edit.into));
        break;
      case "nest":
        nest(list, point, edit.parent === null ? null : find(edit.parent));
        break;
      case "place":
        place(list, point, edit.themeId);
        if (point.parent !== null && find(point.parent).theme !== point.theme) point.parent = null;
        break;
      case "delete":
        list.deleted.push(...point.wordings.map(({ text }) => text));
        remove(list, point, point.parent);
        break;
      case "accept":
      case "reject": {
        const response = around.responseOf(edit.responseId);
        if (edit.type === "accept" && !sameSide(response, own)) {
          refuse("That response is on the other side. Choose a key point of its own side.");
        }
        for (const { decisions, text } of point.wordings)
          decisions.set(edit.responseId, { accepted: edit.type === "accept", text });
      }
    }
  }
  return list;
}

type Listed = Pick<KeyPoint, "id" | "text" | "stance" | "parent" | "source"> & Partial<KeyPoint>;

/** A key point's own wording, then those that were merged into it before the review. */
export const wordingsOf = ({ id, text, stance, merged = [] }: Listed): Pick<Wording, "id" | "text" | "stance">[] => [
  { id, text, stance },
  ...merged.map((words, place) => ({ id: `${id}+${place + 1}`, text: words, stance })),
];

/** The decisions of an earlier review stand, as they do in a project that carries on from last year's. */
function newPoint(listed: Listed): Point {
  const { parent, source, label = null, theme = null, edited = false, matches = [], rejected = [] } = listed;
  const decisions: (readonly [string, Decision])[] = [
    ...matches.flatMap(({ responseId, accepted }) =>
      accepted ? [[responseId, { accepted, text: null }] as const] : [],
    ),
    ...rejected.map((responseId) => [responseId, { accepted: false, text: null }] as const),
  ];
  const [own, ...merged] = wordingsOf(listed).map(
    (wording): Wording => ({ ...wording, earlier: [], decisions: new Map(decisions), judged: new Map() }),
  );
  return { wordings: [own!, ...merged], label, theme, parent, source, edited, moved: false, absorbed: false };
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
  // A response that was rejected from the key point that remains must not come back through the other's wordings.
  for (const [responseId, { accepted }] of into.wordings[0].decisions) {
    for (const { decisions } of point.wordings) {
      if (!accepted && !decisions.has(responseId)) decisions.set(responseId, { accepted, text: null });
    }
  }
  into.wordings.push(...point.wordings);
  into.absorbed = true;
  place(list, point, into.theme);
  remove(list, point, into.wordings[0].id);
}

function nest(list: List, point: Point, parent: Point | null): void {
  if (parent) requireOneSide(point, parent);
  if (parent && lineage(list, parent).includes(point)) {
    refuse("A key point can't go under itself or one of its own sub-points. Choose another.");
  }
  point.parent = parent?.wordings[0].id ?? null;
  point.moved = true;
  if (parent) place(list, point, parent.theme);
}

/** Its sub-points go with it. */
function place(list: List, point: Point, themeId: string | null): void {
  if (themeId !== null && !sameSide(point.wordings[0], findTheme(list.codebook, themeId)))
    refuse("That theme is on the other side. Choose one of the key point's own side.");
  for (const other of list.points.values()) if (lineage(list, other).includes(point)) other.theme = themeId;
}

function remove({ points }: List, { wordings: [{ id }] }: Point, heir: string | null): void {
  points.delete(id);
  for (const other of points.values()) if (other.parent === id) other.parent = heir;
}

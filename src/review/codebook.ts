// A topic's themes and coded responses after a person's edits, before anything is counted.

import { sameSide } from "../assign/codes.js";
import { refuse } from "../core/errors.js";
import type { Response, Stance, Theme, TopicResult } from "../core/result.js";
import { comparable } from "../text/visible.js";
import type { ThemeEdit } from "./edits.js";

/** What responses are matched against. A merged theme has several, and so needs no new count. */
export interface Definition {
  id: string;
  wordings: string[];
  description: string | null;
  examples: string[];
}

export interface EditedTheme {
  id: string;
  label: string;
  parent: string | null;
  stance: Stance | null;
  catchAll: boolean;
  /** A net with no responses of its own. It goes when it is left empty. */
  isHeading: boolean;
  definitions: Definition[];
  /** Those that it had before each rewording, newest first. */
  earlier: Definition[][];
  searches: string[];
  /** The ids of responses that a person added to it, without coding them in full. */
  assigned: Set<string>;
  /** By audited response: whether it has this theme. */
  judged: Map<string, boolean>;
}

export interface Codebook {
  themes: EditedTheme[];
  /** By comparable text, in the order of coding. Responses with one text share their codes. */
  coded: Map<string, { text: string; codes: string[] }>;
  audited: Set<string>;
  usedIds: Set<string>;
}

/** What an edit of themes needs of the rest of the topic. */
export interface Surroundings {
  responses: readonly Response[];
  /** Throws if there is none. */
  responseOf(id: string): Response;
  /** Gives each key point of a theme the theme that `to` names for it. */
  moveKeyPoints(from: string, to: (keyPointId: string) => string | null): void;
}

export function definitionOf({ id, label, wordings = [label], description, examples = [] }: Theme): Definition {
  return { id, wordings, description, examples };
}

export function draftCodebook({ themes = [], coded: rows = [], responses }: TopicResult): Codebook {
  const coded = new Map(rows.map((row) => [comparable(row.text), row]));
  const textOf = new Map(responses.map(({ id, text }) => [id, text]));
  const edited = themes.map((theme): EditedTheme => {
    const own = theme.matches.filter(({ inherited }) => !inherited);
    const accepted = own.flatMap(({ responseId, accepted }) => (accepted ? [responseId] : []));
    return {
      ...newTheme(definitionOf(theme), theme.label, theme.stance ?? null, theme.parent),
      catchAll: theme.catchAll ?? false,
      isHeading: own.length === 0 && themes.some(({ parent }) => parent === theme.id),
      searches: theme.searches ?? [],
      assigned: new Set(accepted.filter((id) => !coded.has(comparable(textOf.get(id)!)))),
    };
  });
  return { themes: edited, coded, audited: new Set(), usedIds: new Set(themes.map(({ id }) => id)) };
}

const newTheme = (
  definition: Definition,
  label: string,
  stance: Stance | null,
  parent: string | null,
): EditedTheme => ({
  ...{ id: definition.id, label, parent, stance, catchAll: false, isHeading: false },
  ...{ definitions: [definition], earlier: [], searches: [], assigned: new Set(), judged: new Map() },
});

/** All of a theme's definitions, as one. */
export function joinDefinitions({ id, definitions }: EditedTheme): Definition {
  const distinct = (texts: (string | null)[]): string[] => [...new Set(texts)].filter((text) => text !== null);
  return {
    id,
    wordings: distinct(definitions.flatMap(({ wordings }) => wordings)),
    description: distinct(definitions.map(({ description }) => description)).join("; ") || null,
    examples: distinct(definitions.flatMap(({ examples }) => examples)),
  };
}

export const findTheme = ({ themes }: Codebook, id: string): EditedTheme =>
  themes.find((theme) => theme.id === id) ?? refuse(`There is no theme "${id}". Reload the page.`);

export const isNet = (themes: readonly Pick<Theme, "parent">[], id: string): boolean =>
  themes.some(({ parent }) => parent === id);

/** Throws if the edit can't be made. */
export function editThemes(book: Codebook, edit: ThemeEdit, around: Surroundings): void {
  const find = (id: string): EditedTheme => findTheme(book, id);
  switch (edit.type) {
    case "theme-add":
      book.themes.push(create(book, edit.label, edit.stance, null, edit.description));
      break;
    case "theme-label":
      refuseTwin(book, { ...find(edit.themeId), label: edit.label });
      find(edit.themeId).label = edit.label;
      break;
    case "theme-reword": {
      const theme = requirePlain(book, find(edit.themeId), "reworded");
      const { wordings, description } = edit;
      theme.earlier.unshift(theme.definitions);
      theme.definitions = [{ ...joinDefinitions(theme), wordings, description: description || null }];
      break;
    }
    case "theme-merge":
      merge(book, find(edit.themeId), find(edit.into), around);
      break;
    case "theme-split":
      split(book, requirePlain(book, find(edit.themeId), "split"), edit.parts, around);
      break;
    case "theme-net":
      buildNet(book, edit.label, edit.themeIds.map(find));
      break;
    case "theme-nest":
      nest(book, find(edit.themeId), edit.parent === null ? null : find(edit.parent));
      break;
    case "theme-delete":
      remove(book, find(edit.themeId), null, around);
      break;
    case "theme-code":
      for (const id of edit.responseIds) code(book, around.responseOf(id), edit.themeIds.map(find));
      break;
    case "theme-assign":
      for (const id of edit.responseIds) assign(book, around.responseOf(id), find(edit.themeId));
      break;
    case "theme-search": {
      const theme = find(edit.themeId);
      if (theme.catchAll) refuse("A catch-all takes only what no other theme does. Keep the search under another.");
      theme.searches = [...theme.searches.filter((own) => own !== edit.search), ...(edit.keep ? [edit.search] : [])];
      break;
    }
    case "theme-judge": {
      const { id } = around.responseOf(edit.responseId);
      const given = edit.themeIds.map(find);
      for (const theme of book.themes) theme.judged.set(id, given.includes(theme));
      book.audited.add(id);
    }
  }
  const isEmpty = ({ id, isHeading }: EditedTheme): boolean => isHeading && !isNet(book.themes, id);
  for (let net = book.themes.find(isEmpty); net; net = book.themes.find(isEmpty)) remove(book, net, null, around);
}

function create(
  book: Codebook,
  label: string,
  stance: Stance | null,
  parent: string | null,
  description: string | null = null,
): EditedTheme {
  let number = book.usedIds.size + 1;
  while (book.usedIds.has(`t${number}`)) number++;
  const definition = { id: `t${number}`, wordings: [label], description: description || null, examples: [] };
  const theme = newTheme(definition, label, stance, parent);
  refuseTwin(book, theme);
  book.usedIds.add(theme.id);
  return theme;
}

function refuseTwin({ themes }: Codebook, { id, label, stance, parent }: EditedTheme): void {
  const beside = themes.filter((other) => other.id !== id && other.stance === stance && other.parent === parent);
  if (beside.some((other) => comparable(other.label) === comparable(label)))
    refuse("Another theme has this label. Merge the two, or choose other words.");
}

function requirePlain(book: Codebook, theme: EditedTheme, done: string): EditedTheme {
  if (theme.catchAll) refuse(`A catch-all takes what no other theme does, so it can't be ${done}.`);
  if (isNet(book.themes, theme.id)) refuse(`A net can't be ${done}. Choose one of the themes in it.`);
  return theme;
}

function requireSide(response: Response, theme: EditedTheme): void {
  if (!sameSide(response, theme)) refuse("That response is on the other side. Choose a theme of its own side.");
}

/** The theme itself, then each net above it. */
const lineage = (book: Codebook, theme: EditedTheme): EditedTheme[] => [
  theme,
  ...(theme.parent === null ? [] : lineage(book, findTheme(book, theme.parent))),
];

/** With an `heir`, that takes all that the theme held. With none, the themes in it move up. */
function remove(book: Codebook, theme: EditedTheme, heir: string | null, { moveKeyPoints }: Surroundings): void {
  book.themes = book.themes.filter((other) => other !== theme);
  for (const other of book.themes) if (other.parent === theme.id) other.parent = heir ?? theme.parent;
  moveKeyPoints(theme.id, () => heir);
  for (const [key, { text, codes }] of book.coded) {
    const kept = codes.flatMap((id) => (id === theme.id ? (heir ?? []) : id));
    book.coded.set(key, { text, codes: [...new Set(kept)] });
  }
}

function merge(book: Codebook, theme: EditedTheme, into: EditedTheme, around: Surroundings): void {
  if (theme === into) refuse("A theme can't be merged into itself. Choose another.");
  if (theme.stance !== into.stance) refuse("These themes are on different sides. Choose one of the same side.");
  if (theme.catchAll || into.catchAll)
    refuse("A catch-all can't be merged. Delete a theme, and it takes its responses.");
  if (isNet(book.themes, theme.id) !== isNet(book.themes, into.id))
    refuse("A net can be merged only with another net. Move the theme into the net instead.");
  if (lineage(book, into).includes(theme)) into.parent = theme.parent;
  into.definitions = [...into.definitions, ...theme.definitions];
  into.earlier.push(...theme.earlier);
  into.isHeading &&= theme.isHeading;
  into.searches = [...new Set([...into.searches, ...theme.searches])];
  for (const id of theme.assigned) into.assigned.add(id);
  for (const [id, has] of theme.judged) into.judged.set(id, has || (into.judged.get(id) ?? false));
  remove(book, theme, into.id, around);
}

/** Nobody has said which part a coded response belongs to. So it keeps its other themes, and can be coded again. */
function split(
  book: Codebook,
  theme: EditedTheme,
  parts: readonly { label: string; keyPointIds: readonly string[] }[],
  around: Surroundings,
): void {
  const open = new Map([...book.coded].filter(([, { codes }]) => codes.includes(theme.id)));
  for (const { id, text } of open.size > 0 ? around.responses : []) {
    for (const other of open.get(comparable(text))?.codes ?? []) findTheme(book, other).assigned.add(id);
  }
  for (const key of open.keys()) book.coded.delete(key);
  const place = book.themes.indexOf(theme);
  book.themes.splice(place, 1);
  for (const [at, { label }] of parts.entries())
    book.themes.splice(place + at, 0, create(book, label, theme.stance, theme.parent));
  const partOf = (keyPointId: string): number => parts.findIndex(({ keyPointIds }) => keyPointIds.includes(keyPointId));
  around.moveKeyPoints(theme.id, (keyPointId) => book.themes[place + Math.max(0, partOf(keyPointId))]!.id);
}

function buildNet(book: Codebook, label: string, members: readonly EditedTheme[]): void {
  const shared = <Value>(values: Value[]): Value | null => (new Set(values).size === 1 ? values[0]! : null);
  const [stance, parent] = [shared(members.map((own) => own.stance)), shared(members.map((own) => own.parent))];
  const net = { ...create(book, label, stance, parent), isHeading: true };
  const first = book.themes.findIndex((theme) => members.includes(theme));
  book.themes.splice(first, 0, net);
  for (const member of members) nest(book, member, net);
}

function nest(book: Codebook, theme: EditedTheme, net: EditedTheme | null): void {
  if (theme.catchAll) refuse("A catch-all would take other responses in another net, so it can't be moved.");
  if (net && !net.isHeading && !isNet(book.themes, net.id)) refuse("That theme is not a net. Build a net of the two.");
  if (net && lineage(book, net).includes(theme)) refuse("A net can't go into itself, or into a net that it holds.");
  if (net?.stance && net.stance !== theme.stance) refuse("That net is on another side. Choose one of the same side.");
  theme.parent = net?.id ?? null;
  refuseTwin(book, theme);
}

function code(book: Codebook, response: Response, themes: readonly EditedTheme[]): void {
  for (const theme of themes) requireSide(response, theme);
  book.coded.set(comparable(response.text), { text: response.text, codes: [...new Set(themes.map(({ id }) => id))] });
}

function assign(book: Codebook, response: Response, theme: EditedTheme): void {
  requireSide(response, theme);
  const codes = book.coded.get(comparable(response.text))?.codes;
  if (codes) code(book, response, [...codes.map((id) => findTheme(book, id)), theme]);
  else theme.assigned.add(response.id);
}

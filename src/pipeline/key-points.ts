import { z } from "zod";
import type { Draft } from "../assign/codes.js";
import { indexBy } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import type { KeyPointInput } from "../core/inputs.js";
import { optionalId, optionalStance, optionalText, parseList, quote } from "../core/validate.js";
import { LIMITS } from "../input/limits.js";
import { comparable } from "../text/visible.js";
import { type PreparedCodebook, themeFinder } from "./codebook.js";
import { shareOut } from "./share-out.js";

/** A supplied key point, with an id that is unique in its topic. */
export type PreparedKeyPoint = Draft & { id: string };

const wording = z.string("a string").refine((text) => text.trim() !== "", "the wording of a key point");
const keyPointInput = z.object(
  {
    text: wording,
    id: optionalId,
    topic: optionalText,
    stance: optionalStance,
    parent: optionalId,
    label: optionalText,
    modelWritten: z.boolean("true or false").nullish(),
    theme: optionalId,
    merged: z.array(wording, "a list of strings").nullish(),
  },
  "a string or an object with a text",
);

type Input = z.infer<typeof keyPointInput>;

function given(value: string | number | null | undefined): string | null {
  const text = String(value ?? "");
  return text.trim() === "" ? null : text;
}

/** Keeps the given ids, and numbers the others by their place in the list, passing over numbers that are taken. */
function assignIds(inputs: readonly Input[]): string[] {
  const taken = new Set<string>();
  for (const input of inputs) {
    const id = given(input.id);
    if (id === null) continue;
    if (taken.has(id)) throw new KpaError(`Two key points of one topic have the id ${quote(id)}. Give each its own.`);
    taken.add(id);
  }
  let number = 0;
  return inputs.map((input, index) => {
    const id = given(input.id);
    if (id !== null) return id;
    number = Math.max(number, index) + 1;
    while (taken.has(`kp${number}`)) number++;
    return `kp${number}`;
  });
}

/** Turns each `parent` from an id or a text into an id. Where both sides share a text, the child's own side wins. */
function resolveParents(points: readonly PreparedKeyPoint[]): PreparedKeyPoint[] {
  const ids = new Set(points.map(({ id }) => id));
  const byText = new Map<string, string>();
  for (const {
    id,
    wordings: [text],
    stance,
  } of points.toReversed()) {
    byText.set(`${stance} ${comparable(text)}`, id).set(`any ${comparable(text)}`, id);
  }
  return points.map((point) => {
    if (point.parent === null || ids.has(point.parent)) return point;
    const wording = comparable(point.parent);
    const parent = byText.get(`${point.stance} ${wording}`) ?? byText.get(`any ${wording}`);
    if (parent !== undefined) return { ...point, parent };
    throw new KpaError(
      `The key point ${quote(point.wordings[0])} has the parent ${quote(point.parent)}, which is neither the id nor the text of a key point of its topic.`,
    );
  });
}

function refuseCycles(points: readonly PreparedKeyPoint[]): void {
  const byId = new Map(points.map((point) => [point.id, point]));
  const firstReachedFrom = new Map<PreparedKeyPoint, PreparedKeyPoint>();
  for (const start of points) {
    let point: PreparedKeyPoint | undefined = start;
    while (point && !firstReachedFrom.has(point)) {
      firstReachedFrom.set(point, start);
      point = point.parent === null ? undefined : byId.get(point.parent);
    }
    if (point && firstReachedFrom.get(point) === start) {
      throw new KpaError(
        `The parents of the key point ${quote(point.wordings[0])} lead back to it. Remove one of them.`,
      );
    }
  }
}

function refuseDeepNesting(points: readonly PreparedKeyPoint[]): void {
  const parents = new Map(points.map(({ id, parent }) => [id, parent]));
  for (const point of points) {
    let levels = 1;
    for (let above = point.parent; above !== null; above = parents.get(above) ?? null) {
      if (++levels <= LIMITS.keyPointLevels) continue;
      throw new KpaError(
        `The key point ${quote(point.wordings[0])} is nested deeper than the limit of ${LIMITS.keyPointLevels} levels. Use fewer levels.`,
      );
    }
  }
}

function prepareList(inputs: readonly Input[], codebook: PreparedCodebook | undefined): PreparedKeyPoint[] {
  const ids = assignIds(inputs);
  const points = resolveParents(
    inputs.map(
      ({ text, label, modelWritten, stance, parent, merged }, i): PreparedKeyPoint => ({
        id: ids[i]!,
        label: given(label),
        ...(modelWritten && given(label) && { modelWritten }),
        wordings: [text.trim(), ...(merged ?? [])],
        stance: stance ?? null,
        parent: given(parent),
        source: null,
        ...themeOf(inputs[i]!, codebook),
      }),
    ),
  );
  refuseCycles(points);
  refuseDeepNesting(points);
  return points;
}

/** Without a codebook, a key point's theme is of no use, and is left out. */
function themeOf({ text, theme }: Input, codebook: PreparedCodebook | undefined): Pick<Draft, "theme"> {
  if (!codebook || given(theme) === null) return {};
  const [found] = themeFinder(codebook.themes)(String(theme));
  if (found) return { theme: found.id };
  throw new KpaError(
    `The key point ${quote(text)} has the theme ${quote(String(theme))}, which is not in the codebook.`,
  );
}

/** Checks a supplied list and shares it out: one list for each of `topics`, with the key points of its codebook. */
export function prepareKeyPoints(
  keyPoints: readonly (string | KeyPointInput)[],
  topics: readonly (string | null)[],
  warn: (message: string) => void,
  codebooks?: readonly PreparedCodebook[],
): PreparedKeyPoint[][] {
  const inputs = parseList("keyPoints", keyPoints, keyPointInput);
  if (inputs.length === 0 && !codebooks)
    throw new KpaError("The list of key points is empty. Give at least one to count against.");
  const lists = inputs.length > 0 ? shareOut(inputs, topics, { noun: "key point", warn }) : [];
  return topics.map((_, place) => {
    const listed = parseList("The codebook's keyPoints", codebooks?.[place]?.keyPoints ?? [], keyPointInput);
    return prepareList(join(lists[place] ?? [], listed), codebooks?.[place]);
  });
}

/** A key point that both lists have is counted once. Where only the id is shared, the first list keeps it. */
function join(own: readonly Input[], listed: readonly Input[]): Input[] {
  const keyOf = ({ text, stance }: Input): string => `${stance ?? ""} ${comparable(text)}`;
  const [ownKeys, ownIds] = [new Set(own.map(keyOf)), new Set(own.map(({ id }) => given(id)))];
  const [themes, texts] = [indexBy(listed, keyOf), indexBy(listed, ({ id }) => given(id))];
  const more = listed.flatMap((input) => {
    if (ownKeys.has(keyOf(input))) return [];
    const parent =
      own.length > 0 && given(input.parent) ? (texts.get(given(input.parent))?.text ?? input.parent) : input.parent;
    return [{ ...input, parent, id: ownIds.has(given(input.id)) ? null : input.id }];
  });
  return [...own.map((input) => ({ ...input, theme: input.theme ?? themes.get(keyOf(input))?.theme })), ...more];
}

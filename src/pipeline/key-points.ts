import { z } from "zod";
import type { Draft } from "../assign/codes.js";
import { KpaError } from "../core/errors.js";
import type { KeyPointInput } from "../core/inputs.js";
import { optionalId, optionalStance, optionalText, parseList, quote, quoteSome } from "../core/validate.js";
import { comparable } from "./topics.js";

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

function prepareList(inputs: readonly Input[]): PreparedKeyPoint[] {
  const ids = assignIds(inputs);
  const points = resolveParents(
    inputs.map(
      ({ text, stance, parent, merged }, i): PreparedKeyPoint => ({
        id: ids[i]!,
        label: null,
        wordings: [text.trim(), ...(merged ?? [])],
        stance: stance ?? null,
        parent: given(parent),
        source: null,
      }),
    ),
  );
  refuseCycles(points);
  return points;
}

/** Checks a supplied list and shares it out: one list for each of `topics`, in the order given. */
export function prepareKeyPoints(
  keyPoints: readonly (string | KeyPointInput)[],
  topics: readonly (string | null)[],
  warn: (message: string) => void,
): PreparedKeyPoint[][] {
  const inputs = parseList("keyPoints", keyPoints, keyPointInput);
  if (inputs.length === 0) throw new KpaError("The list of key points is empty. Give at least one to count against.");

  const keys = inputs.map(({ topic }) => comparable(topic ?? ""));
  const named = new Map(keys.flatMap((key, i) => (key === "" ? [] : [[key, inputs[i]!.topic!] as const])));
  // With one topic on each side, a difference is only in wording: last year's list against this year's question.
  if (topics.length === 1 && named.size === 1) return [prepareList(inputs)];

  const wanted = topics.map((topic) => comparable(topic ?? ""));
  const lists = wanted.map((topic) => prepareList(inputs.filter((_, i) => keys[i] === "" || keys[i] === topic)));

  const bare = topics.filter((_, i) => lists[i]!.length === 0).map((topic) => topic ?? "(no topic)");
  if (bare.length > 0) warn(`No key point belongs to ${quoteSome(bare)}, so the responses there are all unmatched.`);
  for (const topic of wanted) named.delete(topic);
  if (named.size > 0) {
    warn(
      `The key points for ${quoteSome([...named.values()])} are left out, as no response has that topic. Word the topics alike in both files, or set --topic.`,
    );
  }
  return lists;
}

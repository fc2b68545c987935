// Praise, complaints, and words of praise that are not praise: sarcasm and wishes. Sentence frames are filled from
// scenes, so the same words come with either label and only the tone tells which.

import { readFile } from "node:fs/promises";
import { drawSome, type Random } from "../../core/random.js";
import { recipeFile } from "../../research/datasets/files.js";
import type { JudgedResponse } from "./context-examples.js";
import { fill } from "./frame-examples.js";

/** One thing that is judged, with words for it on one scale. */
interface Scene {
  subject: string;
  number: "one" | "many" | "mass";
  praise: string[];
  complaint: string[];
  better: string;
  badThing: string;
  badEvent: string;
  goodEvent: string;
}

type Tone = "pleased" | "displeased" | "sarcastic" | "wishing" | "pleasedOverall" | "displeasedOverall" | "mixed";

/** `slotsOf` says what the slots of a frame stand for. */
export interface ToneFrames extends Record<Tone, string[]> {
  scenes: Scene[];
  /** Questions that ask for praise, for complaints, and for neither. */
  questions: Record<"good" | "bad" | "neutral", string[]>;
}

const KEY_POINTS = ["{S} {is} {X}", "{S} {was} {X}", "{S} {was} {X}", "{X} {s}"];
const OVERALL = { praise: ["good", "great", "excellent"], complaint: ["bad", "poor", "terrible"] };

export const readToneFrames = async (): Promise<ToneFrames> =>
  JSON.parse(await readFile(recipeFile("written-tone-frames.json"), "utf8")) as ToneFrames;

/** A pair or two of each tone. */
export function fillToneFrames(frames: ToneFrames, random: Random): JudgedResponse[] {
  const one = <Item>(items: readonly Item[]): Item => drawSome(items, 1, random)[0]!;
  const chance = (probability: number): boolean => random() < probability;

  function slotsOf(scene: Scene) {
    const { subject, number } = scene;
    const [is, was, needs] = number === "many" ? ["are", "were", "need"] : ["is", "was", "needs"];
    return {
      ...{ S: `the ${subject}`, s: subject, a: number === "one" ? "a" : "", is, was, needs },
      ...{ A: one(scene.praise), B: one(scene.complaint), C: scene.better },
      ...{ M: scene.badThing, E: scene.badEvent, F: scene.goodEvent },
    };
  }
  const write = (frame: string, slots: Record<string, string>): string =>
    fill(frame.replaceAll("{a} ", slots.a ? "a " : ""), slots).replace(/\b(a) (?=[aeio]|un)/gi, "$1n ");

  /** Against a key point that praises or complains, often in the text's own word. */
  function pair(scene: Scene, frame: string, pleased: boolean | null, praises: boolean, more = {}): JudgedResponse {
    const slots = { ...slotsOf(scene), ...more };
    const own = praises ? slots.A : slots.B;
    const X = chance(0.6) ? own : one(praises ? scene.praise : scene.complaint);
    return {
      question: one(frames.questions.neutral),
      text: write(frame, slots),
      keyPoint: write(one(KEY_POINTS), { ...slots, X }),
      verdict: pleased === null ? { different: 1 } : pleased === praises ? { match: 1 } : { opposite: 1 },
    };
  }
  const toned = (tone: Tone, pleased: boolean, praises: boolean, words = {}): JudgedResponse =>
    pair({ ...one(frames.scenes), ...words }, one(frames[tone]), pleased, praises);

  /** A bare subject takes its tone from the question. */
  function named(): JudgedResponse {
    const asks = one(["good", "bad", "bad", "neutral"] as const);
    const frame = one(asks === "bad" ? ["{s}", "{S}", "{C} {s}"] : ["{s}", "{S}"]);
    const pleased = asks === "neutral" ? null : asks === "good";
    return { ...pair(one(frames.scenes), frame, pleased, chance(0.5)), question: one(frames.questions[asks]) };
  }

  function mixed(): JudgedResponse[] {
    const [first, second] = drawSome(frames.scenes, 2, random) as [Scene, Scene];
    const pleased = chance(0.5);
    const [own, others] = [slotsOf(first), slotsOf(second)];
    const [X, Y] = pleased ? [own.A, others.B] : [own.B, others.A];
    const clauses = { other: `${others.S} ${others.was} ${Y}`, terse: `${Y} ${others.s}` };
    const text = write(one(frames.mixed), { ...own, X, ...clauses });
    return [
      pair(first, text, pleased, pleased === chance(0.7), own),
      pair(second, text, !pleased, chance(0.5), others),
    ];
  }

  const overall = chance(0.5);
  return [
    ...[true, chance(0.6)].flatMap((praises) => [toned("sarcastic", false, praises), toned("pleased", true, praises)]),
    toned("wishing", false, true),
    toned(one(["wishing", "displeased"]), false, chance(0.3)),
    toned(overall ? "pleasedOverall" : "displeasedOverall", overall, overall === chance(0.7), OVERALL),
    named(),
    ...(chance(0.6) ? mixed() : []),
  ];
}

// Sentence frames filled at random. The same words come as a match, an opposite and another point, so that only the
// way they are put together tells which.

import { readFile } from "node:fs/promises";
import { drawSome, type Random, shuffled } from "../../core/random.js";
import type { Pair, Verdict } from "../../models/verifier.js";
import { recipeFile } from "../../research/datasets/files.js";

type Wordings = string[];
type Kind = "affirm" | "deny" | "denyPraise" | "praise" | "blame" | "refer" | "both" | "for" | "against";

/** In a frame, S and T are subjects (s and t without "the"), A and B what is said of them, and P a pronoun. */
export interface Frames extends Record<Kind | "amounts" | "proposals" | "proposalKeyPoints", Wordings> {
  groups: { subjects: Wordings; scales: [praise: Wordings, complaint: Wordings][] }[];
  up: { keyPoints: Wordings; texts: Wordings };
  down: { keyPoints: Wordings; texts: Wordings };
}

export type FilledFrame = Pair & { label: keyof Verdict };

export const readFrames = async (): Promise<Frames> =>
  JSON.parse(await readFile(recipeFile("written-frames.json"), "utf8")) as Frames;

export const fill = (frame: string, slots: Record<string, string>): string =>
  frame
    .replace(/\{(\w+)\}/g, (_, slot: string) => slots[slot]!)
    .replace(/(?<=^|[.?] )[a-z]/g, (letter) => letter.toUpperCase());

/** A few pairs of each kind. */
export function fillFrames(frames: Frames, random: Random): FilledFrame[] {
  const one = <Item>(items: readonly Item[]): Item => drawSome(items, 1, random)[0]!;
  const either = (): number => Number(random() < 0.5);
  const agrees = (same: boolean): keyof Verdict => (same ? "match" : "opposite");

  function opinion(kind: Kind): FilledFrame[] {
    const { subjects, scales } = one(frames.groups);
    const [S, T] = drawSome(subjects, 2, random) as [string, string];
    const overall = kind === "praise" || kind === "blame";
    const [scale, other] = [
      overall
        ? [
            ["good", "great"],
            ["bad", "poor"],
          ]
        : one(scales),
      one(scales),
    ];
    const side = kind === "blame" ? 1 : kind === "praise" || kind === "denyPraise" ? 0 : either();
    const P = frames.groups.some((group) => group.subjects.includes(S) && group.subjects.includes("the driver"))
      ? one(["he", "she"])
      : "it";
    const slots = { S, T, P, s: S.slice(4), t: T.slice(4), A: one(scale[side]!), B: one(other[1 - side]!) };
    const text = fill(one(frames[kind]), slots);
    const pair = (subject: string, said: Wordings, label: keyof Verdict): FilledFrame => ({
      text,
      keyPoint: fill(one(["{S} is {A}", "{S} was {A}"]), { S: subject, A: either() ? said[0]! : one(said) }),
      label,
    });
    if (kind === "deny" || kind === "denyPraise") return [pair(S, scale[side]!, "opposite")];
    if (kind === "affirm") return [pair(S, scale[side]!, "match")];
    const asked = either();
    if (kind === "refer") return [pair(S, scale[side]!, "match"), pair(T, scale[side]!, "different")];
    const first = pair(S, scale[asked]!, agrees(asked === side));
    const second = either();
    return kind === "both" ? [first, pair(T, other[second]!, agrees(second !== side))] : [first];
  }

  function direction(): FilledFrame {
    const [said, asked] = [one([frames.up, frames.down]), one([frames.up, frames.down])];
    const slots = { S: one(frames.amounts) };
    return {
      text: fill(one(said.texts), slots),
      keyPoint: fill(one(asked.keyPoints), slots),
      label: agrees(said === asked),
    };
  }

  function proposal(kind: "for" | "against"): FilledFrame {
    const [X, ...others] = drawSome(frames.proposals, 2 + either(), random) as [string, ...string[]];
    const items = shuffled([X, ...others], random);
    const L = items.map((item) => `- ${item}`).join("\n");
    const I = `${items.slice(0, -1).join(", ")} ${one(["and", "or"])} ${items.at(-1)}`;
    return {
      text: fill(one(frames[kind]), { X, L, I }),
      keyPoint: fill(one(frames.proposalKeyPoints), { X }),
      label: agrees(kind === "for"),
    };
  }

  const kinds = ["affirm", "deny", "denyPraise", one(["praise", "praise", "blame"] as const), "refer", "both"] as const;
  return [...kinds.flatMap(opinion), direction(), proposal("for"), proposal("against")];
}

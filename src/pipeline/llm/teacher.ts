// A language model as the coder of a few responses, and the test that it must pass before its coding is used.

import { labelOf } from "../../assign/themes/codebook.js";
import type { FittedThemes } from "../../assign/themes/fit.js";
import { groupBy, mean, topIndices } from "../../core/collections.js";
import type { Response } from "../../core/result.js";
import type { Llm } from "../../models/llm/llm.js";
import { LlmFault } from "../../models/llm/options.js";
import { codeResponse, isCodable } from "../../models/llm/requests.js";
import { membersOf } from "./members.js";

export const TESTED_ON = 12;
/** Agreement beyond chance, where 0 is chance and 1 is perfect. These are the usual bounds of "moderate" and "substantial". */
const LEAST_AGREEMENT = { withLocalModels: 0.4, withItself: 0.6 };
/** A teacher is given up once it has left this many responses without an answer. */
const MOST_UNANSWERED = 4;

/** A reply may add this many themes to those that the local models give a response, or as many as they give. */
const MOST_ADDED = 2;

/** Adding more is the sign of a model that lists the codebook, or of a response that told it what to say. */
export const isPlausible = (given: readonly number[], local: readonly number[]): boolean =>
  given.filter((theme) => !local.includes(theme)).length <= Math.max(MOST_ADDED, local.length);

/** A response's themes, as places in the codebook. Null if the model gave no usable answer. */
export type Teacher = (response: Response, reversed?: boolean) => Promise<number[] | null>;

export function createTeacher(llm: Llm, question: string | null, { codes, list }: FittedThemes): Teacher {
  const namesakes = groupBy(codes, (code) => `${code.stance} ${labelOf(code)}`);
  const codebook = codes.flatMap((code, place) => {
    // A catch-all, and a net that is only a heading, are filled by the tally.
    if (list.themes[place]!.wordings.length === 0) return [];
    const net = code.parent === null ? undefined : codes.find(({ id }) => id === code.parent);
    const isRepeated = namesakes.get(`${code.stance} ${labelOf(code)}`)!.length > 1;
    const name = isRepeated ? `${net ? labelOf(net) : code.id}: ${labelOf(code)}` : labelOf(code);
    return [{ ...code, name, place }];
  });
  let unanswered = 0;
  return async ({ text, stance }, reversed = false) => {
    const open = codebook.filter((code) => !stance || !code.stance || code.stance === stance);
    if (open.length === 0) return [];
    const answer = await llm.ask(codeResponse(question, reversed ? open.toReversed() : open, text));
    if (typeof answer !== "string")
      return open.flatMap(({ name, place }) => (answer.codes.includes(name) ? [place] : []));
    if (++unanswered >= MOST_UNANSWERED) throw new LlmFault(answer);
    return null;
  };
}

/** A response, and the theme that the local models are sure of. Null if they give it none. */
type Case = { response: Response; theme: number | null };

/** The clearest responses of the largest themes, in turn. Where only one theme has any, those with no theme are the contrast. */
function chooseCases(themes: FittedThemes, members: readonly Response[][]): Case[] {
  const sizes = members.map(({ length }) => length);
  const lists = topIndices(sizes, TESTED_ON / 2)
    .filter((theme) => sizes[theme]! > 0)
    .map((theme) => members[theme]!.map((response): Case => ({ response, theme })));
  if (lists.length === 1) {
    const coded = new Set(members.flat());
    lists.push(themes.sample.flatMap(({ response }) => (coded.has(response) ? [] : [{ response, theme: null }])));
  }
  const ranked = lists
    .flatMap((list) => list.filter(({ response }) => isCodable(response.text)).map((own, rank) => ({ ...own, rank })))
    .sort((a, b) => a.rank - b.rank);
  return [...groupBy(ranked, ({ response }) => response).values()].slice(0, TESTED_ON).map(([first]) => first!);
}

/**
 * Has it code some clear responses twice, with the codebook in opposite orders. Throws if it is hardly better than
 * chance at finding their themes, or at repeating itself.
 */
export async function testTeacher(teacher: Teacher, themes: FittedThemes): Promise<void> {
  const members = membersOf(themes);
  const cases = chooseCases(themes, members);
  if (new Set(cases.map(({ theme }) => theme)).size < 2)
    throw new LlmFault("too few responses have a clear theme to test it on");
  const codeAll = async (reversed: boolean): Promise<number[][]> => {
    const answers: number[][] = [];
    for (const { response } of cases) answers.push((await teacher(response, reversed)) ?? []);
    return answers;
  };
  const first = await codeAll(false);
  const usable = cases.map(({ response }, at) => {
    const local = [...members.keys()].filter((theme) => members[theme]!.includes(response));
    return isPlausible(first[at]!, local);
  });
  const found = beyondChance(cases, (a, b) => {
    const { theme } = cases[a]!;
    return Number(usable[b] && (theme === null ? first[b]!.length === 0 : first[b]!.includes(theme)));
  });
  if (found < LEAST_AGREEMENT.withLocalModels)
    throw new LlmFault(`it coded clear responses little better than at random (agreement ${found.toFixed(2)})`);
  const second = await codeAll(true);
  const repeated = beyondChance(cases, (a, b) => overlap(first[a]!, second[b]!));
  if (repeated < LEAST_AGREEMENT.withItself)
    throw new LlmFault(`it disagreed with itself when asked twice (agreement ${repeated.toFixed(2)})`);
}

const overlap = (a: readonly number[], b: readonly number[]): number =>
  a.length + b.length === 0 ? 1 : (2 * a.filter((theme) => b.includes(theme)).length) / (a.length + b.length);

/** As Cohen's kappa. Chance is the agreement between any two cases of one side, since each side has its own themes. */
function beyondChance(cases: readonly Case[], agree: (a: number, b: number) => number): number {
  const sides = [...groupBy(cases.keys(), (at) => cases[at]!.response.stance).values()];
  const observed = mean([...cases.keys()].map((at) => agree(at, at)));
  const chance = mean(sides.flatMap((side) => side.map((a) => mean(side.map((b) => agree(a, b))))));
  return chance < 1 ? (observed - chance) / (1 - chance) : 0;
}

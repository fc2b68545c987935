// Themes in a language model's words. The local models check each label and description against the responses.

import { embedAll } from "../../assign/reader.js";
import type { Survey } from "../../assign/survey.js";
import { labelOf, type ThemeCode } from "../../assign/themes/codebook.js";
import { distinctSample, type FittedThemes, fitThemes } from "../../assign/themes/fit.js";
import { groupBy } from "../../core/collections.js";
import type { Response } from "../../core/result.js";
import { chooseFacilities } from "../../discover/facility-location.js";
import type { Llm } from "../../models/llm/llm.js";
import { LlmFault } from "../../models/llm/options.js";
import { draftCodebook, MOST_DRAFTED, nameTheme, type WrittenTheme } from "../../models/llm/requests.js";
import { dot } from "../../nn/vectors.js";
import { modelText } from "../../text/tidy.js";
import { comparable } from "../../text/visible.js";
import { isCatchAll } from "../codebook.js";
import { membersOf } from "./members.js";

/** The sample shrinks if it doesn't fit the model's context. */
export const DRAFT_SIZES = [60, 30, 15] as const;
export const NAMED_FROM = 5;
const CHOSEN_AMONG = 600;
/** How many responses the local models read to check the model's words. */
const CHECKED_ON = 300;
/** One response can't make a theme, whatever it tells the model. */
const LEAST_MEMBERS = 2;
/** A draft must code at least this share of as many responses as the local themes do. */
const LEAST_COVER = 0.8;

const toCode = (words: string, stance: ThemeCode["stance"]): ThemeCode => ({
  ...{ id: null, label: null, parent: null, description: null, examples: [], catchAll: false },
  ...{ stance, wordings: [words] },
});

/** For each theme, the responses that the given words find by themselves. */
async function foundBy(survey: Survey, codes: readonly ThemeCode[], words: readonly string[]): Promise<Response[][]> {
  const asThemes = codes.map(({ stance }, theme) => toCode(words[theme]!, stance));
  return membersOf(await fitThemes({ ...survey, sample: distinctSample(survey, CHECKED_ON) }, asThemes));
}

/** The local themes' members, among the responses that words are checked on. */
function checkedMembers(survey: Survey, local: FittedThemes): Response[][] {
  const checked = new Set(distinctSample(survey, CHECKED_ON));
  return membersOf(local).map((members) => members.filter((response) => checked.has(response)));
}

/** Whether the responses that words find, and a theme's own, share at least half of the `size` of the two. */
function overlaps(found: readonly Response[], members: readonly Response[], size: typeof Math.max): boolean {
  const shared = members.filter((response) => found.includes(response)).length;
  return shared >= Math.max(LEAST_MEMBERS, size(found.length, members.length) / 2);
}

/** A name stands for the whole theme. A description may dwell on a part of it, or take in more. */
const namesIt = (found: readonly Response[], members: readonly Response[]) => overlaps(found, members, Math.max);
const describesIt = (found: readonly Response[], members: readonly Response[]) => overlaps(found, members, Math.min);

/** A codebook for each side that the local themes have. With `isExact`, it has as many themes as they do. */
export async function draftThemes(
  llm: Llm,
  survey: Survey,
  local: FittedThemes,
  isExact: boolean,
): Promise<ThemeCode[]> {
  const drafted: ThemeCode[] = [];
  for (const [stance, { length }] of groupBy(local.codes, (code) => code.stance)) {
    if (isExact && length > MOST_DRAFTED) throw new LlmFault(`it drafts at most ${MOST_DRAFTED} themes`);
    const sample = distinctSample(survey, CHOSEN_AMONG).filter((response) => !stance || response.stance === stance);
    const themes = await askForThemes(llm, survey, sample, isExact ? length : null);
    const distinct = [...groupBy(themes, ({ label }) => comparable(label)).values()].map(([first]) => first!);
    for (const { label, description } of distinct.filter((own) => !isCatchAll(own.label)))
      drafted.push({ ...toCode(label, stance), description, modelWritten: true });
  }
  const members = await foundBy(survey, drafted, drafted.map(labelOf));
  const isKept = (_: unknown, theme: number): boolean => members[theme]!.length >= LEAST_MEMBERS;
  const [kept, keptMembers] = [drafted.filter(isKept), members.filter(isKept)];
  const cover = (lists: readonly Response[][]): number => new Set(lists.flat()).size;
  if (
    kept.length < Math.min(2, local.codes.length) ||
    cover(keptMembers) < LEAST_COVER * cover(checkedMembers(survey, local))
  )
    throw new LlmFault("its themes left out too many responses");
  if (isExact && kept.length < local.codes.length) throw new LlmFault("the responses support too few of its themes");
  llm.tell(`Themes drafted: ${drafted.length}, of which the responses support ${kept.length}.`);
  const described = await foundBy(
    survey,
    kept,
    kept.map(({ description }) => description!),
  );
  return kept.map((code, theme) =>
    describesIt(described[theme]!, keptMembers[theme]!) ? code : { ...code, description: null },
  );
}

async function askForThemes(
  llm: Llm,
  survey: Survey,
  sample: readonly Response[],
  count: number | null,
): Promise<WrittenTheme[]> {
  const read = await embedAll(
    sample.map(({ text }) => ({ text: modelText(text) })),
    survey.reader,
    survey.monitor,
  );
  const covers = read.map((own) => Float32Array.from(read, ({ vector }) => Math.max(0, dot(own.vector, vector))));
  const requests = DRAFT_SIZES.map((size) => {
    const diverse = chooseFacilities({ covers, weights: new Float32Array(read.length).fill(1) }, size);
    return draftCodebook(
      survey.topic,
      diverse.map((place) => sample[place]!.text),
      count,
    );
  });
  const answer = await llm.ask(...requests);
  if (typeof answer === "string") throw new LlmFault(answer);
  return answer.themes;
}

/** Gives the local themes labels, which are only shown, and descriptions, which are also matched against. */
export async function nameThemes(llm: Llm, survey: Survey, local: FittedThemes): Promise<ThemeCode[]> {
  const { codes } = local;
  const members = checkedMembers(survey, local);
  const written: WrittenTheme[] = [];
  const failures: string[] = [];
  for (const [theme, code] of codes.entries()) {
    const texts = members[theme]!.slice(0, NAMED_FROM).map(({ text }) => text);
    const answer = await llm.ask(nameTheme(survey.topic, labelOf(code), texts));
    if (typeof answer === "string") failures.push(answer);
    written.push(typeof answer === "string" ? { label: labelOf(code), description: labelOf(code) } : answer);
  }
  if (failures.length === codes.length) throw new LlmFault(failures[0]!);
  const named = await foundBy(
    survey,
    codes,
    written.map(({ label }) => label),
  );
  const described = await foundBy(
    survey,
    codes,
    written.map(({ description }) => description),
  );
  const keyOf = (code: ThemeCode, label = labelOf(code)): string => `${code.stance} ${comparable(label)}`;
  const taken = new Set(codes.map((code) => keyOf(code)));
  return codes.map((code, theme): ThemeCode => {
    const { label, description } = written[theme]!;
    const isSame = keyOf(code, label) === keyOf(code);
    const isDescribed = description !== label && describesIt(described[theme]!, members[theme]!);
    if (isSame ? !isDescribed : taken.has(keyOf(code, label)) || !namesIt(named[theme]!, members[theme]!)) return code;
    taken.add(keyOf(code, label));
    return { ...code, label, modelWritten: true, ...(isDescribed && { description }) };
  });
}

// What a run does with the languages of its responses: it warns if the models can't read them, and can group by them.

import { sum } from "../core/collections.js";
import { isLanguageField } from "../core/inputs.js";
import type { Models } from "../models/models.js";
import { detectLanguages, ENGLISH, languageName } from "../text/language.js";
import type { PreparedTopic } from "./topics.js";

/** The share in other languages from which a run warns. Nearly every large survey has a few such responses. */
const LEAST_SHARE = 0.02;
const MOST_NAMED = 3;

const responsesOf = <Own>(topics: readonly { responses: readonly Own[] }[]): Own[] =>
  topics.flatMap(({ responses }) => responses);
const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** If `by` names a field "language" that no response has, gives each response its detected language in that field. */
export function addLanguageField(topics: readonly PreparedTopic[], by: readonly string[]): void {
  for (const field of by.filter(isLanguageField)) {
    const responses = responsesOf(topics);
    if (responses.some(({ fields }) => Object.hasOwn(fields, field))) continue;
    const { languageOf } = detectLanguages(responses.map(({ text }) => text));
    for (const { fields, text } of responses) fields[field] = languageName(languageOf(text));
  }
}

/** Null if the models can read nearly all of the responses. */
export function languageWarning(
  topics: readonly { responses: readonly { text: string }[] }[],
  { englishOnly, name }: Pick<Models, "englishOnly" | "name">,
): string | null {
  if (!englishOnly) return null;
  const others = detectLanguages(responsesOf(topics).map(({ text }) => text)).shares.filter(
    ([code]) => code !== ENGLISH,
  );
  const total = sum(others.map(([, share]) => share));
  if (total < LEAST_SHARE) return null;
  const named = others
    .filter(([, share], rank) => rank === 0 || (rank < MOST_NAMED && share >= LEAST_SHARE))
    .map(([code, share]) => `${languageName(code)} ${percent(share)}`);
  return `About ${percent(total)} of the responses are not in English (${named.join(", ")}), and the ${name} models read only English. Use --model multilingual. --by language shows which they are.`;
}

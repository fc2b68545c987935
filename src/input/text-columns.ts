// Finds the open questions. Free text has several words and seldom repeats; tick boxes and ratings repeat a lot.
import { KpaError } from "../core/errors.js";
import { skipReason } from "../text/non-answers.js";
import { looksClosed } from "./closed-answers.js";
import { listColumns } from "./columns.js";
import {
  asksIdentity,
  asksToTick,
  headerWords,
  isDetailName,
  isTextName,
  isWriteInName,
  mentionsText,
  readsAsQuestion,
} from "./headers.js";
import { type ColumnKind, filledValues, type Messages, type Table } from "./table.js";
import { listSome, quote } from "./wording.js";

interface Profile {
  index: number;
  name: string;
  /** The mean number of words in an answer. */
  words: number;
  /** The share of answers that are distinct. */
  variety: number;
  kind: ColumnKind | undefined;
}

const SAMPLE_SIZE = 2000;
const MAX_COPIES = 100;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/gu;
const WORD = /^[^\p{L}\d]*\p{L}[^\d@]*$/u;

/** Chooses among the columns that have no other role. */
export function findTextColumns(table: Table, taken: ReadonlySet<number>, messages: Messages): number[] {
  if (table.columns.length === 1) return [0];
  const profiles = candidates(table, taken);
  const chosen = choose(profiles);
  if (chosen.length === 0) {
    throw new KpaError(`No column holds free text. Name one with --text-column: ${listColumns(table)}.`);
  }
  const passedOver = profiles.filter(
    (column) => column.words >= (column.kind === "write-in" ? 0.5 : 3) && !chosen.includes(column),
  );
  if (passedOver.length > 0) {
    const names = listSome(passedOver.map(({ name }) => quote(name)));
    messages.notes.push(`Not analysed, though it holds text: ${names}. Choose columns with --text-column.`);
  }
  return chosen.map(({ index }) => index);
}

/** The same choice with nothing said, and empty if there is no free text. */
export const guessTextColumns = (table: Table): number[] =>
  table.columns.length === 1 ? [0] : choose(candidates(table, new Set())).map(({ index }) => index);

function candidates(table: Table, taken: ReadonlySet<number>): Profile[] {
  return table.columns.flatMap((name, index) => {
    const isDetail = table.kinds?.[index] === "metadata" || isDetailName(name) || asksIdentity(name);
    return taken.has(index) || isDetail ? [] : [profile(table, name, index)];
  });
}

function choose(profiles: Profile[]): Profile[] {
  const wordy = profiles.filter(({ words, kind }) => words >= 0.5 && kind !== "choice");
  const plain = wordy.find(({ name }) => headerWords(name) === "text");
  const open = wordy.filter((column) => {
    const { name, words, variety, kind } = column;
    if (kind === "open") return true;
    // A word or two is one more choice, and has no point to find.
    if (kind === "write-in") return words >= 3;
    // Beside a column called "text", others are details of it unless they ask something.
    if (plain) return column === plain || (readsAsQuestion(name) && words >= 3 && variety >= 0.5);
    if (isTextName(name) && words >= 3) return true;
    return variety >= 0.5 && words >= (readsAsQuestion(name) || mentionsText(name) ? 2 : 3);
  });
  if (open.length > 0) return open;

  const merit = ({ name, words, variety }: Profile) => words * Math.sqrt(variety) * (mentionsText(name) ? 4 : 1);
  const likely = wordy.filter(({ name, words }) => words >= 2 || mentionsText(name) || readsAsQuestion(name));
  if (likely.length > 0) return likely.sort((a, b) => merit(b) - merit(a)).slice(0, 1);
  return profiles.filter(({ name }) => isTextName(name)).slice(0, 1);
}

/** Samples distinct values in sorted order, so that the order of the rows can't change the choice. */
function profile(table: Table, name: string, index: number): Profile {
  const copies = new Map<string, number>();
  for (const value of filledValues(table, index)) copies.set(value, (copies.get(value) ?? 0) + 1);
  const step = Math.ceil(copies.size / SAMPLE_SIZE);
  const answers = [...copies.keys()].sort().filter((value, at) => at % step === 0 && skipReason(value) === null);
  // A much-copied answer ("Nothing", a campaign's letter) shouldn't make a column look like tick boxes.
  const counted = answers.reduce((sum, value) => sum + Math.min(copies.get(value)!, MAX_COPIES), 0);
  const words = answers.reduce((sum, value) => sum + countWords(value) * Math.min(copies.get(value)!, MAX_COPIES), 0);
  const isClosed = () => asksToTick(name) || (!isTextName(name) && looksClosed(answers));
  const kind = table.kinds?.[index] ?? (isWriteInName(name) ? "write-in" : isClosed() ? "choice" : undefined);
  return { index, name, words: words / (counted || 1), variety: answers.length / (counted || 1), kind };
}

/** Numbers, codes, addresses and links are not words. Two characters of an unspaced script are about one. */
function countWords(value: string): number {
  const start = value.slice(0, 400);
  const tokens = start.replace(UNSPACED, " ").split(/\s+/);
  const words = tokens.filter((token) => WORD.test(token) && !token.includes("://")).length;
  return /\d\d:\d\d:\d\d/.test(start) && words <= 3 ? 0 : words + (start.match(UNSPACED)?.length ?? 0) / 2;
}

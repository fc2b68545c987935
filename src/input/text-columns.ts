// Finds the open questions. Free text has several words and seldom repeats; tick boxes and ratings repeat a lot.
import { groupBy } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import { skipReason } from "../text/non-answers.js";
import { looksClosed } from "./closed-answers.js";
import { listColumns } from "./columns.js";
import { areAddresses, areJoinedChoices, areNames, areReplies, countWords, isProse } from "./free-text.js";
import {
  asksIdentity,
  asksOpinion,
  asksToTick,
  headerWords,
  isDetailName,
  isPersonalName,
  isReplyName,
  isTextName,
  isWriteInName,
  mentionsText,
  readsAsQuestion,
} from "./headers.js";
import { type ColumnKind, cell, filledValues, isBlank, type Messages, type Row, type Table } from "./table.js";
import { listSome, quote } from "./wording.js";

interface Profile {
  index: number;
  name: string;
  /** The mean number of words in an answer. */
  words: number;
  /** The share of answers that are distinct. */
  variety: number;
  /** Whether many of the distinct answers come only once, as they don't where people pick from a list. */
  isWritten: boolean;
  kind: ColumnKind | "personal" | "reply" | "detail" | undefined;
}

const SAMPLE_SIZE = 2000;
const MAX_COPIES = 100;
const REASONS = {
  choice: "the answers were picked from a list",
  personal: "the values are names, addresses or ids",
  reply: "the text is the organisation's reply",
  detail: "the text describes the row",
  short: "the answers are a word or two",
  repeated: "the answers repeat",
  beside: 'there is a column named "text"',
};

/** Chooses among the columns that have no other role, and names those of text that it leaves out. */
export function findTextColumns(table: Table, taken: ReadonlySet<number>, messages: Messages): number[] {
  if (table.columns.length === 1) return [0];
  const profiles = candidates(table, taken);
  const chosen = choose(profiles);
  if (chosen.length === 0) {
    throw new KpaError(`No column holds free text. Name one with --text-column: ${listColumns(table)}.`);
  }
  const passedOver = profiles.filter((column) => holdsText(column) && !chosen.includes(column));
  for (const [reason, columns] of groupBy(passedOver, reasonToLeave)) {
    const names = listSome(
      columns.map(({ name }) => quote(name)),
      40,
    );
    // An open question that goes uncounted is a risk to the result. The other reasons are routine.
    const isDoubtful =
      reason !== "choice" &&
      columns.some(
        ({ name, kind, isWritten }) => kind !== "write-in" && isWritten && readsAsQuestion(name) && !asksIdentity(name),
      );
    messages[isDoubtful ? "warnings" : "notes"].push(
      `Not analysed, since ${REASONS[reason]}: ${names}. Choose columns with --text-column.`,
    );
  }
  return chosen.map(({ index }) => index);
}

/** The same choice with nothing said, and empty if there is no free text. */
export const guessTextColumns = (table: Table): number[] =>
  table.columns.length === 1 ? [0] : choose(candidates(table, new Set())).map(({ index }) => index);

/** Columns are chosen from the start of a large file, so this warns of one whose text comes only in the rest. */
export function* watchEmptyColumns(table: Table, rest: Iterable<Row>, messages: Messages): Generator<Row> {
  let empty: number[] | undefined;
  for (const row of rest) {
    empty ??= [...table.columns.keys()].filter((column) => table.rows.every((early) => isBlank(cell(early, column))));
    const late = empty.findIndex((column) => cell(row, column) !== "" && countWords(cell(row, column)) >= 3);
    if (late >= 0) {
      const name = quote(table.columns[empty.splice(late, 1)[0]!]!);
      messages.warnings.push(
        `Column ${name} has no text until row ${row.row}, and may have been passed over. Choose columns with --text-column.`,
      );
    }
    yield row;
  }
}

const holdsText = ({ name, words, kind, isWritten }: Profile): boolean =>
  words >= 3 || (words >= 0.5 && (kind === "write-in" || isWritten || asksOpinion(name)));

function reasonToLeave({ kind, words, variety }: Profile): keyof typeof REASONS {
  if (kind === "choice" || kind === "personal" || kind === "reply" || kind === "detail") return kind;
  return words < 3 ? "short" : variety < 0.5 ? "repeated" : "beside";
}

const candidates = (table: Table, taken: ReadonlySet<number>): Profile[] =>
  table.columns.flatMap((name, index) => (taken.has(index) ? [] : [profile(table, name, index)]));

function choose(all: Profile[]): Profile[] {
  const isAnswer = ({ kind }: Profile) => kind !== "personal" && kind !== "detail" && kind !== "reply";
  const chosen = chooseAmong(all.filter(isAnswer));
  // With no other text, replies are the responses, as are the questions or titles that people sent in.
  const standsAlone = ({ kind, name, isWritten }: Profile) =>
    kind === "reply" || (isWritten && /^(?:question|title)$/.test(headerWords(name)));
  return chosen.length > 0 ? chosen : chooseAmong(all.filter(standsAlone));
}

function chooseAmong(profiles: Profile[]): Profile[] {
  const wordy = profiles.filter(({ words, kind }) => words >= 0.5 && kind !== "choice");
  const plain = wordy.find(({ name }) => headerWords(name) === "text");
  const open = wordy.filter((column) => {
    const { name, words, variety, kind, isWritten } = column;
    if (kind === "open") return true;
    // A word or two is one more choice, and has no point to find.
    if (kind === "write-in") return words >= 3;
    if (isWritten && asksOpinion(name)) return true;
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
  const singles = answers.filter((value) => copies.get(value) === 1).length;
  return {
    index,
    name,
    words: words / (counted || 1),
    variety: answers.length / (counted || 1),
    isWritten: singles >= 5 && singles >= 0.4 * answers.length,
    kind: kindOf(table, name, index, answers),
  };
}

/** A header may suggest that a column is no answer, and its values settle it. */
function kindOf(table: Table, name: string, index: number, answers: readonly string[]): Profile["kind"] {
  const given = table.kinds?.[index];
  if (given === "metadata" || isDetailName(name)) return "detail";
  if ((asksIdentity(name) || isPersonalName(name)) && !isProse(answers)) return "personal";
  if (given === "choice" || given === "formula") return given;
  if (given === "write-in" || isWriteInName(name)) return "write-in";
  if (isReplyName(name) || (!readsAsQuestion(name) && !isTextName(name) && areReplies(answers))) return "reply";
  if (isTextName(name)) return given;
  if (
    given === undefined &&
    (asksToTick(name) || looksClosed(answers) || areJoinedChoices(answers) || hasTickColumns(table, index))
  )
    return "choice";
  const mayBeNames = !asksOpinion(name) && !mentionsText(name);
  return (mayBeNames && areNames(answers)) || areAddresses(answers) ? "personal" : given;
}

/** KoboToolbox and ODK follow a select-many question with a column of 0 and 1 for each choice, as "question/choice". */
function hasTickColumns(table: Table, index: number): boolean {
  return [index + 1, index + 2].every(
    (column) =>
      table.columns[column]?.startsWith(`${table.columns[index]}/`) &&
      filledValues(table, column).every((value) => /^(?:[01]|true|false)$/i.test(value)),
  );
}

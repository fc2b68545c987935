// Tells a table from prose, and finds its delimiter and header. Prose has commas too, so counting them is not enough.
import { isKnownName, readsAsQuestion } from "./headers.js";
import { sampleRecords } from "./records.js";
import { isBlank } from "./table.js";

export interface Layout {
  delimiter: string;
  /** The index of the header among the records. */
  header: number;
}

/** What the file's name leads us to expect. Standard input has no name. */
export type Expectation = "table" | "prose" | "unknown";

/** Whether the user asked for a column of this name, which proves that its row is the header. */
export type IsWanted = (name: string) => boolean;

const DELIMITERS = ["\t", ",", ";", "|"];
const MAX_TITLE_ROWS = 5;

/** The best reading of the text as several columns, or null if it is a single one. */
export function findLayout(text: string, expected: Expectation, isWanted: IsWanted): Layout | null {
  const declared = /^"?sep=(.)"?[\r\n]/i.exec(text)?.[1];
  if (declared) return { delimiter: declared, header: 1 };

  let best: (Layout & { score: number }) | null = null;
  for (const delimiter of DELIMITERS) {
    const records = sampleRecords(text, delimiter);
    const first = records.findIndex((record) => !record.every(isBlank));
    if (first < 0) continue;
    const underTitle = headerUnderTitle(records, first, isWanted);
    const header = underTitle ?? first;
    const score = scoreHeader(records.slice(header), delimiter, expected, isWanted);
    if (score > (best?.score ?? 0)) best = { delimiter, header, score };
  }
  return best && { delimiter: best.delimiter, header: best.header };
}

/** A title fills only its first cell. It is passed over only for a row that is plainly a header. */
function headerUnderTitle(records: string[][], first: number, isWanted: IsWanted): number | undefined {
  const opening = records[first]![0]!;
  if (isKnownName(opening) || isWanted(opening)) return undefined;
  const index = records.findIndex((record) => !record.slice(1).every(isBlank));
  if (index <= first || index > first + MAX_TITLE_ROWS) return undefined;
  const names = records[index]!;
  return !hasProseSpacing(names) && names.some((name) => isKnownName(name) || isWanted(name)) ? index : undefined;
}

/** Zero if the first record can't be a header; otherwise higher for known names and for rows of the same width. */
function scoreHeader(records: string[][], delimiter: string, expected: Expectation, isWanted: IsWanted): number {
  const [names = [], ...rest] = records;
  if (names.length < 2) return 0;
  const rows = rest.filter((record) => !record.every(isBlank));
  const regular = rows.length === 0 ? 0 : rows.filter((row) => row.length === names.length).length / rows.length;
  const known = names.filter((name) => isKnownName(name) || isWanted(name)).length;
  const spaced = hasProseSpacing(names);

  const plausible =
    names.some(isWanted) ||
    known >= 2 ||
    (delimiter === "\t" && regular >= 0.9 && names.filter((name) => !isBlank(name)).length > 1) ||
    (known === 1 && (spaced ? regular === 1 && expected !== "prose" : regular >= 0.5)) ||
    (!spaced && expected === "table") ||
    (!spaced && regular >= 0.9 && (expected === "unknown" || names.some(readsAsQuestion))) ||
    (expected === "table" && regular === 1 && names.every((name) => !/\s/.test(name.trim())));
  return plausible ? 1 + 2 * regular + Math.min(known, 2) + Math.min(names.length, 100) / 1000 : 0;
}

/** People put a space after a comma, and programs don't. */
const hasProseSpacing = (names: string[]): boolean => names.slice(1).every((name) => name.startsWith(" "));

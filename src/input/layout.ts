// Tells a table from prose, and finds its separator. Prose has commas too, so counting them is not enough.
import { separatorName } from "./file-options.js";
import { isKnownName, readsAsQuestion } from "./headers.js";
import { sampleRecords } from "./records.js";
import { isBlank, type Messages } from "./table.js";
import { findHeader, hasProseSpacing, type IsWanted } from "./title-rows.js";

/** What the file's name leads us to expect. Standard input has no name. */
export type Expectation = "table" | "prose" | "unknown";

const DELIMITERS = ["\t", ",", ";", "|"];

/** The separator that best reads the text as several columns, or null if it is a single one. */
export function findSeparator(
  text: string,
  expected: Expectation,
  isWanted: IsWanted,
  headerRow: number | undefined,
  messages: Messages,
): string | null {
  const [best, next] = DELIMITERS.map((delimiter) => {
    const records = sampleRecords(text, delimiter);
    const header = headerRow ? headerRow - 1 : Math.max(0, findHeader(records, isWanted));
    return { delimiter, score: scoreHeader(records.slice(header), delimiter, expected, isWanted) };
  })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  if (best && next && best.score - next.score < 0.1) {
    const [chosen, other] = [separatorName(best.delimiter), separatorName(next.delimiter)];
    messages.warnings.push(
      `Both ${chosen} and ${other} fit as the separator, and ${chosen} was taken. Set --separator.`,
    );
  }
  return best?.delimiter ?? null;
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

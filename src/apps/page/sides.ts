// How the page names the sides of a debate.
import type { Row } from "../../report/crosstab.js";
import { SIDES } from "../../report/summary.js";

export const SIDE_NAMES = { pro: "For", con: "Against", either: "Either side" };

/** For a line that stands under no heading for its side. */
export const withSide = ({ text, stance }: Pick<Row, "text" | "stance">): string =>
  stance ? `${SIDE_NAMES[stance]}: ${text}` : text;

/** The rows with their headings in the page's words. Only a row of another side than its heading's gets its own named. */
export function underHeadings(rows: readonly Row[]): Row[] {
  let side: Row["stance"] = null;
  return rows.map((row) => {
    if (row.heading !== null) side = row.stance;
    const [, name] = SIDES.find(([stance]) => stance === side)!;
    const heading = row.heading?.replace(name, SIDE_NAMES[side ?? "either"]) ?? null;
    return { ...row, heading, text: row.stance === side ? row.text : withSide(row) };
  });
}

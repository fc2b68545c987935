// A result's themes as a codebook, which `readCodebook` reads back.
import { KpaError } from "../core/errors.js";
import type { Result } from "../core/result.js";
import { writeEntries, writeKeyPoints } from "../input/list-entries.js";
import { outline } from "./summary.js";
import { formatRows } from "./write-rows.js";

export const hasThemes = ({ topics }: Pick<Result, "topics">): boolean => topics.some(({ themes }) => themes?.length);

/** The header, then a row for each theme. A lone topic is not named, so that the codebook suits the next survey too. */
export function codebookRows({ topics }: Result): (string | null)[][] {
  const named = <Cell>(cell: Cell): Cell[] => (topics.length > 1 ? [cell] : []);
  const isMarked = topics.some(({ themes }) => themes?.some(({ modelWritten }) => modelWritten));
  const rows = topics.flatMap(({ topic, themes = [], keyPoints }) =>
    themes.map(
      ({ id, label, parent, description, examples = [], wordings = [], stance = null, catchAll, modelWritten }) => {
        const held = outline({ responses: [], keyPoints: keyPoints.filter(({ theme }) => theme === id) })
          .flatMap(({ entries }) => entries)
          .map(({ keyPoint, depth }) => ({ ...keyPoint, depth }));
        return [
          ...[id, label, parent, description, writeEntries(examples), writeEntries(wordings), stance],
          ...[writeKeyPoints(held), catchAll ? "yes" : "no", ...named(topic)],
          ...(isMarked ? [modelWritten ? "yes" : "no"] : []),
        ];
      },
    ),
  );
  const header = ["code", "label", "net", "description", "examples", "wordings", "stance", "key points", "catch-all"];
  return [[...header, ...named("topic"), ...(isMarked ? ["model-written"] : [])], ...rows];
}

/** The themes as CSV, for `--codebook`. */
export function formatCodebook(result: Result): string {
  if (!hasThemes(result)) {
    throw new KpaError("This result has no themes to write as a codebook. Run kpa analyze again, without --themes 0.");
  }
  return formatRows(codebookRows(result));
}

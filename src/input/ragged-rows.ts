// Rows of a delimited file whose text was not put in quotes: a separator in it makes a row too long, and a line
// break cuts a row in two.
import { groupBy } from "../core/collections.js";
import { isBlank, type Messages, type Row } from "./table.js";
import { listSome } from "./wording.js";

/** An id, a number or a timestamp. */
const isKey = (value: string): boolean => value.length <= 40 && /\d/.test(value) && value.trim().split(" ").length <= 3;

/** Cells past the header's last are joined to it. */
export function* joinExtraCells(
  rows: Iterable<Row>,
  width: number,
  separator: string,
  messages: Messages,
): Generator<Row> {
  const overlong: number[] = [];
  for (const row of rows) {
    const { cells } = row;
    if (cells.length > width && !cells.slice(width).every(isBlank)) {
      overlong.push(row.row);
      row.cells = [...cells.slice(0, width - 1), cells.slice(width - 1).join(separator)];
    }
    yield row;
  }
  if (overlong.length === 0) return;
  messages.warnings.push(
    `Rows with more cells than the header had the extra ones joined to the last column: ${listSome(overlong)}. ` +
      `Put quotes around text that holds ${JSON.stringify(separator)}.`,
  );
}

/**
 * Where most rows are full, a short one is a sign of a line break. It is rejoined only if rows start with a key, the
 * next line doesn't, and the cells add up. Any other short row is named in a warning, as is a full one that has words
 * where every other has an id.
 */
export function* joinBrokenRows(
  rows: Iterable<Row>,
  width: number,
  sample: readonly string[][],
  messages: Messages,
): Generator<Row> {
  const filled = sample.filter((cells) => !cells.every(isBlank));
  const [full = []] = [...groupBy(filled, ({ length }) => length).values()].sort(
    (a, b) => b.length - a.length || b[0]!.length - a[0]!.length,
  );
  const usual = full[0]?.length ?? 0;
  if (usual < width) return yield* rows;
  const startsWithKey = full.filter(([first = ""]) => isKey(first)).length >= 0.9 * full.length;
  const startsWithId = startsWithKey && new Set(full.map(([first]) => first)).size === full.length;
  const [joined, short, wordy] = [new Set<number>(), new Set<number>(), new Set<number>()];
  /** A short row, and the empty ones after it. */
  let held: Row[] = [];
  for (const row of rows) {
    const [open] = held;
    const { cells } = row;
    if (open && cells.every(isBlank)) {
      held.push(row);
    } else if (open && startsWithKey && !isKey(cells[0]!) && open.cells.length + cells.length - 1 <= usual) {
      open.cells.push(open.cells.pop() + "\n".repeat(held.length) + cells[0], ...cells.slice(1));
      joined.add(open.row);
      held = open.cells.length < usual ? [open] : [];
      if (held.length > 0) continue;
      short.delete(open.row);
      yield open;
    } else {
      if (open) yield* held.splice(0);
      if (startsWithId && cells.length >= width && !isKey(cells[0]!) && /\S \S+ \S/.test(cells[0]!)) wordy.add(row.row);
      if (cells.length >= width || cells.every(isBlank)) yield row;
      else short.add(held[held.push(row) - 1]!.row);
    }
  }
  yield* held;
  const remedy = "Put quotes around text that holds a line break.";
  if (joined.size > 0) {
    messages.warnings.push(
      `Rows that a line break cut short were joined to the next: ${listSome([...joined])}. ${remedy}`,
    );
  }
  if (wordy.size > 0) {
    messages.warnings.push(`Rows with words in place of an id may be misread: ${listSome([...wordy])}. ${remedy}`);
  }
  if (short.size > 0) {
    messages.warnings.push(`Rows with fewer cells than the header may be misread: ${listSome([...short])}. ${remedy}`);
  }
}

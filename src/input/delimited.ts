import type { Layout } from "./layout.js";
import { parseRecords } from "./records.js";
import { isBlank, type Messages, nameColumns, type Table } from "./table.js";
import { listSome } from "./wording.js";

/** Reads CSV, TSV and their kin. Empty rows stay, so that row numbers are those of a spreadsheet. */
export function readDelimited(text: string, { delimiter, header }: Layout, messages: Messages): Table {
  const records = parseRecords(text, delimiter);
  while (records.at(-1)?.length === 1 && isBlank(records.at(-1)![0]!)) records.pop();
  // A spreadsheet hides the "sep=" line.
  const hidden = /^"?sep=/i.test(text) ? 1 : 0;
  if (header > hidden) messages.notes.push(`Row ${header + 1 - hidden} is the header.`);

  const columns = nameColumns(records[header] ?? []);
  const last = columns.length - 1;
  const overlong: number[] = [];
  const rows = records.slice(header + 1).map((cells, index) => {
    const row = header + index + 2 - hidden;
    if (cells.slice(columns.length).every(isBlank)) return { row, cells };
    overlong.push(row);
    return { row, cells: [...cells.slice(0, last), cells.slice(last).join(delimiter)] };
  });
  if (overlong.length > 0) {
    messages.warnings.push(
      `Rows with more cells than the header had the extra ones joined to the last column: ${listSome(overlong)}. ` +
        `Put quotes around text that holds ${JSON.stringify(delimiter)}.`,
    );
  }
  return { columns, named: true, rows };
}

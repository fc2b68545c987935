import { openWorkbook } from "../../src/input/workbook/index.js";

/** Each sheet's cells as a spreadsheet shows them. */
export const sheetsOf = (bytes: Uint8Array) => {
  const book = openWorkbook(bytes);
  return Object.fromEntries(book.sheets.map(({ name }, at) => [name, book.read(at)]));
};

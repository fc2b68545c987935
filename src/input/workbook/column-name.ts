/** A column's letters, from its number: "A" for 1, and "AA" for 27. */
export function columnName(column: number): string {
  return column < 1 ? "" : columnName(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

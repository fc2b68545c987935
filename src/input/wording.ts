/** User text for a message: in quotes, on one line, and cut short. */
export function quote(text: string, limit = 60): string {
  const line = text.replace(/\s+/g, " ").trim();
  const start = [...line.slice(0, 2 * limit + 1)];
  return `"${start.length > limit ? `${start.slice(0, limit - 1).join("")}…` : line}"`;
}

/** The first few items, and how many are left out. */
export function listSome(items: readonly (string | number)[], limit = 5): string {
  const shown = items.slice(0, limit).join(", ");
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}

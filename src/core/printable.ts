// Responses come from the public, so nothing in them may reach a terminal as a command.

/** Shows control characters as visible symbols, such as ␛. Tabs and line ends stay. */
export function showControls(text: string): string {
  return text.replace(/[^\P{Cc}\t\r\n]/gu, (control) => {
    const code = control.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : "\uFFFD";
  });
}

/** Text as one line that can't move the cursor, set colours or reverse what follows it. */
export function printable(text: string): string {
  return showControls(text.replace(/[\u202A-\u202E\u2066-\u2069]/g, "").replace(/\s+/g, " ")).trim();
}

export const formatCount = (count: number): string => count.toLocaleString("en-US");

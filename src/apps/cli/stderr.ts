// Everything for standard error goes through here, so that messages and the progress bar never share a line.
import { printable } from "../../core/printable.js";

const ERASE_LINE = "\r\x1B[K";
let statusShown = false;

/** Prints one line. Messages quote file names and cells, so all of it is treated as user text. */
export function say(message: string): void {
  clearStatus();
  process.stderr.write(`${printable(message)}\n`);
}

export const warn = (message: string): void => say(`warning: ${message}`);

/** Shows a line that the next one replaces. For terminals only. */
export function showStatus(line: string): void {
  process.stderr.write(ERASE_LINE + line);
  statusShown = true;
}

export function clearStatus(): void {
  if (statusShown) process.stderr.write(ERASE_LINE);
  statusShown = false;
}

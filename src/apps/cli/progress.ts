import wrapAnsi from "wrap-ansi";
import { formatCount, printable } from "../../core/printable.js";
import type { Progress } from "../../core/progress.js";
import { clearStatus, say, showStatus } from "./stderr.js";

const BAR_CELLS = 20;
const REDRAW_MS = 100;

export const formatBytes = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${formatCount(Math.round(bytes / 1e6))} MB`;

/** A bar on a terminal. In a log, only downloads are worth a line: they are slow and happen once. */
export function progressReporter(): (progress: Progress) => void {
  return process.stderr.isTTY && process.env.TERM !== "dumb" ? drawBars() : logDownloads();
}

function drawBars(): (progress: Progress) => void {
  let drawnAt = Number.NEGATIVE_INFINITY;
  let drawnLabel = "";
  return (progress) => {
    if (progress.done >= progress.total) {
      clearStatus();
    } else if (progress.label !== drawnLabel || performance.now() - drawnAt >= REDRAW_MS) {
      drawnAt = performance.now();
      drawnLabel = progress.label;
      showStatus(progressLine(progress, process.stderr.columns || 80));
    }
  };
}

function logDownloads(): (progress: Progress) => void {
  const announced = new Set<string>();
  return ({ stage, label, total }) => {
    if (stage !== "download" || announced.has(label)) return;
    announced.add(label);
    say(`Downloading ${label}${total > 0 ? ` (${formatBytes(total)})` : ""}`);
  };
}

/** Always shorter than the terminal is wide, since a wrapped line can't be redrawn. */
export function progressLine({ stage, label, done, total }: Progress, columns: number): string {
  const filled = Math.floor((BAR_CELLS * done) / total);
  const amount = stage === "download" ? formatBytes : formatCount;
  const task = stage === "download" ? `Downloading ${label}` : label;
  const line = `${"█".repeat(filled).padEnd(BAR_CELLS, "░")} ${amount(done)} of ${amount(total)} ${task}`;
  return wrapAnsi(printable(line), Math.max(2, columns - 1), { hard: true, wordWrap: false }).split("\n")[0]!;
}

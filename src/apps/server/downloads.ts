// The files that a project can be exported as. The page lists them too.

const CSV = "text/csv; charset=utf-8";
const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const HTML = "text/html; charset=utf-8";

export const DOWNLOADS = {
  "report.html": { type: HTML, label: "Report", about: "one page, with every response" },
  "public-report.html": {
    type: HTML,
    label: "Report for publication",
    about: "a few quotes, with names and contact details masked; the first downloads a model of 434 MB",
  },
  "masked.csv": { type: CSV, label: "What it masks", about: "a list for you to check, and not to publish" },
  "result.xlsx": {
    type: XLSX,
    label: "Workbook",
    about: "your own rows, with a column for each theme and key point",
  },
  "waves.xlsx": { type: XLSX, label: "Workbook of all waves", about: "side by side, with the change", needs: "waves" },
  "result.csv": { type: CSV, label: "CSV", about: "a row for each match" },
  "result.md": { type: "text/markdown; charset=utf-8", label: "Markdown", about: "the list, to paste into a document" },
  "result.json": {
    type: "application/json",
    label: "JSON",
    about: "everything, for programs and for --codebook and --learn-from",
  },
  "codebook.csv": { type: CSV, label: "Codebook", about: "the themes, to edit in a spreadsheet", needs: "themes" },
  "key-points.csv": { type: CSV, label: "Key points", about: "for kpa match on another survey" },
  "decisions.csv": { type: CSV, label: "Decisions", about: "accepted and rejected matches, for kpa train" },
} as const;

export type Download = keyof typeof DOWNLOADS;

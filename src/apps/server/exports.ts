// Makes each of the files that `downloads.ts` lists.

import { type PublishOptions, publishReport } from "../../report/publish/publish.js";
import { renderResult } from "../../report/render.js";
import { formatWorkbook } from "../../report/workbook.js";
import { formatRows } from "../../report/write-rows.js";
import { formatDecisions, formatKeyPointList } from "../../review/reuse.js";
import { reviewedResult } from "../../review/review.js";
import { onlyLatestWave } from "../../review/waves.js";
import type { Download } from "./downloads.js";
import { readUpload } from "./files.js";
import type { Store } from "./store.js";

export async function exportProject(
  store: Store,
  id: string,
  file: Download,
  options?: PublishOptions,
): Promise<Uint8Array> {
  const review = store.review(id);
  const result = reviewedResult(review);
  if (file === "waves.xlsx") return formatWorkbook(result);
  if (file === "result.xlsx") {
    // The upload holds only the newest wave's rows.
    const uploaded = store.project(id).earlier ? onlyLatestWave(result) : result;
    return formatWorkbook(uploaded, { input: readUpload(store, id) });
  }
  if (file === "public-report.html" || file === "masked.csv") {
    const { html, masked, warnings } = await publishReport(result, options);
    const rows = [...warnings.map((text) => ["warning", text]), ...masked.map(({ kind, text }) => [kind, text])];
    return Buffer.from(file === "masked.csv" ? `\uFEFF${formatRows([["kind", "text"], ...rows])}` : html);
  }
  const pieces: Record<typeof file, () => Iterable<string>> = {
    "report.html": () => renderResult(result, "html"),
    "result.csv": () => renderResult(result, "csv"),
    "result.md": () => renderResult(result, "md"),
    "result.json": () => renderResult(result, "json"),
    "codebook.csv": () => renderResult(result, "codebook"),
    "key-points.csv": () => [formatKeyPointList(result)],
    "decisions.csv": () => [formatDecisions(review)],
  };
  // Without a byte order mark, Excel reads UTF-8 in the local code page.
  return Buffer.concat([file.endsWith(".csv") ? "\uFEFF" : "", ...pieces[file]()].map((piece) => Buffer.from(piece)));
}

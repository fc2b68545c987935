// The report as one file: the page's script and styles, and its data as JSON.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { escapeUTF8 } from "entities/escape";
import { chunks } from "../core/collections.js";
import { formatCount, printable } from "../core/printable.js";
import type { Result } from "../core/result.js";
import { rowText } from "./groups.js";
import { type PageData, pageData } from "./page-data.js";
import { publishedData } from "./publish/page.js";
import { formatShare } from "./summary.js";

export interface HtmlOptions {
  /** Keep only a few quotes, mask addresses and phone numbers, and withhold counts under five. `publishReport` masks names too. Default: false. */
  publish?: boolean;
}

export const formatHtml = (result: Result, options?: HtmlOptions): string => [...htmlPieces(result, options)].join("");

export const htmlPieces = (result: Result, { publish }: HtmlOptions = {}): Generator<string> =>
  pagePieces(publish ? publishedData(result) : pageData(result));

export function* pagePieces(data: PageData): Generator<string> {
  const heading = data.topics.length === 1 ? data.topics[0]!.heading : null;
  const [start, end] = pageFrame("report", heading === null ? "Key points" : `Key points: ${heading}`);
  yield `${start}<noscript>${withoutScript(data)}</noscript>\n<script type="application/json" id="data">`;
  yield* jsonPieces(data);
  yield `</script>\n${end}`;
}

const asset = (name: string): string => readFileSync(new URL(`../../dist/apps/page/${name}`, import.meta.url), "utf8");
const escapeText = (text: string): string => escapeUTF8(printable(text));

/** What goes before and after a page's content. Its policy lets no other script run, and nothing be fetched from outside. */
export function pageFrame(page: "report" | "app", title: string): [start: string, end: string] {
  const script = asset(`${page}.js`);
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    ...(page === "app" ? ["connect-src 'self'"] : []),
  ];
  const start = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeText(title)}</title>
<style>${asset(`${page}.css`)}</style>
</head>
<body>
<div id="page"></div>
`;
  return [start, `<script>${script}</script>\n</body>\n</html>\n`];
}

/** Previews of attachments run no scripts. */
function withoutScript({ topics }: PageData): string {
  const sections = topics.map(({ heading, filter = "", summary, table }) => {
    const items = table.rows.map(({ total, depth, ...row }) => {
      const figures = total
        ? `${formatCount(total.count)} (${formatShare(total.share)}${table.weighted ? ", weighted" : ""})`
        : "withheld";
      return `<li style="margin-left:${depth}em">${escapeText(rowText(row))}: ${figures}</li>`;
    });
    return `<h2>${escapeText(heading ?? "All responses")}</h2><p>${escapeText([filter, ...summary].join(" "))}</p><ul>${items.join("")}</ul>`;
  });
  return `<main><h1>Key points</h1><p>Open this file in a browser for the charts and the responses.</p>${sections.join("")}</main>`;
}

/** With no "<", no text can end the script element. */
const toJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[<\u007F-\u009F]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

function* jsonPieces({ topics, ...rest }: PageData): Generator<string> {
  yield `${toJson(rest).slice(0, -1)},"topics":[`;
  for (const [index, { responses, ...topic }] of topics.entries()) {
    yield `${index > 0 ? "," : ""}${toJson(topic).slice(0, -1)},"responses":[`;
    for (const [at, some] of chunks(responses, 1000).entries()) yield (at > 0 ? "," : "") + toJson(some).slice(1, -1);
    yield "]}";
  }
  yield "]}";
}

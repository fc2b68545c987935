export { resultSchema } from "../core/schema.js";
export { formatCsv } from "./csv.js";
export { FORMATS, type Format } from "./formats.js";
export { formatHtml, type HtmlOptions } from "./html.js";
export { formatJson, formatJsonLines } from "./json.js";
export { formatMarkdown } from "./markdown.js";
export { renderResult } from "./render.js";
export { formatTable, type TableOptions } from "./table.js";
export { formatWorkbook, type WorkbookOptions, workbookPieces } from "./workbook.js";

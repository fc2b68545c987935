// Writes a workbook (ECMA-376) a few rows at a time, so that a million rows take little memory.
// No cell is ever a formula, so users' text stays text.
import { escapeUTF8 } from "entities/escape";
import { strToU8, Zip, ZipDeflate } from "fflate";
import { sum } from "../core/collections.js";
import { KpaError } from "../core/errors.js";
import { showControls } from "../core/printable.js";
import { columnName } from "../input/workbook/column-name.js";

export interface Style {
  /** Excel's number format. */
  format?: string;
  font?: "bold" | "title";
  shaded?: boolean;
  wraps?: boolean;
  indent?: number;
  right?: boolean;
}

type Value = string | number | boolean;
export type Cell = Value | null | undefined | ({ value: Value } & Style);

/** The styles that the cells have used so far, each with its number. The first is the plain one. */
type Styles = Map<string, { style: Style; index: number }>;

export const percent = (value: number): Cell => ({ value, format: "0.0%" });
export const wrapped = (value: string): Cell => ({ value, wraps: true });
export const heading = (value: string): Cell => ({ value, font: "bold", shaded: true, wraps: true });
export const title = (value: string): Cell[] => [{ value, font: "title" }];

export interface Sheet {
  name: string;
  /** In characters. */
  widths: readonly number[];
  /** Stays in view, gets filters, and is repeated where the rows go on to another sheet. */
  header?: readonly string[];
  rows: Iterable<readonly Cell[]>;
}

export const EXCEL = { rows: 1_048_576, columns: 16_384, cellCharacters: 32_767, rowLines: 27 };
/** The zip format's 32-bit sizes end at 4.29 GB. */
const SHEET_BYTES = 3e9;
const CUT = " [cut short: a cell holds no more]";
const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

export function* xlsxPieces(sheets: Iterable<Sheet>, mostRows = EXCEL.rows): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    ready.push(piece);
  });
  function* addPart(path: string, pieces: Iterable<string>): Generator<Uint8Array> {
    // A fixed date, so that equal results give equal bytes.
    const part = Object.assign(new ZipDeflate(path, { level: 3 }), { mtime: new Date(2000, 0, 1) });
    zip.add(part);
    let batch = XML;
    for (const piece of pieces) {
      batch += piece;
      if (batch.length < 262_144) continue;
      part.push(strToU8(batch));
      batch = "";
      yield* ready.splice(0);
    }
    part.push(strToU8(batch), true);
  }

  const names: string[] = [];
  const styles: Styles = new Map();
  styleIndex({}, styles);
  for (const sheet of sheets) {
    if (sheet.widths.length > EXCEL.columns) {
      throw new KpaError(`The sheet "${sheet.name}" needs more columns than a workbook holds. Write CSV instead.`);
    }
    const rest = {
      rows: sheet.rows[Symbol.iterator](),
      next: undefined as IteratorResult<readonly Cell[]> | undefined,
    };
    for (let number = 1; !rest.next?.done; number++) {
      names.push(number > 1 ? `${sheet.name} ${number}` : sheet.name);
      yield* addPart(`xl/worksheets/sheet${names.length}.xml`, sheetXml(sheet, rest, mostRows, styles));
    }
  }
  for (const [path, xml] of fixedParts(names, styles)) yield* addPart(path, [xml]);
  zip.end();
  yield* ready;
}

/** Takes as many rows as fit from `rest`, which keeps the row after them. */
function* sheetXml(
  { widths, header }: Sheet,
  rest: { rows: Iterator<readonly Cell[]>; next: IteratorResult<readonly Cell[]> | undefined },
  mostRows: number,
  styles: Styles,
): Generator<string> {
  const frozen = header ? '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>' : "";
  const columns = widths.map((width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`);
  yield `<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>`;
  yield `<cols>${columns.join("")}</cols><sheetData>`;
  const letters = widths.map((_, at) => columnName(at + 1));
  let [count, bytes] = [0, 0];
  const rowXml = (cells: readonly Cell[], mostLines = EXCEL.rowLines): string => {
    count++;
    const lines = Math.min(
      mostLines,
      cells.reduce((most: number, cell, at) => Math.max(most, linesOf(cell, widths[at]!)), 1),
    );
    const height = lines > 1 ? ` ht="${15 * lines}" customHeight="1"` : "";
    return `<row r="${count}"${height}>${cells.map((cell, at) => cellXml(cell, `${letters[at]}${count}`, styles)).join("")}</row>`;
  };
  if (header) yield rowXml(header.map(heading), 6);
  for (
    rest.next ??= rest.rows.next();
    !rest.next.done && count < mostRows && bytes < SHEET_BYTES;
    rest.next = rest.rows.next()
  ) {
    const xml = rowXml(rest.next.value);
    bytes += Buffer.byteLength(xml);
    yield xml;
  }
  yield `</sheetData>${header ? `<autoFilter ref="A1:${letters.at(-1)}${count}"/>` : ""}</worksheet>`;
}

/** An estimate, since LibreOffice doesn't fit a row to its wrapped text when it opens a file. */
function linesOf(cell: Cell, width: number): number {
  if (typeof cell !== "object" || !cell?.wraps) return 1;
  const room = (width - 1.5 * (cell.indent ?? 0)) / (cell.font ? 1.2 : 1.05);
  // The letters of East Asian scripts are twice as wide.
  const lengths = String(cell.value)
    .split("\n")
    .map((line) => line.replace(/[\u2E80-\uD7AF\uFF00-\uFF60]/g, "  ").length);
  return sum(lengths.map((length) => Math.max(1, Math.ceil(length / Math.max(1, room)))));
}

function styleIndex(style: Style, styles: Styles): number {
  const { format, font, shaded = false, wraps = false, indent = 0, right = false } = style;
  const key = `${font} ${shaded} ${wraps} ${indent} ${right} ${format}`;
  if (!styles.has(key)) styles.set(key, { style, index: styles.size });
  return styles.get(key)!.index;
}

/** In this format, "=SUM(A1)" and "007" stay as they are even when the cell is edited. */
const TEXT: Style = { format: "@" };

function cellXml(cell: Cell, reference: string, styles: Styles): string {
  if (cell === null || cell === undefined || cell === "") return "";
  const value = typeof cell === "object" ? cell.value : cell;
  const looksTyped = typeof value === "string" && /^[=+\-@\d]/.test(value) && value.length < 256;
  const style = typeof cell === "object" ? { ...(looksTyped && TEXT), ...cell } : looksTyped ? TEXT : null;
  const start = `<c r="${reference}"${style ? ` s="${styleIndex(style, styles)}"` : ""}`;
  if (typeof value === "boolean") return `${start} t="b"><v>${Number(value)}</v></c>`;
  if (typeof value === "number") return `${start}><v>${value}</v></c>`;
  const fitting = value.length > EXCEL.cellCharacters ? value.slice(0, EXCEL.cellCharacters - CUT.length) + CUT : value;
  // Excel reads "_x0041_" as "A", unless its underscore is itself written that way.
  const text = showControls(fitting.replace(/\r\n?/g, "\n"))
    .replace(/[\p{Surrogate}\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
  return `${start} t="inlineStr"><is><t xml:space="preserve">${escapeUTF8(text)}</t></is></c>`;
}

function fixedParts(names: readonly string[], styles: Styles): [path: string, xml: string][] {
  const parts = [
    ...names.map((_, at) => ["worksheet", `worksheets/sheet${at + 1}.xml`] as const),
    ["styles", "styles.xml"] as const,
  ];
  const relationships = (items: readonly (readonly [kind: string, target: string])[]): string =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${items
      .map(([kind, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${kind}" Target="${target}"/>`)
      .join("")}</Relationships>`;
  const types = [["sheet.main", "workbook.xml"], ...parts].map(
    ([kind, path]) =>
      `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`,
  );
  const tabs = names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`);
  return [
    ["xl/styles.xml", stylesXml([...styles.values()].map(({ style }) => style))],
    [
      "xl/workbook.xml",
      `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>${tabs.join("")}</sheets></workbook>`,
    ],
    ["xl/_rels/workbook.xml.rels", relationships(parts)],
    ["_rels/.rels", relationships([["officeDocument", "xl/workbook.xml"]])],
    [
      "[Content_Types].xml",
      `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${types.join("")}</Types>`,
    ],
  ];
}

/** Lower numbers are Excel's own. */
const FIRST_FORMAT = 164;

function stylesXml(styles: readonly Style[]): string {
  const codes = [...new Set(styles.flatMap(({ format }) => format ?? []))];
  const formats = codes.map(
    (code, at) => `<numFmt numFmtId="${FIRST_FORMAT + at}" formatCode="${escapeUTF8(showControls(code))}"/>`,
  );
  const cells = styles.map(
    ({ format, font, shaded, wraps = false, indent = 0, right }) =>
      `<xf numFmtId="${format ? FIRST_FORMAT + codes.indexOf(format) : 0}" fontId="${[undefined, "bold", "title"].indexOf(font)}" fillId="${shaded ? 2 : 0}" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1"><alignment horizontal="${right ? "right" : "left"}" indent="${indent}" vertical="top" wrapText="${Number(wraps)}"/></xf>`,
  );
  const font = (bold: boolean, size: number): string =>
    `<font>${bold ? "<b/>" : ""}<sz val="${size}"/><name val="Calibri"/></font>`;
  return [
    `<styleSheet xmlns="${MAIN}">${codes.length > 0 ? `<numFmts count="${codes.length}">${formats.join("")}</numFmts>` : ""}`,
    `<fonts count="3">${font(false, 11)}${font(true, 11)}${font(true, 14)}</fonts>`,
    // Excel keeps the first two fills for itself.
    '<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>',
    '<fill><patternFill patternType="solid"><fgColor rgb="FFE4ECF4"/></patternFill></fill></fills>',
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    `<cellXfs count="${cells.length}">${cells.join("")}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join("");
}

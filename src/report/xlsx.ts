// Writes a workbook (ECMA-376) a few rows at a time, so that a million rows take little memory.
// No cell is ever a formula, so users' text stays text.
import { escapeUTF8 } from "entities/escape";
import { strToU8, Zip, ZipDeflate } from "fflate";
import { KpaError } from "../core/errors.js";
import { showControls } from "../core/printable.js";
import { columnName } from "../input/workbook/column-name.js";

const STYLES = ["plain", "heading", "percent", "text", "wrapped", "indented", "title"] as const;
type Style = (typeof STYLES)[number];

export type Cell = string | number | null | undefined | { value: string | number; style: Style };

export interface Sheet {
  name: string;
  /** In characters. */
  widths: readonly number[];
  /** Stays in view, gets filters, and is repeated where the rows go on to another sheet. */
  header?: readonly string[];
  rows: Iterable<readonly Cell[]>;
}

export const EXCEL = { rows: 1_048_576, columns: 16_384, cellCharacters: 32_767 };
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
      yield* addPart(`xl/worksheets/sheet${names.length}.xml`, sheetXml(sheet, rest, mostRows));
    }
  }
  for (const [path, xml] of fixedParts(names)) yield* addPart(path, [xml]);
  zip.end();
  yield* ready;
}

/** Takes as many rows as fit from `rest`, which keeps the row after them. */
function* sheetXml(
  { widths, header }: Sheet,
  rest: { rows: Iterator<readonly Cell[]>; next: IteratorResult<readonly Cell[]> | undefined },
  mostRows: number,
): Generator<string> {
  const frozen = header ? '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>' : "";
  const columns = widths.map((width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`);
  yield `<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>`;
  yield `<cols>${columns.join("")}</cols><sheetData>`;
  const letters = widths.map((_, at) => columnName(at + 1));
  let [count, bytes] = [0, 0];
  const rowXml = (cells: readonly Cell[], attributes = ""): string => {
    count++;
    return `<row r="${count}"${attributes}>${cells.map((cell, at) => cellXml(cell, `${letters[at]}${count}`)).join("")}</row>`;
  };
  if (header) {
    const lines = Math.max(...header.map((name, at) => Math.ceil((1.2 * name.length) / widths[at]!)));
    yield rowXml(
      header.map((value) => ({ value, style: "heading" })),
      ` ht="${15 * Math.min(6, lines)}" customHeight="1"`,
    );
  }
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

function cellXml(cell: Cell, reference: string): string {
  if (cell === null || cell === undefined || cell === "") return "";
  // In the text style, "=SUM(A1)" and "007" stay as they are even when the cell is edited.
  const { value, style } =
    typeof cell === "object"
      ? cell
      : ({
          value: cell,
          style: typeof cell === "string" && /^[=+\-@\d]/.test(cell) && cell.length < 256 ? "text" : "plain",
        } as const);
  const start = `<c r="${reference}"${style === "plain" ? "" : ` s="${STYLES.indexOf(style)}"`}`;
  if (typeof value === "number") return `${start}><v>${value}</v></c>`;
  const fitting = value.length > EXCEL.cellCharacters ? value.slice(0, EXCEL.cellCharacters - CUT.length) + CUT : value;
  // Excel reads "_x0041_" as "A", unless its underscore is itself written that way.
  const text = showControls(fitting.replace(/\r\n?/g, "\n"))
    .replace(/[\p{Surrogate}\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_");
  return `${start} t="inlineStr"><is><t xml:space="preserve">${escapeUTF8(text)}</t></is></c>`;
}

function fixedParts(names: readonly string[]): [path: string, xml: string][] {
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
    ["xl/styles.xml", stylesXml()],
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

function stylesXml(): string {
  const format = (numberFormat: number, font: number, fill: number, wraps: boolean, indent = 0): string =>
    `<xf numFmtId="${numberFormat}" fontId="${font}" fillId="${fill}" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1"><alignment horizontal="left" indent="${indent}" vertical="top" wrapText="${Number(wraps)}"/></xf>`;
  const formats: Record<Style, string> = {
    plain: format(0, 0, 0, false),
    heading: format(0, 1, 2, true),
    percent: format(164, 0, 0, false),
    text: format(49, 0, 0, false),
    wrapped: format(0, 0, 0, true),
    indented: format(0, 0, 0, true, 2),
    title: format(0, 2, 0, false),
  };
  const font = (bold: boolean, size: number): string =>
    `<font>${bold ? "<b/>" : ""}<sz val="${size}"/><name val="Calibri"/></font>`;
  return [
    `<styleSheet xmlns="${MAIN}"><numFmts count="1"><numFmt numFmtId="164" formatCode="0.0%"/></numFmts>`,
    `<fonts count="3">${font(false, 11)}${font(true, 11)}${font(true, 14)}</fonts>`,
    // Excel keeps the first two fills for itself.
    '<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>',
    '<fill><patternFill patternType="solid"><fgColor rgb="FFE4ECF4"/></patternFill></fill></fills>',
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    `<cellXfs count="${STYLES.length}">${STYLES.map((style) => formats[style]).join("")}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join("");
}

// Small workbooks for tests: from a table, or from raw XML where the markup is what is being tested.
import { strToU8, zipSync } from "fflate";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

export interface TestSheet {
  name?: string;
  hidden?: boolean;
  chart?: boolean;
  rows?: readonly (readonly (string | number)[])[];
  /** In place of `rows`: what the worksheet element holds. */
  xml?: string;
}

export interface Extras {
  /** What each shared string's element holds. */
  strings?: readonly string[];
  /** By style: a built-in format's number, or a format code. */
  formats?: readonly (number | string)[];
  from1904?: boolean;
}

const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const escapeOffice = (text: string): string =>
  text.replace(
    /_(?=x[0-9a-fA-F]{4})|[\p{Cc}\uFFFE\uFFFF]/gu,
    (mark) => `_x${mark.charCodeAt(0).toString(16).padStart(4, "0")}_`,
  );

const cellXml = (value: string | number): string =>
  typeof value === "number"
    ? `<c><v>${value}</v></c>`
    : `<c t="inlineStr"><is><t xml:space="preserve">${escapeXml(escapeOffice(value))}</t></is></c>`;

function relationships(parts: [kind: string, target: string][]): string {
  const items = parts.map(([kind, to], i) => `<Relationship Id="r${i}" Type="${RELATIONS}/${kind}" Target="${to}"/>`);
  return `<Relationships xmlns="${PACKAGE}/relationships">${items.join("")}</Relationships>`;
}

function contentTypes(sheets: readonly TestSheet[]): string {
  const parts = [
    ["workbook", "sheet.main"],
    ["sharedStrings", "sharedStrings"],
    ["styles", "styles"],
    ...sheets.map(({ chart }, i) => [`worksheets/sheet${i + 1}`, chart ? "chartsheet" : "worksheet"]),
  ].map(
    ([path, type]) =>
      `<Override PartName="/xl/${path}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  return `<Types xmlns="${PACKAGE}/content-types">${parts.join("")}</Types>`;
}

export function workbookParts(sheets: readonly TestSheet[], extras: Extras = {}): Record<string, string> {
  const { strings = [], formats = [], from1904 = false } = extras;
  const tabs = sheets.map(
    ({ name, hidden }, i) =>
      `<sheet name="${escapeXml(name ?? `Sheet${i + 1}`)}" sheetId="${i + 1}"${hidden ? ' state="hidden"' : ""} r:id="r${i}"/>`,
  );
  const codes = formats.map((code, i) =>
    typeof code === "string" ? `<numFmt numFmtId="${164 + i}" formatCode="${escapeXml(code)}"/>` : "",
  );
  const styles = formats.map((code, i) => `<xf numFmtId="${typeof code === "string" ? 164 + i : code}"/>`);
  const parts: Record<string, string> = {
    "[Content_Types].xml": contentTypes(sheets),
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><workbookPr date1904="${from1904}"/><sheets>${tabs.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...sheets.map(({ chart }, i): [string, string] => [
        chart ? "chartsheet" : "worksheet",
        `worksheets/sheet${i + 1}.xml`,
      ]),
      ["sharedStrings", "sharedStrings.xml"],
      ["styles", "styles.xml"],
    ]),
    "xl/sharedStrings.xml": `<sst xmlns="${MAIN}">${strings.map((item) => `<si>${item}</si>`).join("")}</sst>`,
    "xl/styles.xml": `<styleSheet xmlns="${MAIN}"><numFmts>${codes.join("")}</numFmts><cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs>${styles.join("")}</cellXfs></styleSheet>`,
  };
  for (const [i, { rows = [], xml }] of sheets.entries()) {
    const data = rows.map((cells) => `<row>${cells.map(cellXml).join("")}</row>`).join("");
    parts[`xl/worksheets/sheet${i + 1}.xml`] =
      `<worksheet xmlns="${MAIN}">${xml ?? `<sheetData>${data}</sheetData>`}</worksheet>`;
  }
  return parts;
}

export function zip(parts: Record<string, string | Uint8Array>, level: 0 | 1 = 1): Buffer {
  const files = Object.entries(parts).map(([path, part]) => [path, typeof part === "string" ? strToU8(part) : part]);
  return Buffer.from(zipSync(Object.fromEntries(files), { level, mtime: "2020-01-01" }));
}

export const xlsx = (sheets: readonly TestSheet[], extras?: Extras): Buffer => zip(workbookParts(sheets, extras));

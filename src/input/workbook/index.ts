// An Excel workbook (ECMA-376) is a zip archive of XML parts, which find each other through lists of relationships.
import { posix } from "node:path";
import { KpaError } from "../../core/errors.js";
import { SAVE_AS } from "../binary.js";
import { type Archive, openArchive } from "./archive.js";
import { numberShower, readFormats } from "./numbers.js";
import { damaged } from "./refusals.js";
import { readSheet, type Shared } from "./sheet.js";
import { readSharedStrings, unescapeText } from "./strings.js";
import { localName, visitSmall } from "./xml.js";

export interface Workbook {
  /** In the order of their tabs. Sheets that hold only a chart are left out. */
  sheets: { name: string; hidden: boolean }[];
  /** Every row from the first to the last with a value, as the user sees it. An empty row is []. */
  read(index: number): string[][];
}

interface Relationship {
  kind: string;
  path: string;
}

/** Archives that people mistake for a workbook, by a part that each has. */
const OTHER_ARCHIVES: readonly [path: string, message: string][] = [
  ["xl/workbook.bin", `This is a binary workbook (.xlsb), which can't be read. ${SAVE_AS}`],
  ["content.xml", `This is an OpenDocument file (.ods or .odt), which can't be read. ${SAVE_AS}`],
  ["Index/Document.iwa", `This is a Numbers or Pages file, which can't be read. ${SAVE_AS}`],
  ["word/document.xml", "This is a Word document, which can't be read. Save it as plain text, a response a line."],
  ["ppt/presentation.xml", "This is a presentation, which can't be read. Copy the responses into a workbook."],
];

/** True of any zip archive: `openWorkbook` says what else it is. */
export const isWorkbook = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";

export function openWorkbook(bytes: Uint8Array): Workbook {
  const archive = openArchive(bytes);
  const other = OTHER_ARCHIVES.find(([path]) => archive.has(path));
  if (other) throw new KpaError(other[1]);
  const main = pathOf(readRelationships(archive, ""), "officeDocument") ?? "xl/workbook.xml";
  if (!archive.has(main)) throw new KpaError("This is a zip archive, not a workbook. Unpack it and give a file in it.");

  const parts = readRelationships(archive, main);
  const sheets: { name: string; hidden: boolean; path: string }[] = [];
  let from1904 = false;
  visitSmall(archive, main, (name, attributes, parent) => {
    if (name === "workbookPr" && parent === "workbook") from1904 = /^(1|true)$/.test(attributes.date1904 ?? "");
    if (name !== "sheet" || parent !== "sheets") return;
    const id = Object.entries(attributes).find(([key]) => localName(key) === "id")?.[1];
    const hidden = (attributes.state ?? "visible") !== "visible";
    const part = parts.get(id ?? "");
    // Old macro modules are listed as hidden sheets with no part.
    if (!part && !hidden) throw damaged();
    if (part?.kind === "worksheet") sheets.push({ name: unescapeText(attributes.name ?? ""), hidden, path: part.path });
  });
  if (sheets.length === 0)
    throw new KpaError("This workbook has no sheet of cells. Give one that holds the responses.");

  if (new Set(sheets.map(({ path }) => path)).size < sheets.length) throw damaged();

  function readShared(): Shared {
    const [strings, styles] = [pathOf(parts, "sharedStrings"), pathOf(parts, "styles")];
    return {
      strings: strings && archive.has(strings) ? readSharedStrings(archive, strings) : [],
      showNumber: numberShower(styles && archive.has(styles) ? readFormats(archive, styles) : [], from1904),
    };
  }

  let shared: Shared | undefined;
  return {
    sheets: sheets.map(({ name, hidden }) => ({ name, hidden })),
    read(index) {
      const sheet = sheets[index];
      if (!sheet) throw new RangeError(`There is no sheet at index ${index}.`);
      shared ??= readShared();
      return readSheet(archive, sheet, shared);
    },
  };
}

function readRelationships(archive: Archive, source: string): Map<string, Relationship> {
  const folder = posix.dirname(source);
  const list = posix.join(folder, "_rels", `${posix.basename(source)}.rels`);
  const parts = new Map<string, Relationship>();
  if (!archive.has(list)) return parts;
  visitSmall(archive, list, (name, { Id = "", Type = "", Target = "" }) => {
    if (name !== "Relationship") return;
    const path = posix.resolve("/", folder, Target.replaceAll("\\", "/")).slice(1);
    parts.set(Id, { kind: posix.basename(Type), path });
  });
  return parts;
}

function pathOf(parts: Map<string, Relationship>, kind: string): string | undefined {
  return [...parts.values()].find((part) => part.kind === kind)?.path;
}

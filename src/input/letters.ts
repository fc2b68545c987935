// A folder with a response in each file, as a consultation's letters are kept. A file's name is its id.
import { readdir, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { decodeHTML } from "entities";
import { KpaError } from "../core/errors.js";
import { refuseBinaryText } from "./binary.js";
import { decode } from "./decode.js";
import { checkSize, checkTable } from "./limits.js";
import { checkMemory } from "./memory.js";
import { readSource } from "./source.js";
import type { Messages, Row, Table } from "./table.js";
import { listSome, quote } from "./wording.js";
import { damaged, unpackArchive } from "./workbook/archive.js";

export interface Letters extends Messages {
  table: Table;
}

/** The system's own files, and the lock that Word keeps beside an open document. */
const HIDDEN = /^(?:\.|~\$|thumbs\.db$|desktop\.ini$)/i;

/** As `readSource`, but the path may also be a folder of letters. */
export async function readSourceOrFolder<T>(
  path: string,
  encoding: string | undefined,
  parse: (source: Uint8Array | Letters) => T,
): Promise<T> {
  const isFolder = path !== "-" && (await stat(path).catch(() => undefined))?.isDirectory();
  return isFolder ? parse(await readLetters(path, encoding)) : readSource(path, parse);
}

async function readLetters(folder: string, encoding: string | undefined): Promise<Letters> {
  const listed = await readdir(folder).catch((cause: unknown) => {
    throw new KpaError(`${folder}: Permission to read it was denied.`, { cause });
  });
  const names = listed.filter((name) => !HIDDEN.test(name)).sort(new Intl.Collator("en", { numeric: true }).compare);
  const isLetter = (name: string) => /\.(?:txt|docx)$/i.test(name);
  const [letters, others] = [names.filter(isLetter), names.filter((name) => !isLetter(name))];
  if (letters.length === 0)
    throw new KpaError(`${folder}: This is a folder with no .txt or .docx letters. Give a file in it.`);

  const warnings: string[] = [];
  const rows: Row[] = [];
  let characters = 0;
  for (const name of letters) {
    const own: Messages = { notes: [], warnings: [] };
    const isWord = extname(name).toLowerCase() === ".docx";
    const text = await readSource(join(folder, name), (bytes) =>
      isWord ? wordText(bytes) : plainText(bytes, encoding, own),
    );
    characters += text.length;
    checkSize(characters);
    checkMemory(2 * characters, "Split the folder");
    warnings.push(...own.warnings.map((warning) => `${name}: ${warning}`));
    rows.push({ row: rows.length + 1, cells: [name, text.trim()] });
  }
  if (warnings.length > 5) warnings.splice(5, Infinity, `${warnings.length - 5} more letters are not UTF-8.`);
  if (others.length > 0) {
    warnings.push(
      `Not read: ${listSome(
        others.map((name) => quote(name)),
        20,
      )}. Save each letter in the folder as .txt or .docx.`,
    );
  }
  const table = { columns: ["id", "text"], named: true, rows };
  checkTable(table);
  return { table, notes: [`Reading ${letters.length} files, with a response in each.`], warnings };
}

function plainText(bytes: Uint8Array, encoding: string | undefined, messages: Messages): string {
  const text = decode(bytes, encoding, messages);
  refuseBinaryText(text);
  return text;
}

async function wordText(bytes: Uint8Array): Promise<string> {
  const { unpacked } = unpackArchive(bytes);
  const { default: mammoth } = await import("mammoth");
  const { value } = await mammoth
    .convertToHtml({ buffer: unpacked }, { convertImage: mammoth.images.imgElement(async () => ({ src: "" })) })
    .catch((cause: unknown) => {
      throw damaged(cause);
    });
  // Its own plain text runs the lines of a paragraph together.
  return decodeHTML(
    value
      .replace(/<br \/>|<\/li>/g, "\n")
      .replace(/<\/(?:p|h\d)>/g, "\n\n")
      .replace(/<[^<>]*>/g, ""),
  );
}

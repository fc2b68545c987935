// A number as its cell's format shows it. A date is a count of days with a date format.
import { format, isDateFormat, isValidFormat } from "numfmt";
import type { Archive } from "./archive.js";
import { visitSmall } from "./xml.js";

/** The formats that a file names by number alone (ECMA-376, 18.8.30). Dates that follow the reader's locale are ISO. */
const BUILT_IN = new Map<number, string>([
  [1, "0"],
  [2, "0.00"],
  [3, "#,##0"],
  [4, "#,##0.00"],
  [9, "0%"],
  [10, "0.00%"],
  [11, "0.00E+00"],
  [12, "# ?/?"],
  [13, "# ??/??"],
  [15, "d-mmm-yy"],
  [16, "d-mmm"],
  [17, "mmm-yy"],
  [18, "h:mm AM/PM"],
  [19, "h:mm:ss AM/PM"],
  [20, "h:mm"],
  [21, "h:mm:ss"],
  [22, "yyyy-mm-dd hh:mm"],
  [32, "h:mm"],
  [33, "h:mm:ss"],
  [37, "#,##0;(#,##0)"],
  [38, "#,##0;(#,##0)"],
  [39, "#,##0.00;(#,##0.00)"],
  [40, "#,##0.00;(#,##0.00)"],
  [45, "mm:ss"],
  [46, "[h]:mm:ss"],
  [47, "mm:ss.0"],
  [48, "##0.0E+0"],
  ...[14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58].map((id): [number, string] => [id, "yyyy-mm-dd"]),
]);

const LONGEST_FORMAT = 255;
const DAYS_FROM_1900_TO_1904 = 1462;
const ELAPSED_TIME = /\[(h+|m+|s+)\]/i;

/** The format of each cell style, by the style's index. */
export function readFormats(archive: Archive, path: string): (string | undefined)[] {
  const codes = new Map(BUILT_IN);
  const ids: number[] = [];
  visitSmall(archive, path, (name, { numFmtId, formatCode = "" }, parent) => {
    if (name === "numFmt" && parent === "numFmts") codes.set(Number(numFmtId), formatCode);
    if (name === "xf" && parent === "cellXfs") ids.push(Number(numFmtId));
  });
  return ids.map((id) => codes.get(id));
}

export type ShowNumber = (stored: string, style: number) => string;

export function numberShower(formats: readonly (string | undefined)[], from1904: boolean): ShowNumber {
  const showers = new Map<string | undefined, (stored: string) => string>();
  return (stored, style) => {
    if (stored === "" || !Number.isFinite(Number(stored))) return stored;
    const code = formats[style];
    const show = showers.get(code) ?? showerOf(code, from1904);
    showers.set(code, show);
    return show(stored);
  };
}

function showerOf(code: string | undefined, from1904: boolean): (stored: string) => string {
  if (!code || code.length > LONGEST_FORMAT || /^(general|@)$/i.test(code) || !isValidFormat(code)) return general;
  const shift = from1904 && isDateFormat(code) && !ELAPSED_TIME.test(code) ? DAYS_FROM_1900_TO_1904 : 0;
  return (stored) => {
    // A double would round the last digits of a long id.
    if (code === "0" && /^\d{16,}$/.test(stored)) return stored;
    try {
      return format(code, Number(stored) + shift, { dateErrorThrows: true }).trim();
    } catch {
      return general(stored);
    }
  };
}

/** Excel's 15 digits, without the shortening to fit a column, which would turn distinct ids into 1.23E+11. */
function general(stored: string): string {
  if (/^-?[1-9]\d*$/.test(stored)) return stored;
  const value = Number(stored);
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}

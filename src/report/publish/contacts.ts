// Finds e-mail addresses and phone numbers. Any six digits in a row might be a phone number, unless they read as a
// date, a time, a range or an amount.

export interface Found {
  kind: "name" | "address" | "phone" | "e-mail";
  start: number;
  end: number;
}

export const findAll = (text: string, pattern: RegExp, kind: Found["kind"]): Found[] =>
  [...text.matchAll(pattern)].map(({ index, 0: own }) => ({ kind, start: index, end: index + own.length }));

const EMAIL =
  /[\p{L}\p{N}._%+'-]{1,64} ?(?:[@＠]|&#0*64;|[[(]at[\])]) ?[\p{L}\p{N}-]{1,63}(?:(?:[.．]| ?[[(]dot[\])] ?)[\p{L}\p{N}-]{1,63}){1,8}/giu;
const DIGITS = /[+(（]{0,2}\p{Nd}(?:[\p{Zs}\p{Pd}./()（）]{0,3}\p{Nd}){3,}/gu;
/** Words before a number that make even a short one a phone number. */
const CUE =
  /(?:\b(?:call|ring|(?:tele)?phone|tel|ph|text|dial|mobile|cell|fax|whatsapp|reach|contact|ext|extension|telefon|t[ée]l[ée]phone|tel[ée]fono|my number)\b(?:[\s.:#]|me|us|him|her|is|on|at|no|number|back){0,12}|[电電][话話].{0,2})$/iu;

const YEAR = String.raw`(?:19|20)\d\d`;
const DAY = String.raw`(?:0?[1-9]|[12]\d|3[01])`;
const MONTH = "(?:0?[1-9]|1[0-2])";
const TIME = String.raw`(?:\d\.|(?:[01]\d|2[0-4])\.?)[0-5][05]`;
const dateWith = (mark: string, year: string): string =>
  `${YEAR}${mark}${MONTH}${mark}${DAY}|(?:${DAY}${mark}${MONTH}|${MONTH}${mark}${DAY})${mark}${year}`;
const DATE = [
  ...[" ?/ ?", String.raw`\. ?`, String.raw`\p{Pd}`].map((mark) => dateWith(mark, String.raw`(?:${YEAR}|\d\d)`)),
  dateWith(" ", YEAR),
  `${YEAR}[-/.]${MONTH}|${MONTH}[-/.]${YEAR}`,
].join("|");
const TO = String.raw` ?\p{Pd} ?`;
const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`, "u");

/** A date may be followed by a second, or by the hour of a time. */
const DATES = whole(String.raw`(?:${DAY}${TO})?(?:${DATE})(?:${TO}(?:${DATE})|\.? \(?\d\d?(?:\.\d\d)?)?`);
const YEARS_OR_TIMES = whole(
  String.raw`${YEAR}(?:[ /.\p{Pd}]{1,3}${YEAR}){1,9}|${YEAR}[/\p{Pd}]\d\d|${YEAR}(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])|${TIME}${TO}${TIME}`,
);
const AMOUNT = String.raw`[1-9]\d{0,2}(?:[. \u00A0\u202F]\d{3})+|[1-9]\d*(?:\.\d\d?)?|0`;
const RANGE = whole(`(${AMOUNT})${TO}(${AMOUNT})`);
const ONE_AMOUNT = whole(AMOUNT);

/** An amount or a range of them is either money or round, as 20000-29999 is. */
function isAmount(digits: string, isMoney: boolean): boolean {
  const number = (text: string): number => Number(text.replace(/\.\d\d?$|\D/g, ""));
  const [, from, to] = RANGE.exec(digits) ?? [];
  if (!from || !to) return ONE_AMOUNT.test(digits) && number(digits) < 1e10 && (isMoney || number(digits) % 1000 === 0);
  const [low, high] = [number(from), number(to)];
  return low < high && (isMoney || (low % 50 <= 1 && (high + 1) % 50 <= 1));
}

function isPhone(text: string, { start, end }: Found): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 40), start), text.slice(end, end + 10)];
  const digits = text.slice(start, end).replace(/^\((?!.*\))/, "");
  const length = digits.match(/\p{Nd}/gu)!.length;
  if (DATES.test(digits)) return false;
  if (CUE.test(before)) return length >= 5 || /\bext(?:ension)?\W*$/i.test(before);
  // "1,500-2,500" is found from its "500".
  if (length < 6 || (/\d,$/.test(before) && /^\d{3}\D/.test(digits) && length < 8)) return false;
  // A sentence may end with one number, and the next start with another.
  if (length < 8 && /^\d+\. \d+$/.test(digits)) return false;
  const isMoney =
    /\p{Sc} ?$/u.test(before) || /^ ?(?:\p{Sc}|dollars|pounds|euros?|usd|gbp|eur|kr)(?!\p{L})/iu.test(after);
  return !YEARS_OR_TIMES.test(digits) && !isAmount(digits, isMoney);
}

export const findContacts = (text: string): Found[] => [
  ...findAll(text, EMAIL, "e-mail"),
  ...findAll(text, DIGITS, "phone").filter((found) => isPhone(text, found)),
];

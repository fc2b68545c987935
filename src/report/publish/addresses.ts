// Finds street addresses. A street's name alone is a place that people discuss, and stays. With a house number it is
// where somebody lives.
import type { TextSpan } from "../../text/spans.js";
import { type Found, findAll } from "./contacts.js";

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

const STREET_AFTER = any(`street st road rd avenue ave av lane ln drive dr boulevard blvd court ct close crescent cres
  way place pl terrace square sq gardens grove circle cir trail trl parkway pkwy highway hwy loop cove cv path pass row
  mews walk hill rise view parade green gate wharf quay alley bend run ridge heights plaza estate house mansions marg
  nagar colony salai`);
const STREET_BEFORE =
  any(String.raw`rue avenue boulevard chemin impasse allée quai place(?=\sd) calle avenida av\. carrera paseo plaza
  camino via viale corso piazza rua travessa praça jalan jl\. ulica ul\. ulitsa strada đường phố soi sharia rehov`);
const STREET_ENDING = any(String.raw`stra(?:ß|ss)e str\. weg gasse platz allee damm ufer straat laan gracht plein kade
  gatan vägen veien vej gade katu utca sokak sokağı caddesi`);
/** Words that show a number to be a quantity: "2 lanes on the road", "a 4 way stop". */
const QUANTITY =
  any(`more less per lane lanes way mile miles km minute minutes min mins hour hours hr day days week weeks
  month months year years yrs mph times people cars dollars am pm percent bus toll bike bed bedroom story storey star`);
const NOT_A_NAME =
  any(`${QUANTITY} a an the and or to of on in at for from with by is are was be it this that my our your
  their new down up off into than as not no`);

const START = String.raw`(?<![\p{L}\p{N}\p{Sc}]|\p{N}[.,:])`;
const END = String.raw`(?![\p{L}\p{N}])`;
const NUMBER = String.raw`\d{1,5}[a-z]?(?:[-/]\d{1,4}[a-z]?){0,2}${END}`;
const NAME_WORD = String.raw`(?:\d{1,3}(?:st|nd|rd|th)|\p{L}[\p{L}\p{M}'’-]{0,30}\.?)`;
const WORD = `(?!${NOT_A_NAME}${END})${NAME_WORD}`;
const UNIT = String.raw`(?:(?:flat|apartment|apt|unit|suite|block|blk|plot|house)\.? (?:no\.? ?)?|# ?)#?[a-z]?\d[\w-]{0,6}`;
const BRITISH_POSTCODE = String.raw`[a-pr-uwyz][a-hk-y]?\d[a-z\d]? \d(?!st|nd|rd|th|am|pm|hr)[abd-hjlnp-uw-z]{2}`;

const FORMS = [
  `(?<!\\b(?:i|ih|highway|hwy|route|loop|fm|us)[- ])${NUMBER},? (?:${WORD} ){1,4}${STREET_AFTER}`,
  `${NUMBER},? ${STREET_BEFORE}(?: (?:de|du|des|la|le|del|da|do))*(?: ${WORD}){1,2}`,
  String.raw`${STREET_BEFORE}(?: ${WORD}){1,4},? (?:n[oº°r]\.? ?|#)?${NUMBER}`,
  String.raw`(?:\p{L}[\p{L}-]{2,30}|\p{L}{2,30}er |\p{L}{2,30} (?=sok|cad|utca))${STREET_ENDING} (?:n[or][.:]? ?)?${NUMBER}`,
  // A street that lacks its "Road" is known by the words before it.
  String.raw`(?<=\b(?:lives?|living|lived|resides?|address is|home|house|neighbou?rs?)(?: at| is|:)? )(?<=(?:at|is|:) )(?:no\.? |number )?${NUMBER}(?: ${WORD}){0,2}`,
  `${UNIT},? (?:road|street|lane|sector) ${NUMBER}`,
  String.raw`p\.? ?o\.? box \d{1,6}`,
  BRITISH_POSTCODE,
  "[a-z]\\d[a-z] \\d[a-z]\\d",
];
/** The numbers that may follow a street's name: a flat's, or the street's own. */
const TAIL = String.raw`(?:\.?,? ${UNIT}${END}| ${NUMBER}(?![.,:]\d|%| ${QUANTITY}${END})){0,2}`;
const ADDRESS = new RegExp(`${START}(?:${UNIT},? )?(?:${FORMS.join("|")})${END}${TAIL}`, "giu");
const CHINESE = /\p{sc=Han}{1,4}[路街道](?:[一二三四五六七八九十\d]{1,2}段)?(?:\d{1,4}[巷弄]){0,2}\d{1,5}[号號]/gu;

export const findAddresses = (text: string): Found[] => [
  ...findAll(text, ADDRESS, "address"),
  ...findAll(text, CHINESE, "address"),
];

const AT = String.raw`(?<=(?:\b(?:at|outside|behind|opposite|beside|near|by|of|for|from|is)|[,:]) )`;
const NUMBER_BEFORE = new RegExp(`${AT}(?:${UNIT},? )?${NUMBER},? $`, "iu");
const NUMBER_AFTER = new RegExp(
  String.raw`^\.?,? (?:n[oº°r]\.? ?|#)?${NUMBER}(?![.,:]\d|%| ${QUANTITY}${END})${TAIL}`,
  "iu",
);
const AFTER_AT = new RegExp(`${AT}$`, "iu");
const ROAD_OR_DIRECTION =
  /^(?:north|south|east|west|[nsew])(?:bound)?$|\b(?:highway|hwy|loop|route|toll|district|i|ih|fm)$/i;

/**
 * Widens a place's name to an address, if a house number is beside it. A number after the name counts only if the name
 * `isRare`, as "Dlouhá" is and "Austin" is not.
 */
export function numberedPlace(text: string, { start, end }: TextSpan, isRare: boolean): TextSpan | null {
  if (ROAD_OR_DIRECTION.test(text.slice(start, end))) return null;
  const lead = text.slice(Math.max(0, start - 60), start);
  const before = NUMBER_BEFORE.exec(lead)?.[0];
  const after = isRare && AFTER_AT.test(lead) ? NUMBER_AFTER.exec(text.slice(end))?.[0] : undefined;
  return before || after ? { start: start - (before?.length ?? 0), end: end + (after?.length ?? 0) } : null;
}

/** "Lane", "Hill" and "Park" are left out, since they are surnames too. */
const STREET = new RegExp(
  `(?<= )${any("street st road rd avenue ave boulevard blvd parkway pkwy highway hwy freeway trail bridge crossing xing")}${END}`,
  "iu",
);

/** Whether a name is a street's, by a word in it or just after it: "Ben White Blvd". */
export const namesStreet = (text: string, { start, end }: TextSpan): boolean =>
  STREET.test(text.slice(start, end) + (/^ \p{L}{2,10}/u.exec(text.slice(end))?.[0] ?? ""));

// Finds street addresses. A street's name alone is a place that people discuss, and stays. With a house number it is
// where somebody lives.
import { type Found, findAll } from "./contacts.js";

const any = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

const STREET_AFTER = any(`street st road rd avenue ave av lane ln drive dr boulevard blvd court ct close crescent cres
  way place pl terrace square sq gardens grove circle cir trail trl parkway pkwy highway hwy loop cove cv path pass row
  mews walk hill rise view parade green gate wharf quay alley bend run ridge heights plaza estate house mansions marg
  nagar colony salai`);
const STREET_BEFORE =
  any(String.raw`rue avenue boulevard chemin impasse allée quai calle avenida av\. carrera paseo plaza
  camino via viale corso piazza rua travessa praça jalan jl\. ulica ul\. ulitsa strada đường phố soi sharia rehov`);
const STREET_ENDING = any(String.raw`stra(?:ß|ss)e str\. weg gasse platz allee damm ufer straat laan gracht plein kade
  gatan vägen veien vej gade katu utca sokak sokağı caddesi`);
/** Words that show a number to be a quantity: "2 lanes on the road", "a 4 way stop". */
const NOT_A_NAME = any(`a an the and or to of on in at for from with by is are was be it this that my our your their
  more less per lane lanes way mile miles km minute minutes min mins hour hours hr day days week weeks month months year
  years mph times people cars dollars am pm percent bus toll bike new down up off into than as not no`);

const START = String.raw`(?<![\p{L}\p{N}\p{Sc}]|\p{N}[.,:])`;
const END = String.raw`(?![\p{L}\p{N}])`;
const NUMBER = String.raw`\d{1,5}[a-z]?(?:[-/]\d{1,4}[a-z]?){0,2}${END}`;
const NAME_WORD = String.raw`(?:\d{1,3}(?:st|nd|rd|th)|\p{L}[\p{L}\p{M}'’-]{0,30}\.?)`;
const WORD = `(?!${NOT_A_NAME}${END})${NAME_WORD}`;
const UNIT = String.raw`(?:(?:flat|apartment|apt|unit|suite|block|blk|plot|house)\.? (?:no\.? ?)?|#)#?[a-z]?\d[\w-]{0,6}`;
const BRITISH_POSTCODE = String.raw`[a-pr-uwyz][a-hk-y]?\d[a-z\d]? \d(?!st|nd|rd|th|am|pm|hr)[abd-hjlnp-uw-z]{2}`;

const FORMS = [
  `(?<!\\b(?:i|ih|highway|hwy|route|loop|fm|us)[- ])${NUMBER},? (?:${WORD} ){1,4}${STREET_AFTER}`,
  `${NUMBER},? ${STREET_BEFORE}(?: (?:de|du|des|la|le|del|da|do))*(?: ${WORD}){1,2}`,
  String.raw`${STREET_BEFORE}(?: ${WORD}){1,4},? (?:n[oº°r]\.? ?|#)?${NUMBER}`,
  String.raw`(?:\p{L}[\p{L}-]{2,30}|\p{L}{2,30}er |\p{L}{2,30} (?=sok|cad|utca))${STREET_ENDING} (?:n[or][.:]? ?)?${NUMBER}`,
  // A street that lacks its "Road" is known by the words before it.
  String.raw`(?<=\b(?:lives?|living|lived|resides?|address is|home|house|neighbou?rs?)(?: at| is|:)? )(?<=(?:at|is|:) )(?:no\.? |number )?${NUMBER}(?: ${WORD}){0,2}`,
  String.raw`p\.? ?o\.? box \d{1,6}`,
  BRITISH_POSTCODE,
  "[a-z]\\d[a-z] \\d[a-z]\\d",
];
const ADDRESS = new RegExp(`${START}(?:${UNIT},? )?(?:${FORMS.join("|")})(?:,? ${UNIT})?${END}`, "giu");
const CHINESE = /\p{sc=Han}{1,4}[路街道](?:[一二三四五六七八九十\d]{1,2}段)?(?:\d{1,4}[巷弄]){0,2}\d{1,5}[号號]/gu;

export const findAddresses = (text: string): Found[] => [
  ...findAll(text, ADDRESS, "address"),
  ...findAll(text, CHINESE, "address"),
];

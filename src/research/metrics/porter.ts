// Porter's stemmer (1980) with the departures that NLTK makes, because Google's rouge_score stems with NLTK. Stemmers
// on npm follow Porter's own version, which treats words such as "days", "used" and "dying" otherwise.

type Test = (stem: string, suffix: string) => boolean;

const table = (entries: string): Map<string, string> =>
  new Map(entries.split(/\s+/).map((entry) => [entry.split(">")[0]!, entry.split(">")[1] ?? ""]));

const IRREGULAR = table(`sky>sky skies>sky dying>die lying>lie tying>tie news>news howe>howe inning>inning
  innings>inning outing>outing outings>outing canning>canning cannings>canning proceed>proceed exceed>exceed
  succeed>succeed`);
const PLURALS = table("sses>ss ies>i ss>ss s");
const COMPOUNDS = table(`ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous
  ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble fulli>ful
  logi>log`);
const DERIVED = table("icate>ic ative alize>al iciti>ic ical>ic ful ness");
const ENDINGS = table("al ance ence er ic able ible ant ement ment ent ion ou ism ate iti ous ive ize");

/** "v" for each vowel and "c" for each consonant. A "y" is a vowel after a consonant. */
function shape(word: string): string {
  let last = "v";
  return word.replace(/./g, (letter) => {
    last = "aeiou".includes(letter) || (letter === "y" && last === "c") ? "v" : "c";
    return last;
  });
}

const measure = (stem: string): number => shape(stem).split("vc").length - 1;
const endsShort = (stem: string): boolean =>
  shape(stem) === "vc" || (shape(stem).endsWith("cvc") && !/[wxy]$/.test(stem));

/** Only the first suffix that fits is tried. */
function replaceSuffix(word: string, suffixes: Map<string, string>, allowed: Test = () => true): string {
  for (const [suffix, replacement] of suffixes) {
    if (!word.endsWith(suffix)) continue;
    const stem = word.slice(0, -suffix.length);
    return allowed(stem, suffix) ? stem + replacement : word;
  }
  return word;
}

function dropTense(word: string): string {
  if (word.endsWith("ied")) return word.slice(0, word.length === 4 ? -1 : -2);
  if (word.endsWith("eed")) return measure(word.slice(0, -3)) > 0 ? word.slice(0, -1) : word;
  const stem = word.replace(/(?:ed|ing)$/, "");
  if (stem === word || !shape(stem).includes("v")) return word;
  if (/(?:at|bl|iz)$/.test(stem)) return `${stem}e`;
  if (stem.at(-1) === stem.at(-2) && shape(stem).endsWith("c")) return /[lsz]$/.test(stem) ? stem : stem.slice(0, -1);
  return measure(stem) === 1 && endsShort(stem) ? `${stem}e` : stem;
}

function dropCompound(word: string): string {
  const shorter = replaceSuffix(word, COMPOUNDS, (stem, suffix) => measure(suffix === "logi" ? `${stem}l` : stem) > 0);
  return shorter !== word && word.endsWith("alli") ? dropCompound(shorter) : shorter;
}

function dropFinalE(word: string): string {
  const stem = word.replace(/e$/, "");
  return measure(stem) > (endsShort(stem) ? 1 : 0) ? stem : word;
}

/** For a lower-case word of three letters or more. */
export function porterStem(word: string): string {
  if (IRREGULAR.has(word)) return IRREGULAR.get(word)!;
  let stem = dropTense(/^.ies$/.test(word) ? word.slice(0, -1) : replaceSuffix(word, PLURALS));
  if (stem.length > 2 && stem.endsWith("y") && shape(stem).at(-2) === "c") stem = `${stem.slice(0, -1)}i`;
  stem = replaceSuffix(dropCompound(stem), DERIVED, (rest) => measure(rest) > 0);
  stem = replaceSuffix(stem, ENDINGS, (rest, suffix) => measure(rest) > 1 && (suffix !== "ion" || /[st]$/.test(rest)));
  stem = dropFinalE(stem);
  return stem.endsWith("ll") && measure(stem) > 1 ? stem.slice(0, -1) : stem;
}

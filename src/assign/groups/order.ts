// The order in which a reader expects groups: waves by date, bands by their numbers, and scales from one end to the other.

import { compare } from "../../core/collections.js";

const list = (text: string): string[] => text.split(", ");

const MONTHS = list("january, february, march, april, may, june, july, august, september, october, november, december");
const SEASONS = list("winter, spring, summer, autumn");

/** Each step lists its wordings, separated by "/". A column follows the first scale that has all its values. */
const SCALES = [
  "strongly disagree/disagree strongly, disagree, somewhat disagree/tend to disagree, slightly disagree, *, slightly agree, somewhat agree/tend to agree, agree, strongly agree/agree strongly",
  ...["dissatisfied satisfied", "unsatisfied satisfied", "unlikely likely", "unhappy happy", "unsafe safe"]
    .concat("difficult easy", "negative positive", "oppose support", "unimportant important", "worse better")
    .map((ends) => {
      const [low, high] = ends.split(" ");
      const degrees = ["extremely /completely ", "very /strongly /much ", "", "fairly /quite /somewhat ", "slightly "];
      const steps = (word?: string): string[] => degrees.map((degree) => degree.replace(/(?=\/)|$/g, `${word}`));
      return [...steps(low), "*", ...steps(high).reverse()].join(", ");
    }),
  "terrible, very poor/very bad, poor/bad, below average, fair/average/ok/*, above average, good, very good, excellent",
  "never, rarely/seldom, occasionally, sometimes, often/frequently, very often, usually, always",
  "never, yearly/annually, quarterly, monthly, fortnightly, weekly, daily",
  "not at all, slightly/a little, somewhat, moderately, very/a lot, extremely/a great deal",
  "none, very low, low/small, medium/moderate/middle, high/large, very high",
  "none, beginner/novice, intermediate, advanced, expert",
  "detractor/detractors, passive/passives, promoter/promoters",
  "monday/mon, tuesday/tue, wednesday/wed, thursday/thu, friday/fri, saturday/sat, sunday/sun",
  "morning, afternoon, evening, night",
  "before/pre/baseline, during/midline, after/post/endline, follow-up",
].map((scale) => list(scale).map((step) => step.split("/")));

/** Stands for "*" in a scale. */
const MIDPOINT = /^(?:neither\b|neutral$|undecided$|(?:about )?the same$)/;
const NO_ANSWER =
  /^(?:other|n\/?a|not (?:applicable|stated|sure)|unknown|unsure|refused|(?:do not|don.?t) know|prefer not\b.*)$/;
const BELOW = /^(?:<|≤|under\b|below\b|less than\b|fewer than\b|up to\b)/;
const ABOVE = /^(?:>|over\b|above\b|more than\b)/;
const BAND =
  /^(?:[<>≤≥=\p{Sc} ]|under|below|(?:less|fewer|more) than|up to|over|above|aged?)*(\d[\d,]*(?:\.\d+)?)(k\b)?/u;

const collator = new Intl.Collator("en", { numeric: true });

type Rank = (value: string) => number | undefined;

const plainNumber: Rank = (value) => (Number.isFinite(Number(value)) ? Number(value) : undefined);

/** By where it starts: "Under 18" comes before "18-24", and "Over 65" after "65". */
const band: Rank = (value) => {
  const [, digits, thousands] = BAND.exec(value) ?? [];
  if (digits === undefined) return undefined;
  const start = Number(digits.replaceAll(",", "")) * (thousands ? 1000 : 1);
  return start + (BELOW.test(value) ? -1e-6 : ABOVE.test(value) ? 1e-6 : 0);
};

/** A month, quarter, half or season, with or without a year: "Mar 2024", "2023 Q4". */
const period: Rank = (value) => {
  const year = /\b(?:19|20)\d\d\b/.exec(value)?.[0] ?? "";
  const rest = value.replace(year, "").replace(/[^a-z\d]/g, "");
  const places = [
    rest.length < 3 ? -1 : MONTHS.findIndex((month) => month.startsWith(rest)),
    3 * SEASONS.indexOf(rest === "fall" ? "autumn" : rest),
    3 * list("q1, q2, q3, q4").indexOf(rest),
    6 * list("h1, h2").indexOf(rest),
  ];
  const month = places.find((place) => place >= 0);
  return month === undefined ? undefined : 12 * Number(year) + month;
};

const date =
  (pattern: RegExp): Rank =>
  (value) => {
    const { year, month, day = "1" } = pattern.exec(value)?.groups ?? {};
    return year && Number(month) <= 12 ? 1e4 * Number(year) + 100 * Number(month) + Number(day) : undefined;
  };

const TIMES: Rank[] = [
  (value) => (/^(?:19|20)\d\d(?:[-–/](?:\d\d){1,2})?$/.test(value) ? Number(value.slice(0, 4)) : undefined),
  date(/^(?<year>\d{4})[-/.](?<month>\d\d?)(?:[-/.](?<day>\d\d?))?$/),
  date(/^(?:(?<day>\d\d?)[-/.])?(?<month>\d\d?)[-/.](?<year>\d{4})$/),
  date(/^(?<month>\d\d?)[-/.](?<day>\d\d?)[-/.](?<year>\d{4})$/),
  period,
];

const onScale =
  (steps: readonly string[][]): Rank =>
  (value) => {
    const step = steps.findIndex((wordings) => wordings.includes(MIDPOINT.test(value) ? "*" : value));
    return step < 0 ? undefined : step;
  };

const RANKS = [plainNumber, ...TIMES, band, ...SCALES.map(onScale)];

/** "Other", "Don't know" and the blank are not part of a scale or a series, and come after it. */
const tier = (value: string): number => (value === "" ? 2 : Number(NO_ANSWER.test(value)));

/** Sorts items by their values, which must be in lower case. */
export function inNaturalOrder<Item>(items: readonly Item[], valueFor: (item: Item) => string): Item[] {
  const values = items.map(valueFor).filter((value) => tier(value) === 0);
  const rank = RANKS.find((own) => values.every((value) => own(value) !== undefined)) ?? band;
  const keyed = items.map((item) => {
    const value = valueFor(item);
    return { item, value, tier: tier(value), rank: rank(value) ?? Number.MAX_VALUE };
  });
  return keyed
    .sort(
      (a, b) => a.tier - b.tier || a.rank - b.rank || collator.compare(a.value, b.value) || compare(a.value, b.value),
    )
    .map(({ item }) => item);
}

/** The places of the last two waves among a column's sorted values. Null unless they are points in time. */
export function lastTwoWaves(field: string, values: readonly string[]): [before: number, after: number] | null {
  const waves = values.filter((value) => tier(value) === 0);
  const isNamed = /(?:^|[^a-z])(?:wave|round)(?![a-z])/i.test(field) && waves.every((value) => /\d/.test(value));
  const isDated = !/birth|born|dob/i.test(field) && TIMES.some((rank) => waves.every((own) => rank(own) !== undefined));
  const isNumbered = waves.every((value) => /^(?:wave|round|week) ?\d+$/.test(value));
  return waves.length >= 2 && (isNamed || isDated || isNumbered) ? [waves.length - 2, waves.length - 1] : null;
}

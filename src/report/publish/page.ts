// A page for the public. It is built up from what may be shown, so what is left out is not in the file.
import { compare, indexBy } from "../../core/collections.js";
import {
  FILTERED_OUT,
  type KeyPoint,
  type Match,
  type Response,
  type Result,
  type Theme,
  type TopicResult,
} from "../../core/result.js";
import { countWords } from "../../text/words.js";
import { describeMethod } from "../method.js";
import {
  countSides,
  type PageData,
  type PagePoint,
  type PageTheme,
  type PageTopic,
  type Withheld,
} from "../page-data.js";
import { shownText } from "../shown-text.js";
import { counted, describeFilter, describeReview, describeSample, topicHeading } from "../summary.js";
import { findContacts } from "./contacts.js";
import { admit, guardOver, SMALLEST_COUNT } from "./guard.js";
import { mask, type Passage, passageOf } from "./mask.js";
import { publicTable } from "./table.js";

const QUOTES = 3;
const LONGEST_QUOTE = 400;
/** A theme's best matches often only name it, so longer ones are quoted first. */
const FEWEST_WORDS = 6;

export interface Masking {
  /** Is given every passage of a response, key point or label that the page shows. */
  mask(passage: Passage): string;
  /** For the reader: what was masked. */
  notes: string[];
}

export const WITHOUT_NAMES: Masking = {
  mask,
  notes: ["Street addresses, e-mail addresses and phone numbers are masked. Names were not looked for."],
};

/** Questions and the names of groups are the analyst's words, and often hold a place or a person on purpose. */
const maskContacts = (text: string): string => mask(passageOf(text), findContacts);

const isSmall = (count: number): boolean => count > 0 && count < SMALLEST_COUNT;

export function publishedData(result: Result, masking = WITHOUT_NAMES): PageData {
  // Such a warning may hold an id, a cell, a row's number or a small count.
  const warnings = result.warnings.filter((warning) => !/["“\d]|\b(?:rows?|line)\b/i.test(warning));
  const omitted = result.warnings.length - warnings.length;
  const topics = result.topics.map((topic): PageTopic => {
    const heading = topicHeading(topic, result.topics.length);
    // A topic is itself a group if it is one of several, or was filtered from more.
    const isGroup = result.topics.length > 1 || topic.skipped.some(({ reason }) => reason === FILTERED_OUT);
    const own = isGroup && topic.denominator < SMALLEST_COUNT ? hiddenTopic() : publishedTopic(topic, masking);
    return { ...own, filter: describeFilter(result).map(maskContacts)[0], heading: heading && maskContacts(heading) };
  });
  return {
    topics,
    method: [
      ...describeMethod(result),
      `This copy is for publication. It holds up to ${QUOTES} quotes for each line. A count under ${SMALLEST_COUNT} is withheld, as is any group, side or figure for a group that would give one away.`,
      ...masking.notes,
      ...(omitted > 0 ? [`It leaves out ${counted(omitted, "warning")} about the input.`] : []),
    ],
    warnings: warnings.map(maskContacts),
    published: true,
  };
}

const hiddenTopic = (): Omit<PageTopic, "heading"> => ({
  ...{ topic: null, denominator: 0, responses: [], skipped: [], unmatched: [], keyPoints: [] },
  sideSizes: { pro: 0, con: 0 },
  table: { weighted: false, total: { size: 0, weightedSize: 0, effectiveSize: 0 }, banners: [], rows: [] },
  summary: [`Not shown, as it has fewer than ${SMALLEST_COUNT} responses.`],
});

/** Leaves out the lines of a small side. The order and the ids of the rest no longer rank the counts that are withheld. */
function withoutRanks(topic: TopicResult): TopicResult {
  const sizes = countSides(topic.responses);
  function renumber<Code extends Theme | KeyPoint>(codes: readonly Code[], prefix: string) {
    const kept = codes.filter(({ stance }) => !stance || !isSmall(sizes[stance]));
    const rank = ({ count }: Code): number => Math.max(count, SMALLEST_COUNT - 1);
    if (codes.every(({ count }, at) => at === 0 || count <= codes[at - 1]!.count)) {
      kept.sort((a, b) => rank(b) - rank(a) || compare(shownText(a), shownText(b)));
    }
    const ids = new Map(kept.map(({ id }, at) => [id, `${prefix}${at + 1}`]));
    const idOf = (id: string | null | undefined): string | null => ids.get(id ?? "") ?? null;
    return { idOf, codes: kept.map((code) => ({ ...code, id: idOf(code.id)!, parent: idOf(code.parent) })) };
  }
  const [themes, points] = [renumber(topic.themes ?? [], "t"), renumber(topic.keyPoints, "kp")];
  const keyPoints = points.codes.map((point) => ({
    ...point,
    theme: themes.idOf(point.theme),
    opposes: point.opposes?.flatMap((id) => points.idOf(id) ?? []),
  }));
  return { ...topic, themes: topic.themes && themes.codes, keyPoints };
}

function publishedTopic(whole: TopicResult, masking: Masking): Omit<PageTopic, "heading"> {
  const topic = withoutRanks(whole);
  const { denominator, effectiveSize } = topic;
  const hidesSide = Object.values(countSides(topic.responses)).some(isSmall);
  const { table, sideSizes, hidesGroups } = publicTable(topic, hidesSide);
  const byId = indexBy(topic.responses, ({ id }) => id);
  const maskAll = (text: string): string => masking.mask(passageOf(text));

  const quotes: Response[] = [];
  const quoted = (code: Theme | KeyPoint, matches: readonly Match[]): Match[] =>
    quotesFor(code, matches, byId, masking).map((text) => {
      quotes.push({ id: `${quotes.length}`, row: 0, text, stance: null, fields: {} });
      return { responseId: quotes.at(-1)!.id, start: 0, end: 0, score: 1 };
    });
  const hasTotal = (id: string): boolean => table.rows.some((row) => row.id === id && row.total);
  const figures = ({ count, share, interval, weighted, distinctCount = count }: Theme | KeyPoint, isShown: boolean) =>
    !isShown
      ? { count: 0, share: 0, withheld: ["count"] as Withheld[] }
      : {
          ...{ count, share, interval, weighted, withheld: [] as Withheld[] },
          distinctCount: Math.min(distinctCount, count - distinctCount) < SMALLEST_COUNT ? undefined : distinctCount,
        };

  const keyPoints = topic.keyPoints.map((point): PagePoint => {
    const { id, stance, parent, theme, opposes, count, subtreeCount, label } = point;
    return {
      ...{ id, stance, parent, theme, opposes, ...figures(point, count >= SMALLEST_COUNT) },
      subtreeCount: hasTotal(id) ? subtreeCount : 0,
      text: maskedText(point, byId, masking),
      label: label && maskAll(label),
      modelWritten: point.modelWritten,
      source: null,
      review: describeReview({ ...point, rejected: [], matches: [] }, false),
      matches: quoted(point, point.matches),
    };
  });
  const saysMore = ({ responseId, start, end }: Match): boolean =>
    countWords(byId.get(responseId)!.text.slice(start, end)) >= FEWEST_WORDS;
  const themes = topic.themes?.map((theme): PageTheme => {
    const [own, tones] = [figures(theme, hasTotal(theme.id)), safeSentiment(theme, hasTotal(theme.id))];
    // A theme that holds others is quoted through them.
    const holds = topic.keyPoints.some((point) => point.theme === theme.id);
    const matches = holds ? [] : theme.matches.filter(({ inherited }) => !inherited);
    return {
      ...{ id: theme.id, parent: theme.parent, stance: theme.stance, ...own, sentiment: tones.sentiment },
      withheld: [...own.withheld, ...tones.withheld],
      label: maskAll(theme.label),
      modelWritten: theme.modelWritten,
      description: null,
      matches: quoted(theme, [...matches.filter(saysMore), ...matches]),
    };
  });
  const texts = new Map([...(themes ?? []), ...keyPoints].map((code) => [code.id, shownText(code)]));
  const sided = table.rows.map(({ heading }) => heading?.replace(/ \(\d.*?\)/, "") ?? null);
  return {
    ...{ denominator, sideSizes, effectiveSize, themes, keyPoints },
    ...{ topic: null, responses: quotes, skipped: [], unmatched: [] },
    table: {
      ...table,
      banners: table.banners.map((own) => ({
        ...own,
        groups: own.groups.map((group) => ({ ...group, value: maskContacts(group.value) })),
      })),
      rows: table.rows.map((row, at) => ({ ...row, text: texts.get(row.id) ?? row.text, heading: sided[at] ?? null })),
    },
    summary: [
      `${counted(denominator, "response")}${topic.skipped.length > 0 ? ", not counting the rows that were skipped" : ""}.`,
      ...describeSample({ ...topic, audit: undefined, themeAudit: undefined }, false),
      ...(hidesSide
        ? [`A side with fewer than ${SMALLEST_COUNT} responses is not shown, though counted in the total.`]
        : []),
      ...(hidesGroups ? ["Small groups are not shown apart, though counted in the totals."] : []),
    ],
  };
}

/**
 * The larger of praise and complaint has the first claim to be shown. A small one is given as 0. One that would leave a
 * small remainder is given as a lower bound, which is worked out from the figures that are shown and so tells no more.
 */
function safeSentiment(
  { count, sentiment, matches }: Theme,
  hasTotal: boolean,
): Pick<PageTheme, "sentiment"> & { withheld: Withheld[] } {
  if (!sentiment) return { withheld: [] };
  const guard = guardOver(matches, (match) => match.sentiment);
  const withheld = (["positive", "negative"] as const)
    .toSorted((a, b) => sentiment[b] - sentiment[a])
    .filter(
      (tone) => !hasTotal || sentiment[tone] < SMALLEST_COUNT || !admit([guard], (match) => match.sentiment === tone),
    );
  const exact = (tone: "positive" | "negative"): number => (withheld.includes(tone) ? 0 : sentiment[tone]);
  const rest = count - exact("positive") - exact("negative");
  const bound = SMALLEST_COUNT * (Math.floor(rest / SMALLEST_COUNT) - 1);
  const shown = (tone: "positive" | "negative"): number =>
    exact(tone) || (hasTotal && sentiment[tone] >= SMALLEST_COUNT ? bound : 0);
  return { withheld, sentiment: { positive: shown("positive"), negative: shown("negative"), neutral: 0 } };
}

/** A quoted key point is searched in its response, where its case and its neighbours are as they were written. */
function maskedText({ text, source, edited }: KeyPoint, byId: Map<string, Response>, masking: Masking): string {
  const own = masking.mask(passageOf(text));
  if (!source || edited) return own;
  const whole = byId.get(source.responseId)!.text;
  const quoted = masking.mask(passageOf(whole, source.start, source.end));
  return quoted === whole.slice(source.start, source.end) ? own : quoted;
}

/**
 * The best matching parts of responses. One that only repeats the line is quoted if there is no other. A line with a small
 * count gets one quote, or their number would tell it.
 */
function quotesFor(
  code: Theme | KeyPoint,
  matches: readonly Match[],
  byId: Map<string, Response>,
  masking: Masking,
): string[] {
  const letters = (quote: string): string => quote.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const distinct = new Map<string, Match>();
  for (const match of matches) {
    const key = letters(byId.get(match.responseId)!.text.slice(match.start, match.end));
    if (!distinct.has(key) && distinct.set(key, match).size > QUOTES) break;
  }
  if (distinct.size > 1) distinct.delete(letters(shownText(code)));
  return [...distinct.values()].slice(0, isSmall(code.count) ? 1 : QUOTES).map(({ responseId, start, end }) => {
    const { text } = byId.get(responseId)!;
    const cut = start + [...text.slice(start, end)].slice(0, LONGEST_QUOTE).join("").length;
    return masking.mask(passageOf(text, start, cut)).trim() + (cut < Math.min(end, text.length) ? "…" : "");
  });
}

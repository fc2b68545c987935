// A page for the public. It is built up from what may be shown, so what is left out is not in the file.
import { groupBy, indexBy, sum } from "../core/collections.js";
import type { KeyPoint, Response, ResponseGroup, Result, TopicResult } from "../core/result.js";
import { maskContacts } from "./contacts.js";
import { type PageData, type PagePoint, type PageTopic, pageData } from "./page-data.js";
import { counted, describeReview, describeRows, describeSample } from "./summary.js";

const QUOTES = 3;
const LONGEST_QUOTE = 400;
const SMALLEST_GROUP = 5;

export function publishedData(result: Result): PageData {
  const { topics, method } = pageData(result);
  // Such a warning may hold an id, a cell or a row's number.
  const warnings = result.warnings
    .filter((warning) => !/"|\b(?:rows?|line)\b/i.test(warning))
    .map((warning) => maskContacts(warning));
  const omitted = result.warnings.length - warnings.length;
  // A topic is itself a group if it is one of several, or was filtered from more.
  const isSmallGroup = ({ denominator, skipped }: PageTopic): boolean =>
    denominator < SMALLEST_GROUP && (topics.length > 1 || skipped.some(({ reason }) => reason === "filtered out"));
  return {
    topics: topics.map((topic) => (isSmallGroup(topic) ? hiddenTopic(topic) : publishedTopic(topic))),
    method: [
      ...method,
      `This copy is for publication. It holds up to ${QUOTES} quotes for each key point, with e-mail addresses and phone numbers masked, and no group of fewer than ${SMALLEST_GROUP} responses.`,
      ...(omitted > 0 ? [`It leaves out ${counted(omitted, "warning")} about the input.`] : []),
    ],
    warnings,
    published: true,
  };
}

const hiddenTopic = ({ heading }: PageTopic): PageTopic => ({
  ...{ topic: null, denominator: 0, responses: [], skipped: [], unmatched: [], keyPoints: [] },
  ...{ sideSizes: { pro: 0, con: 0 }, unmatchedCount: null },
  heading: heading && maskContacts(heading),
  summary: [`Not shown, as it has fewer than ${SMALLEST_GROUP} responses.`],
});

function publishedTopic(topic: PageTopic): PageTopic {
  const { heading, denominator, sideSizes, unmatchedCount, effectiveSize, groups: all = [] } = topic;
  const byId = indexBy(topic.responses, ({ id }) => id);
  const shown = groupsToShow(all);
  const quotes: Response[] = [];
  const keyPoints = topic.keyPoints.map((keyPoint): PagePoint => {
    const { id, stance, parent, count, share, interval, subtreeCount, distinctCount, opposes, weighted } = keyPoint;
    const matches = quotesFor(keyPoint, byId).map((text) => {
      quotes.push({ id: `${quotes.length}`, row: 0, text, stance: null, fields: {} });
      return { responseId: quotes.at(-1)!.id, start: 0, end: 0, score: 1 };
    });
    return {
      ...{ id, stance, parent, count, share, interval, subtreeCount, distinctCount, opposes, weighted, matches },
      text: maskedText(keyPoint, byId),
      source: null,
      review: describeReview(keyPoint, false),
      groups: keyPoint.groups?.flatMap((own, at) => (shown.has(all[at]!) ? [masked(own)] : [])),
    };
  });
  const hidden = all.length - shown.size;
  return {
    ...{ denominator, sideSizes, unmatchedCount, effectiveSize, keyPoints },
    ...{ topic: null, responses: quotes, skipped: [], unmatched: [] },
    heading: heading && maskContacts(heading),
    summary: [
      maskContacts(describeRows(topic)),
      ...describeSample(topic, false),
      ...(hidden > 0 ? [`${counted(hidden, "small group")} not shown apart, though counted in the totals.`] : []),
    ],
    groups: all.filter((group) => shown.has(group)).map(masked),
  };
}

const masked = <Group extends { value: string }>(group: Group): Group => ({
  ...group,
  value: maskContacts(group.value),
});

/** The hidden groups of a field must hold five between them, or taking the rest from the total would give them away. */
function groupsToShow(groups: NonNullable<TopicResult["groups"]>): Set<ResponseGroup> {
  const fields = [...groupBy(groups, ({ field }) => field).values()];
  return new Set(
    fields.flatMap((own) => {
      const large = own.filter(({ size }) => size >= SMALLEST_GROUP).sort((a, b) => a.size - b.size);
      const hidden = sum(own.map(({ size }) => (size < SMALLEST_GROUP ? size : 0)));
      return hidden > 0 && hidden < SMALLEST_GROUP ? large.slice(1) : large;
    }),
  );
}

function maskedText({ text, source, edited }: KeyPoint, byId: Map<string, Response>): string {
  if (!source || edited) return maskContacts(text);
  const whole = byId.get(source.responseId)!.text;
  const quoted = maskContacts(whole, source.start, source.end);
  return maskContacts(quoted === whole.slice(source.start, source.end) ? text : quoted);
}

/** The best matching parts of responses. One that only repeats the key point is quoted if there is no other. */
function quotesFor({ text, matches }: KeyPoint, byId: Map<string, Response>): string[] {
  const letters = (quote: string): string => quote.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const quotes = new Map<string, string>();
  for (const { responseId, start, end } of matches) {
    const whole = maskContacts(byId.get(responseId)!.text, start, end).trim();
    const quote = whole.length > LONGEST_QUOTE ? `${[...whole].slice(0, LONGEST_QUOTE).join("")}…` : whole;
    if (!quotes.has(letters(quote)) && quotes.set(letters(quote), quote).size > QUOTES) break;
  }
  if (quotes.size > 1) quotes.delete(letters(text));
  return [...quotes.values()].slice(0, QUOTES);
}

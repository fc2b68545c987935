// Scores a result's themes against rows that a person has coded. Rows are found in the result by their text.

import { groupBy, mean } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import type { CodedRow } from "../../core/inputs.js";
import { formatCount } from "../../core/printable.js";
import type { Result, TopicResult } from "../../core/result.js";
import { quote, quoteSome } from "../../core/validate.js";
import { themeFinder } from "../../pipeline/codebook.js";
import { comparable } from "../../text/visible.js";
import { codebookF1, countError, overlap, pairThemes, themeF1 } from "../metrics/themes.js";
import { type CodeAgreement, type Evaluation, evaluation } from "./evaluation.js";
import { type Figure, figure } from "./measures.js";

type Warn = (message: string) => void;
type Theme = NonNullable<TopicResult["themes"]>[number];

/** A coded row, and the id of the response with its text. */
interface Located {
  codes: readonly string[];
  responseId: string;
}

/** A theme or a code, with the coded rows that it holds. */
interface Column {
  label: string;
  rows: Set<Located>;
}

/** The result read these and gave them no theme. Other skipped rows were never put to it. */
const READ_AND_SKIPPED = ["blank", "non-answer"];

/** Each figure is a mean over the topics that have it. */
export function evaluateThemes(
  results: readonly { name: string; result: Result }[],
  rows: readonly CodedRow[],
  { onWarning }: { onWarning?: Warn } = {},
): Evaluation {
  const warnings: string[] = [];
  const codes: CodeAgreement[] = [];
  const systems = results.map(({ name, result }) => {
    const warn: Warn = (message) => {
      warnings.push(`${name}: ${message}`);
      onWarning?.(`${name}: ${message}`);
    };
    const located = locate(result.topics, rows);
    const found = located.flat().length;
    if (!located.flat().some((row) => row.codes.length > 0))
      throw new KpaError(`No row with a code has the text of a response in ${name}. Give rows of the same survey.`);
    if (found < rows.length)
      warn(
        `Coded rows that it lacks are left out: ${formatCount(rows.length - found)} of ${formatCount(rows.length)}.`,
      );
    if (result.topics.some(({ reliability }) => reliability))
      warn("It learned from coded rows. Any of those among these rows make its scores too high.");
    const topics = result.topics.flatMap((topic, i) => {
      if (!located[i]!.some((row) => row.codes.length > 0)) return [];
      const { figures, agreements } = scoreTopic(topic, located[i]!, warn);
      codes.push(...agreements.map((own) => ({ system: name, topic: topic.topic ?? "", ...own })));
      return [{ topic: topic.topic ?? "", figures }];
    });
    const byId = groupBy(
      topics.flatMap(({ figures }) => figures),
      ({ id }) => id,
    );
    const figures = [...byId.values()].map((same) => ({ ...same[0]!, value: mean(same.map(({ value }) => value)) }));
    return { name, figures, topics };
  });
  return { ...evaluation(systems, [], warnings), codes };
}

/** For each topic, its coded rows. A row that could be in several goes to the topic that has the most rows' texts. */
function locate(topics: readonly TopicResult[], rows: readonly CodedRow[]): Located[][] {
  const keys = rows.map(({ text }) => comparable(text));
  const places = topics.map(({ topic, responses, skipped }) => {
    const read = [...skipped.filter(({ reason }) => READ_AND_SKIPPED.includes(reason)), ...responses];
    const ids = new Map(read.map(({ id, text }) => [comparable(text), id]));
    const held = keys.filter((key) => ids.has(key)).length;
    return { name: comparable(topic ?? ""), ids, held, rows: [] as Located[] };
  });
  const fullestFirst = places.toSorted((a, b) => b.held - a.held);
  for (const [i, { codes, topic }] of rows.entries()) {
    const named = topic ? places.find(({ name }) => name === comparable(topic)) : undefined;
    const place = (named ? [named] : fullestFirst).find(({ ids }) => ids.has(keys[i]!));
    place?.rows.push({ codes: codes.map(String), responseId: place.ids.get(keys[i]!)! });
  }
  return places.map((place) => place.rows);
}

function scoreTopic(topic: TopicResult, rows: readonly Located[], warn: Warn) {
  const held = (label: string, matches: readonly { responseId: string }[]): Column => {
    const ids = new Set(matches.map(({ responseId }) => responseId));
    return { label, rows: new Set(rows.filter(({ responseId }) => ids.has(responseId))) };
  };
  const coded = (label: string, test: (code: string) => boolean): Column => ({
    label,
    rows: new Set(rows.filter(({ codes }) => codes.some(test))),
  });
  const spellings = groupBy(new Set(rows.flatMap(({ codes }) => codes)), comparable);
  const codes = [...spellings.values()].map((own) => coded(own[0]!, (code) => own.includes(code)));
  const { themes = [] } = topic;
  const themeOf = themeNamer(themes);
  const unknown = codes.filter(({ label }) => !themeOf(label));
  const nets = new Set(themes.map(({ parent }) => parent));
  const leaves = themes.filter(({ id }) => !nets.has(id));

  // Found themes share few labels with a person's codes, and only by chance.
  if (unknown.length >= codes.length / 2) {
    if (themes.length === 0) warn("It has no themes, so its key points are scored as themes.");
    const ours =
      themes.length > 0
        ? leaves.map(({ label, matches }) => held(label, matches))
        : topic.keyPoints.map(({ text, matches }) => held(text, matches));
    return compareFound(ours, codes, rows.length);
  }
  if (unknown.length > 0)
    warn(`These codes are no theme of it, and count as missed: ${quoteSome(unknown.map(({ label }) => label))}.`);
  // A net is compared only if the person used it as a code, and then it holds the rows of the codes under it too.
  const used = new Set(codes.map(({ label }) => themeOf(label)));
  const compared = themes.filter((theme) => used.has(theme) || leaves.includes(theme));
  const byId = new Map(themes.map((theme) => [theme.id, theme]));
  const isUnder = (theme: Theme | undefined, net: Theme): boolean =>
    theme !== undefined && (theme === net || (theme.parent !== null && isUnder(byId.get(theme.parent), net)));
  return compareSupplied(
    [...compared.map(({ label, matches }) => held(label, matches)), ...unknown.map(({ label }) => held(label, []))],
    [...compared.map((theme) => coded(theme.label, (code) => isUnder(themeOf(code), theme))), ...unknown],
    rows.length,
  );
}

/** The theme that a code names, by its id or label. */
function themeNamer(themes: readonly Theme[]): (code: string) => Theme | undefined {
  const find = themeFinder(themes.map(({ id, label, parent }) => ({ id, label, parent, wordings: [label] })));
  return (code) => {
    const [first, second] = find(code);
    if (second) throw new KpaError(`Several themes have the label ${quote(code)}. Code the rows with their ids.`);
    return themes.find(({ id }) => id === first?.id);
  };
}

const setsOf = (columns: readonly Column[]): Set<Located>[] => columns.map(({ rows }) => rows);

const agreement = (theme?: Column, code?: Column): Omit<CodeAgreement, "system" | "topic"> => ({
  code: code?.label ?? null,
  theme: theme?.label ?? null,
  theirs: code?.rows.size ?? 0,
  ours: theme?.rows.size ?? 0,
  both: theme && code ? overlap(theme.rows, code.rows) : 0,
});

const sharedFigures = (ours: readonly Column[], theirs: readonly Column[], rows: number): Figure[] => [
  figure("theme-f1", "Theme F1", themeF1(setsOf(ours), setsOf(theirs))),
  figure("coded-rows", "Coded rows a topic", rows),
];

function compareSupplied(ours: readonly Column[], theirs: readonly Column[], rows: number) {
  return {
    figures: [
      figure("codebook-f1", "Codebook F1", codebookF1(setsOf(ours), setsOf(theirs))),
      figure("count-error", "Count error", countError(setsOf(ours), setsOf(theirs))),
      ...sharedFigures(ours, theirs, rows),
    ],
    agreements: ours.map((theme, i) => agreement(theme, theirs[i])),
  };
}

function compareFound(ours: readonly Column[], theirs: readonly Column[], rows: number) {
  const pairs = pairThemes(setsOf(ours), setsOf(theirs));
  return {
    figures: sharedFigures(ours, theirs, rows),
    agreements: [
      ...pairs.map(({ theme, code }) => agreement(ours[theme], theirs[code])),
      ...theirs.filter((_, i) => !pairs.some(({ code }) => code === i)).map((code) => agreement(undefined, code)),
      ...ours.filter((_, i) => !pairs.some(({ theme }) => theme === i)).map((theme) => agreement(theme)),
    ],
  };
}

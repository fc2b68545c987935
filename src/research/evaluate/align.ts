// Lines a submission up with labelled topics. Wording counts before ids: a result's ids may be row numbers, and ArgKP's
// repeat across splits.

import { sameSide } from "../../assign/codes.js";
import { compare, groupBy } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import { quoteSome } from "../../core/validate.js";
import { wordKeys } from "../../text/words.js";
import type { LabelledText, LabelledTopic, Reference } from "../datasets/argkp.js";
import type { Predictions } from "../metrics/map.js";
import type { Submission, SubmittedKeyPoint } from "./submission.js";

/** One topic, with what a system gave for it. */
export interface Entry {
  topic: LabelledTopic;
  /** In rank order, each with the id of the labelled text that it quotes. */
  keyPoints: (Reference & { quotedId: string | null })[];
  /** By the ids of labelled texts. */
  predictions: Predictions;
}

/** Words between spaces, so that one holds another only at word boundaries. */
const fold = (text: string): string => ` ${wordKeys(text).join(" ")} `;

/** The topics that the submission has something for. Predictions alone stand for every topic, as in the shared task. */
export function align(
  { name, keyPoints, answers }: Submission,
  topics: readonly LabelledTopic[],
  onWarning: (message: string) => void = () => {},
): Entry[] {
  const named = [...new Set(keyPoints.map(({ topic }) => topic ?? ""))];
  const alone = topics.length === 1 && named.length === 1 && (named[0] === "" || topics[0]!.topic === "");
  const belongs = (given: string | null | undefined, { topic }: LabelledTopic): boolean =>
    alone || fold(given ?? "") === fold(topic);
  const unknown = named.filter((given) => !topics.some((topic) => belongs(given, topic)));
  const wanted = quoteSome(topics.map(({ topic }) => topic));
  if (unknown.includes("")) {
    throw new KpaError(
      `${name} has key points without a topic. Add a topic column, or give --topic with one of ${wanted}.`,
    );
  }
  if (named.length > 0 && unknown.length === named.length) {
    throw new KpaError(
      `${name} is about ${quoteSome(unknown)}, and the references about ${wanted}. Check --split, or the topic columns.`,
    );
  }
  if (unknown.length > 0) onWarning(`${name}: Left out, for want of references: ${quoteSome(unknown)}.`);

  const entries = topics.flatMap((topic): Entry[] => {
    const own = keyPoints.filter((keyPoint) => belongs(keyPoint.topic, topic));
    if (own.length === 0 && keyPoints.length > 0) return [];
    const { find, findQuoted } = textFinder(topic);
    const predictions = answers.flatMap((answer) => {
      const text = answer.text === undefined || belongs(answer.topic, topic) ? find(answer) : undefined;
      return text ? [[text.id, answer.scores] as const] : [];
    });
    const listed = own.map((keyPoint, index) => ({
      id: keyPoint.id ?? `kp${index + 1}`,
      text: keyPoint.text,
      stance: keyPoint.stance ?? null,
      quotedId: findQuoted(keyPoint)?.id ?? null,
    }));
    return [{ topic, keyPoints: listed, predictions: Object.fromEntries(predictions) }];
  });

  const absent = topics.filter((topic) => !entries.some((entry) => entry.topic === topic)).map(({ topic }) => topic);
  if (absent.length > 0) onWarning(`${name}: Left out, for want of key points: ${quoteSome(absent)}.`);
  if (keyPoints.length === 0 && entries.every(({ predictions }) => Object.keys(predictions).length === 0)) {
    throw new KpaError(`${name} has no key points, and none of the labelled texts' ids. Check --data and --split.`);
  }
  return entries;
}

function textFinder({ texts }: LabelledTopic) {
  // Shortest first, so that a whole text wins over one that only holds the same words.
  const folded = texts
    .map((text) => ({ text, words: fold(text.text) }))
    .sort((a, b) => a.words.length - b.words.length || compare(a.text.id, b.text.id));
  const byWords = groupBy(folded, ({ words }) => words);
  const byId = new Map(texts.map((text) => [text.id, text]));
  const owners = new Map<LabelledText, string>();
  // Where a text is repeated and its id is of no help, each response takes the next of the copies.
  const find = ({ id, text }: { id: string; text?: string }): LabelledText | undefined => {
    if (text === undefined) return byId.get(id);
    const copies = (byWords.get(fold(text)) ?? []).map((copy) => copy.text);
    const found = copies.find((copy) => copy.id === id) ?? copies.find((copy) => (owners.get(copy) ?? id) === id);
    if (found) owners.set(found, id);
    return found ?? copies[0];
  };
  const findQuoted = ({ quotes, text, stance = null }: SubmittedKeyPoint): LabelledText | undefined => {
    const words = fold(text);
    const holds = (it: (typeof folded)[number]): boolean => it.words.includes(words) && sameSide(it.text, { stance });
    return (quotes && find(quotes)) ?? folded.find(holds)?.text;
  };
  return { find, findQuoted };
}

import type { KeyPoint, Theme, TopicResult } from "../core/result.js";

const MODEL_MARK = "†";

/** The words that stand for a theme or a key point. No format shows any others for it. */
export const wordsOf = (code: Theme | KeyPoint): string => ("text" in code ? (code.label ?? code.text) : code.label);

/** Those words, with a mark if a language model wrote them. */
export const shownText = (code: Theme | KeyPoint): string =>
  wordsOf(code) + (code.modelWritten ? ` ${MODEL_MARK}` : "");

export const hasModelWords = ({ themes = [], keyPoints }: Pick<TopicResult, "themes" | "keyPoints">): boolean =>
  [...themes, ...keyPoints].some(({ modelWritten }) => modelWritten);

/** What the mark means, if the topic has one. */
export const describeMark = (topic: Pick<TopicResult, "themes" | "keyPoints">): string[] =>
  hasModelWords(topic) ? [`${MODEL_MARK} marks words that a language model wrote.`] : [];

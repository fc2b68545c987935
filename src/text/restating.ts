import { isFunctionWord } from "./lexicon.js";
import { wordKeys, wordSet } from "./words.js";

/** Words that take a side without giving a reason. */
const VERDICTS = wordSet(`ban banned allow allowed legal illegal legalize legalized legalise legalised abolish abolished
  end ended stop stopped keep kept adopt adopted abandon abandoned remain continue support oppose agree disagree good bad
  idea thing think believe need needs needed necessary important must everyone people yes absolutely definitely never
  use usage using`);

const stem = (word: string): string => word.slice(0, 5);

/** Tests whether a text only repeats the topic, or its denial: "We should not ban zoos" gives no point for or against. */
export function restates(topic: string | null): (text: string) => boolean {
  const content = (text: string): string[] => wordKeys(text).filter((word) => !isFunctionWord(word));
  const known = new Set(content(topic ?? "").map(stem));
  return (text) => {
    const words = content(text);
    return (
      words.some((word) => known.has(stem(word))) && words.every((word) => known.has(stem(word)) || VERDICTS.has(word))
    );
  };
}

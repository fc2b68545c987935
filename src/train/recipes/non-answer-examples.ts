// Texts that give no opinion, and real answers, for the coder and for the probe that picks which texts the coder reads.

import type { CodedQuestion } from "../../research/datasets/coded-questions.js";
import { readRows, recipeFile } from "../../research/datasets/files.js";
import { modelText } from "../../text/tidy.js";
import { countWords } from "../../text/words.js";

/** Only short answers can be mistaken for none. */
const LONGEST_ANSWER = 7;
/** "Nothing" answers "What could we improve?", though the coded questions often call it a non-answer. */
const NOTHING =
  /^(?:nothing|none|nope|nil|no)\b(?!.*\b(?:comment|opinion|idea|view|thought|feeling|clue|add|say|answer|above))/i;

export interface JudgedText {
  text: string;
  /** Null for a text that was written for no question. */
  question: string | null;
  nonAnswer: boolean;
}

/** Those of `questions`, and of a file in the `recipes` folder. */
export async function readNonAnswers(
  questions: readonly CodedQuestion[],
  file = "written-non-answers.csv",
): Promise<JudgedText[]> {
  const written = await readRows(recipeFile(file), ["text", "label"]);
  // In a Polis conversation, statements about the writer are marked as non-answers too.
  const coded = questions.flatMap(({ name, question, responses }) =>
    responses.flatMap(({ text, codes, nonAnswer = false }) =>
      (nonAnswer ? !name.startsWith("polis") : codes.length > 0 && countWords(text) <= LONGEST_ANSWER)
        ? [{ text, question, nonAnswer }]
        : [],
    ),
  );
  const all = [
    ...written.map(({ cells }) => ({ text: cells.text, question: null, nonAnswer: cells.label === "non-answer" })),
    ...coded,
  ];
  return all.map(({ text, question, nonAnswer }) => ({
    text: modelText(text),
    question,
    nonAnswer: nonAnswer && !NOTHING.test(text),
  }));
}

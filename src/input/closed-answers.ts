// Answers that were picked and not written can still be long and varied: points of a scale, or ticked boxes
// that a form joins with commas, semicolons, bars or line breaks, or writes as a JSON list.

const SCALE = new RegExp(
  `^(?:\\d+\\W+)?(?:(?:strongly|somewhat|very|extremely|slightly|moderately|fairly|quite|mostly|completely|not|at all|so|too|neither|nor|tend to|${[
    "(?:dis)?agree|(?:dis|un)?satisfied|(?:un)?likely|(?:un)?important|support|oppose|neutral",
    "good|poor|fair|excellent|always|often|sometimes|rarely|never",
  ].join("|")})(?: |$))+$`,
  "i",
);
const MAX_CHOICES = 30;
const MAX_CHOICE_LENGTH = 80;

/** Judges a column by its distinct answers. */
export function looksClosed(answers: readonly string[]): boolean {
  if (answers.length === 0) return false;
  if (answers.every((answer) => answer.length < MAX_CHOICE_LENGTH && SCALE.test(answer))) return true;

  const lists = answers.map((answer) => new Set(choicesIn(answer)));
  const uses = new Map<string, number>();
  for (const list of lists) for (const part of list) uses.set(part, (uses.get(part) ?? 0) + 1);
  // A choice turns up in several combinations. A clause of a much-copied letter does too, but starts in lower case.
  const choices = [...uses].filter(([part, count]) => count >= 3 && isChoice(part)).sort((a, b) => b[1] - a[1]);
  const ticks = choices.slice(0, MAX_CHOICES).reduce((total, [, count]) => total + count, 0);
  return choices.length >= 2 && ticks >= 0.6 * lists.reduce((total, list) => total + list.size, 0);
}

const choicesIn = (answer: string): string[] =>
  answer
    .slice(0, 2000)
    .replace(/^\[|\]$|"/g, "")
    .split(/[,;|\n]/)
    .map((part) => part.trim())
    .filter(Boolean);

const isChoice = (part: string): boolean => part.length <= MAX_CHOICE_LENGTH && !/^\p{Ll}|[.!?]$/u.test(part);

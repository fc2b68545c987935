// Themes as they are counted against, and the way back from a result to a codebook.

import type { ThemeInput } from "../../core/inputs.js";
import type { TopicResult } from "../../core/result.js";
import type { Code } from "../codes.js";

/** A theme before it is counted. */
export interface ThemeCode extends Code {
  description: string | null;
  examples: string[];
  searches?: string[];
  catchAll: boolean;
}

export const labelOf = ({ label, wordings }: Pick<Code, "label" | "wordings">): string => label ?? wordings[0];

/** Analysts mark a net by writing "NET" before or after its label. */
export const withoutNetMark = (label: string): string =>
  label.replace(/^(?:sub-?)?net ?(?::|[-–] ) ?| ?\((?:sub-?)?net\)$/gi, "") || label;

/** A topic's themes, with their key points. Counting the same responses against them gives the same counts. */
export function toCodebook({ topic, themes = [], keyPoints }: TopicResult): ThemeInput[] {
  return themes.map(
    ({ id, label, description, parent, stance, examples, wordings, searches, catchAll, modelWritten }) => {
      const own = keyPoints.filter(({ theme }) => theme === id);
      return {
        ...{ id, label, topic, description, parent, stance, examples, wordings, searches, catchAll: catchAll ?? false },
        ...(modelWritten && { modelWritten }),
        keyPoints: own.map((point) => ({
          ...{ id: point.id, text: point.text, label: point.label, stance: point.stance, merged: point.merged },
          ...(point.modelWritten && { modelWritten: true }),
          parent: own.some((other) => other.id === point.parent) ? point.parent : null,
        })),
      };
    },
  );
}

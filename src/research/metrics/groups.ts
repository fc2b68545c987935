// The shared task compares key points with references within a topic and stance, and then averages over these groups.

import { sameSide } from "../../assign/codes.js";
import type { Stance } from "../../core/result.js";

export interface Sided {
  text: string;
  stance: Stance | null;
}

export interface Group {
  keyPoints: readonly string[];
  references: readonly string[];
}

/** A topic's two sides, or the whole topic where either list takes no sides. A side without references is left out. */
export function sideGroups(keyPoints: readonly Sided[], references: readonly Sided[]): Group[] {
  const sided = [keyPoints, references].every((list) => list.some(({ stance }) => stance !== null));
  const stances: (Stance | null)[] = sided ? ["pro", "con"] : [null];
  return stances
    .map((stance) => {
      const own = (list: readonly Sided[]) => list.filter((item) => sameSide(item, { stance })).map(({ text }) => text);
      return { keyPoints: own(keyPoints), references: own(references) };
    })
    .filter((group) => group.references.length > 0);
}

/** The whole topic as one group, as in Khosravani's tables. */
export function pooledGroups(keyPoints: readonly Sided[], references: readonly Sided[]): Group[] {
  return [{ keyPoints: keyPoints.map(({ text }) => text), references: references.map(({ text }) => text) }];
}

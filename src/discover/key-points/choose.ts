// Takes candidates in the order that the objective proposes them. Each becomes a key point, or another wording of one,
// or is passed over because too few responses make its point and no other. `k` only says when to stop.

import { groupBy } from "../../core/collections.js";
import type { Candidate } from "./candidates.js";
import type { Groups } from "./groups.js";
import { createSearch, type Problem } from "./objective.js";
import { compareWithEarlier, samePoint } from "./same-point.js";
import type { Statements } from "./statements.js";
import type { Trial } from "./trial.js";

/** The most candidates in a round. The next is chosen for the statements that the list so far leaves unmatched. */
const AT_A_TIME = 16;
/** Rounds beyond those that would fill the list if every candidate were kept. */
const SPARE_ROUNDS = 3;
/** Each further wording costs the count as much as a key point does. */
const MOST_WORDINGS = 3;
/** Among so few responses, a point that only one makes is a key point. */
const FEW_RESPONSES = 5;

export interface Point {
  /** The first is the one that is shown. */
  wordings: Candidate[];
  /** The first wording's. */
  trial: Trial;
  /** An estimate of how many of the responses that were read make it. */
  size: number;
}

export interface Choice extends Problem {
  groups: Groups;
  candidates: readonly Candidate[];
  supplied: readonly Candidate[];
  samePoint: readonly number[];
  /** The most key points. */
  most: number;
  /** Whether the list may end sooner. */
  automatic: boolean;
}

/** The supplied key points come first, as they were given. */
export async function choose(choice: Choice): Promise<Point[]> {
  const { survey, statements, candidates, supplied, groups, most, automatic } = choice;
  const search = createSearch(choice);
  const points: Point[] = [];
  const heads = (): Candidate[] => points.map(({ wordings }) => wordings[0]!);
  const list = (wordings: Candidate[]): void => {
    const trial = search.trialOf(wordings[0]!);
    points.push({ wordings, trial, size: countResponses(statements, trial, survey.threshold) });
  };
  await search.tryOut(supplied);
  for (const wordings of groupBy(supplied, ({ draft }) => draft).values()) list(wordings);

  const endsEarly = automatic && survey.sample.length > FEW_RESPONSES;
  const leastGain = endsEarly ? choice.objective.leastGain : undefined;
  let open = candidates;
  const rounds = Math.ceil((most - points.length) / AT_A_TIME) + SPARE_ROUNDS;
  for (let round = 0; round < rounds && points.length < most; round++) {
    await search.leaveUnmatched(points.flatMap(({ wordings }) => wordings));
    const listed = heads();
    open = open.filter((candidate) => !groups.isFull(candidate, listed));
    const picks = await search.propose(open, Math.min(AT_A_TIME, most - points.length), leastGain);
    if (picks.length === 0) break;
    open = open.filter((candidate) => !picks.includes(candidate));

    const order = [...points.flatMap(({ wordings }) => wordings), ...picks];
    const pointAt = (place: number): Point | undefined =>
      points.find(({ wordings }) => wordings.includes(order[place]!));
    const compared = await compareWithEarlier(
      survey,
      statements,
      order.map(search.trialOf),
      order.length - picks.length,
    );
    for (const [index, pick] of picks.entries()) {
      const { alsoMatch, near } = compared[index]!;
      const trial = search.trialOf(pick);
      const unmatched = trial.matched.filter((_, i) => !alsoMatch[i]!.some(pointAt));
      const added = countResponses(statements, trial, survey.threshold, unmatched);
      const [same] = near
        .map((own) => ({ ...own, point: pointAt(own.other), chance: samePoint(own.features, choice.samePoint) }))
        .filter(({ point, chance }) => point && chance >= 0.5)
        .sort((a, b) => b.chance - a.chance);

      if (same) {
        const { wordings } = same.point!;
        // A supplied key point keeps the wordings, and so the count, that it came with.
        const joins = added > 0 && wordings.length < MOST_WORDINGS && wordings[0]!.origin !== null;
        // The wording that is shown must hold for the responses of the others.
        if (joins && same.broader && order[same.other] === wordings[0])
          Object.assign(same.point!, { wordings: [pick, ...wordings], trial });
        else if (joins) wordings.push(pick);
      } else if ((!automatic || added >= leastSupport(statements, pick)) && !groups.isFull(pick, heads())) list([pick]);
      if (!points.some(({ wordings }) => wordings[0] === pick)) search.passOver(pick);
    }
  }

  // A number that was asked for is met even if it takes key points that repeat others, and no list is empty.
  while (points.length < (automatic ? 1 : most)) {
    const listed = new Set(heads());
    await search.leaveUnmatched([...listed]);
    const rest = candidates.filter((candidate) => !listed.has(candidate));
    const picks = await search.propose(rest, (automatic ? 1 : most) - points.length);
    if (picks.length === 0) break;
    for (const point of points) point.wordings = point.wordings.filter((wording) => !picks.includes(wording));
    for (const pick of picks) list([pick]);
  }
  return points;
}

/** An automatic list has no key point that adds fewer responses. Each side is measured by its own size. */
function leastSupport({ sides }: Statements, { stance }: Candidate): number {
  const size = sides.get(stance)!;
  return size <= FEW_RESPONSES ? 1 : size < 200 ? 2 : 3;
}

/** The responses that match in a trial. With `among`, only the share of them that those known matches stand for. */
function countResponses({ all }: Statements, { scores, matched }: Trial, threshold: number, among = matched): number {
  const responsesOf = (indices: readonly number[]): number =>
    new Set(indices.flatMap((index) => all[index]!.responses)).size;
  const likely = [...scores].flatMap(([index, score]) => (score >= threshold ? [index] : []));
  return (responsesOf(likely) * responsesOf(among)) / Math.max(1, responsesOf(matched));
}

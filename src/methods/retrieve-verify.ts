// The default method. Key points are proposed by cosine, which is cheap, and kept by what the verifier says they match.
// Later rounds look among the statements that are still unmatched, which is where small points and opposite views
// turn up: to the encoder they looked covered.

import type { Scorer } from "../models/scorers.js";
import type { Monitor } from "../progress.js";
import type { Stance } from "../result.js";
import type { Casing } from "../text/casing.js";
import { restates } from "../text/restating.js";
import { tidyKeyPoint } from "../text/tidy.js";
import { type Candidate, createShortlist, findCandidates } from "./candidates.js";
import { automaticCount, isFirm, keepBest, keepDistinct, leastSupport, MOST_KEY_POINTS, type Tried } from "./keep.js";
import type { Matcher } from "./matcher.js";
import { propose } from "./propose.js";
import { LARGE, refine, TRIED_INSIDE } from "./refine.js";
import { nest, relate } from "./relations.js";
import { type Embedded, type Statement, voicesOf } from "./statements.js";
import type { Draft } from "./tally.js";

const ROUNDS = 4;
/** The rules admit a candidate this fit, relative to the fittest. They can be lenient where a model rates it next. */
const ADMITTED = { withModel: 0.1, alone: 0.25 };
/** After the first round the leftovers are mostly scraps, so a candidate must be rated this well, relative to the best. */
const LATE_BAR = 0.45;

export interface Discovery {
  topic: { topic: string | null };
  statements: readonly Statement[];
  /** Gives all the copies of a campaign one voice. */
  voiceOf(responseId: string): string;
  /** Key points that are kept whatever they match. */
  given: readonly Draft[];
  /** Null for an automatic number. */
  k: number | null;
  matcher: Matcher;
  quality: Scorer | null;
  casing: Casing;
  /** Embeds key points as they are worded for display, so that `match` gives the same counts for the same list. */
  embed(drafts: readonly Draft[]): Promise<Embedded[]>;
}

type Point = Pick<Tried, "draft" | "embedded" | "origin" | "round">;

export async function retrieveAndVerify(discovery: Discovery, monitor: Monitor = {}): Promise<Draft[]> {
  const { statements, given, k, matcher, voiceOf } = discovery;
  const candidates = findCandidates(statements);
  // A given number of key points must cover as much as it can. An automatic list has room to put plain wording first.
  const plain = k === null;
  const shortlist = createShortlist(discovery.quality, plain, monitor);
  const voiceCount = voicesOf(statements, voiceOf).size;
  const crowded = k === null || k > Math.sqrt(voiceCount);
  const least = k === null ? leastSupport(statements, voiceOf) : () => 1;

  const givenVectors = await discovery.embed(given);
  let kept = await tryOut(
    given.map((draft, i) => ({ draft, embedded: givenVectors[i]!, origin: null, round: 0 })),
    discovery,
  );
  const echoes = restates(discovery.topic.topic);
  let untried = admit(
    candidates.filter(({ statement }) => !echoes(statement.text)),
    discovery,
  );
  const reasons = statements.filter(({ text }) => !echoes(text));
  const bar = LATE_BAR * Math.max(0, ...(await shortlist(untried)).map(({ fitness }) => fitness));
  for (let round = 0; round < ROUNDS && given.length < (k ?? Number.POSITIVE_INFINITY); round++) {
    const open = unmatched(statements, kept);
    const items = reasons.filter((statement) => open.has(statement));
    const rated = await shortlist(untried.filter(({ statement }) => open.has(statement)));
    const pool = rated.filter(({ fitness }) => round === 0 || fitness >= bar);
    // The second round tries a few more than there is room for, in case the first missed something large.
    const spare = round === 1 ? Math.ceil((k ?? 0) / 4) : 0;
    const room = k === null ? automaticCount(voiceCount, round) : k - kept.length;
    // In a short list, the place of a merged key point goes to the best of all candidates: the leftovers are too few.
    const refills = round > 0 && !crowded && given.length === 0;
    const beside = { keyPoints: kept.flatMap(({ origin }) => origin ?? []), unmatched: open };
    const chosen = refills ? propose(reasons, await shortlist(untried), room, { beside }) : [];
    const others = pool.filter(({ statement }) => !chosen.some((picked) => picked.statement === statement));
    chosen.push(...propose(items, others, room + spare - chosen.length, { plain }));
    if (round > 0)
      chosen.push(
        ...forSilentSides(items, rated, [
          ...kept.map(({ draft }) => draft),
          ...chosen.map(({ statement }) => statement),
        ]),
      );
    if (chosen.length === 0) break;
    untried = untried.filter((candidate) => !chosen.some(({ statement }) => statement === candidate.statement));

    const tried = await tryOut([...kept, ...(await quote(chosen, round, discovery))], discovery);
    const relations = await relateAll(tried, matcher);
    const distinct = keepDistinct(tried, relations, least, crowded);
    kept = keepBest(
      plain && matcher.verified ? distinct.filter((point) => isFirm(point, matcher.threshold)) : distinct,
      k ?? Math.max(MOST_KEY_POINTS, given.length + 10),
    );
  }

  if (k === null) kept = await lookInside(kept, untried, shortlist, discovery);

  // A number that the user asked for is met even if it takes weaker or overlapping key points.
  const missing = (k ?? 1) - kept.length;
  let fill: Candidate[] = [];
  if (missing > 0) {
    const rest = candidates.filter(({ statement }) => !kept.some(({ origin }) => origin === statement));
    const admitted = admit(rest, discovery);
    const open = unmatched(statements, kept);
    const pool = await shortlist(admitted.length >= missing ? admitted : rest);
    fill = propose(open.size > 0 ? [...open] : statements, pool, missing);
  }
  return arrange(await tryOut([...kept, ...(await quote(fill, ROUNDS, discovery))], discovery), matcher);
}

/** Tries candidates among the statements that a large key point has to itself. Where that makes the list too long, the smallest points give way. */
async function lookInside(
  kept: readonly Tried[],
  untried: readonly Candidate[],
  shortlist: ReturnType<typeof createShortlist>,
  discovery: Discovery,
): Promise<Tried[]> {
  const picks: { candidate: Candidate; large: number }[] = [];
  for (const [large, { matched, voices, origin }] of kept.entries()) {
    if (!origin || voices.size < LARGE) continue;
    const own = new Set(
      [...matched.keys()].filter((statement) => kept.every((other, i) => i === large || !other.matched.has(statement))),
    );
    const pool = await shortlist(
      untried.filter(
        ({ statement }) => own.has(statement) && !picks.some(({ candidate }) => candidate.statement === statement),
      ),
    );
    picks.push(...propose([...own], pool, TRIED_INSIDE, { plain: true }).map((candidate) => ({ candidate, large })));
  }
  if (picks.length === 0) return [...kept];
  const tried = await tryOut(
    [
      ...kept,
      ...(await quote(
        picks.map(({ candidate }) => candidate),
        ROUNDS,
        discovery,
      )),
    ],
    discovery,
  );
  const refined = refine(
    tried,
    picks.map(({ large }) => large),
    await relateAll(tried, discovery.matcher),
  );
  const rank = ({ origin, voices }: Tried): number => (origin ? voices.size : Number.MAX_SAFE_INTEGER);
  return refined.sort((a, b) => rank(b) - rank(a)).slice(0, Math.max(MOST_KEY_POINTS, kept.length));
}

/** One candidate for each side that has no key point yet. */
function forSilentSides(
  items: readonly Statement[],
  pool: readonly Candidate[],
  spoken: readonly { stance: Stance | null }[],
): Candidate[] {
  return (["pro", "con"] as const)
    .filter((side) => !spoken.some(({ stance }) => stance === side))
    .flatMap((side) =>
      propose(
        items.filter(({ stance }) => stance === side),
        pool.filter(({ statement }) => statement.stance === side),
        1,
      ),
    );
}

function admit(candidates: readonly Candidate[], { quality }: Discovery): Candidate[] {
  const best = candidates.reduce((most, { fitness }) => Math.max(most, fitness), 0);
  return candidates.filter(({ fitness }) => fitness >= best * (quality ? ADMITTED.withModel : ADMITTED.alone));
}

async function quote(picked: readonly Candidate[], round: number, { casing, embed }: Discovery): Promise<Point[]> {
  const drafts = picked.map(({ statement }): Draft => {
    const { quote, ...source } = statement.occurrences[0]!;
    return { id: null, text: tidyKeyPoint(quote, casing), stance: statement.stance, parent: null, source };
  });
  const embedded = await embed(drafts);
  return picked.map(({ statement }, i) => ({ draft: drafts[i]!, embedded: embedded[i]!, origin: statement, round }));
}

async function tryOut(points: readonly Point[], { statements, matcher, voiceOf }: Discovery): Promise<Tried[]> {
  const links = await matcher.link(
    statements,
    points.map(({ embedded }) => embedded),
  );
  return points.map((point, i) => {
    const matched = new Map(
      links[i]!.flatMap(({ statement, score }) => (score >= matcher.threshold ? [[statement, score] as const] : [])),
    );
    return { ...point, matched, voices: voicesOf([...matched.keys()], voiceOf) };
  });
}

/** A cut goes with the sentence that it was cut from. */
function unmatched(statements: readonly Statement[], points: readonly Tried[]): Set<Statement> {
  const matched = new Set(points.flatMap((point) => [...point.matched.keys()]));
  return new Set(statements.filter((statement) => !matched.has(statement) && !matched.has(statement.cut ?? statement)));
}

function relateAll(points: readonly Tried[], matcher: Matcher) {
  return relate(
    points.map(({ embedded }) => embedded),
    matcher,
    points.map(({ matched }) => matched),
  );
}

/** Nests the new key points, and links opposites. Given key points stay where the user put them. */
async function arrange(points: readonly Tried[], matcher: Matcher): Promise<Draft[]> {
  const relations = await relateAll(points, matcher);
  const largestFirst = [...points.keys()].sort((a, b) => points[b]!.voices.size - points[a]!.voices.size);
  const parents = nest(relations, {
    order: largestFirst.filter((index) => points[index]!.origin),
    roots: largestFirst.filter((index) => !points[index]!.origin && points[index]!.draft.parent === null),
    sizes: points.map(({ voices }) => voices.size),
  });
  return points.map(({ draft }, index) => ({ ...draft, under: parents.get(index), opposes: relations.opposed[index] }));
}

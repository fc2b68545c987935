// The default method. Key points are proposed by cosine, which is cheap, and kept by what the verifier says they match.
// The large ones are found in a small sample, and the small ones among what those leave unmatched in a wider one.

import type { Draft } from "../assign/codes.js";
import { indexBy } from "../core/collections.js";
import type { Monitor } from "../core/progress.js";
import type { Response } from "../core/result.js";
import { WIDE_SAMPLE } from "../core/sample.js";
import type { Scorer } from "../models/scorers.js";
import { restates } from "../text/restating.js";
import { type Candidate, createShortlist, findCandidates } from "./candidates.js";
import { leastSupport, MOST_IN_LARGE_SURVEY, MOST_KEY_POINTS, type Tried } from "./keep.js";
import { propose } from "./propose.js";
import { LARGE, refine, TRIED_INSIDE } from "./refine.js";
import { linkOpposites, nest } from "./relations.js";
import { type Search, search } from "./search.js";
import type { Statement } from "./statements.js";
import { type Point, quote, relateAll, type Trial, tryOut, unmatched } from "./trial.js";

/** The responses of the small sample. A survey that is only a little larger is read whole. */
const CORE = { size: 1000, whole: 1200, perKeyPoint: 40 };
const ROUNDS = { core: [0, 1], wide: [2, 3], last: 4 };
/** Places in the list that the small sample leaves to the wider one. */
const RESERVED = 8;
/** The share of a sample's responses that a key point needs. The second is well below 0.2%, so that chance doesn't lose such a point. */
const SUPPORT = { core: 0.004, wide: 0.001 };
/** The rules admit a candidate this fit, relative to the fittest. They can be lenient where a model rates it next. */
const ADMITTED = { withModel: 0.1, alone: 0.25 };
/** Relative to the best rating of the first round. */
const LATE_BAR = 0.45;

export interface Discovery extends Omit<Trial, "statements"> {
  topic: string | null;
  /** In a random order, so that any first part of it is a sample too. */
  sample: readonly Response[];
  read(responses: readonly Response[]): Promise<Statement[]>;
  /** Sets the encoder to work on responses that will be needed, so that it never waits. Resolves once it has begun. */
  readAhead(responses: readonly Response[]): Promise<void>;
  /** Those of the responses that match none of the key points. */
  leftOver(responses: readonly Response[], drafts: readonly Draft[]): Promise<Response[]>;
  /** Key points that are kept whatever they match. */
  given: readonly Draft[];
  /** Null for an automatic number. */
  k: number | null;
  loadQuality(): Promise<Scorer | null>;
}

export async function retrieveAndVerify(discovery: Discovery, monitor: Monitor = {}): Promise<Draft[]> {
  const { sample, given, k, authorOf } = discovery;
  const size = sample.length <= CORE.whole ? sample.length : Math.max(CORE.size, CORE.perKeyPoint * (k ?? 0));
  const [core, rest] = [sample.slice(0, size), sample.slice(size)];
  await discovery.readAhead(sample);
  const [statements, quality] = await Promise.all([discovery.read(core), discovery.loadQuality()]);

  const widens = k === null && rest.length > 0;
  const echoes = restates(discovery.topic);
  const admit = (candidates: readonly Candidate[]): Candidate[] => {
    const best = candidates.reduce((most, { fitness }) => Math.max(most, fitness), 0);
    return candidates.filter(({ fitness }) => fitness >= best * (quality ? ADMITTED.withModel : ADMITTED.alone));
  };
  const usable = (all: readonly Candidate[]): Candidate[] =>
    admit(all.filter(({ statement }) => !echoes(statement.text)));
  const support = (responses: readonly Response[], share: number): Search["least"] =>
    k === null ? leastSupport([...indexBy(responses, ({ id }) => authorOf(id)).values()], share) : () => 1;
  const candidates = findCandidates(statements);
  const admitted = usable(candidates);
  const shortlist = createShortlist(quality, k === null, monitor);
  const most = k ?? Math.max(sample.length < WIDE_SAMPLE ? MOST_KEY_POINTS : MOST_IN_LARGE_SURVEY, given.length + 10);
  const settings: Search = {
    ...{ ...discovery, statements, echoes, shortlist },
    most: widens ? most - RESERVED : most,
    least: support(core, SUPPORT.core),
    lateBar: LATE_BAR * Math.max(0, ...(await shortlist(admitted)).map(({ fitness }) => fitness)),
  };

  const embedded = await discovery.embed(given.map(({ wordings: [text], stance }) => ({ text, stance })));
  const start = given.map((draft, i): Point => ({ draft, embedded: embedded[i]!, origin: null, round: 0 }));
  const first = await search(start, admitted, [...ROUNDS.core, ...(widens ? [] : ROUNDS.wide)], settings);
  const large = Math.max(LARGE.sampled, (LARGE.all * core.length) / sample.length);
  let kept: Point[] = k === null ? await lookInside(first.kept, first.untried, large, settings) : first.kept;

  if (widens) {
    const leftOver = await discovery.leftOver(
      rest,
      kept.map(({ draft }) => draft),
    );
    // The small sample stays in, to show whether a new key point only draws what the others have.
    const wider = await discovery.read([...core, ...leftOver]);
    const untried = new Set(first.untried.map(({ statement }) => statement));
    const spent = new Set(admitted.flatMap(({ statement }) => (untried.has(statement) ? [] : statement.text)));
    const more = await search(
      kept.map((point) => ({ ...point, origin: null })),
      usable(findCandidates(wider)).filter(({ statement }) => !spent.has(statement.text)),
      ROUNDS.wide,
      { ...settings, statements: wider, most, least: support(sample, SUPPORT.wide) },
    );
    kept = [...kept, ...more.kept.filter(({ origin }) => origin)];
  }

  // A number that the user asked for is met even if it takes weaker or overlapping key points.
  const missing = (k ?? 1) - kept.length;
  if (missing > 0) {
    const others = candidates.filter(({ statement }) => !kept.some(({ origin }) => origin === statement));
    const open = unmatched(statements, await tryOut(kept, settings));
    const pool = await shortlist(admit(others).length >= missing ? admit(others) : others);
    const fill = await propose(open.size > 0 ? [...open] : statements, pool, missing);
    kept = [...kept, ...(await quote(fill, ROUNDS.last, settings))];
  }
  return arrange(await tryOut(kept, settings), settings);
}

/** Tries candidates among the statements that a large key point has to itself. Where that makes the list too long, the smallest points give way. */
async function lookInside(
  kept: readonly Tried[],
  untried: readonly Candidate[],
  least: number,
  settings: Search,
): Promise<Tried[]> {
  const picks: { candidate: Candidate; large: number }[] = [];
  for (const [large, { matched, voices, origin }] of kept.entries()) {
    if (!origin || voices.size < least) continue;
    const own = new Set(
      [...matched.keys()].filter((statement) => kept.every((other, i) => i === large || !other.matched.has(statement))),
    );
    const pool = await settings.shortlist(
      untried.filter(
        ({ statement }) => own.has(statement) && !picks.some(({ candidate }) => candidate.statement === statement),
      ),
    );
    const chosen = await propose([...own], pool, TRIED_INSIDE, { plain: true });
    picks.push(...chosen.map((candidate) => ({ candidate, large })));
  }
  if (picks.length === 0) return [...kept];
  const added = await quote(
    picks.map(({ candidate }) => candidate),
    ROUNDS.last,
    settings,
  );
  const tried = await tryOut([...kept, ...added], settings);
  const refined = refine(
    tried,
    picks.map(({ large }) => large),
    await relateAll(tried, settings.matcher),
  );
  const rank = ({ origin, voices }: Tried): number => (origin ? voices.size : Number.MAX_SAFE_INTEGER);
  return refined.sort((a, b) => rank(b) - rank(a)).slice(0, Math.max(settings.most, kept.length));
}

/** Nests the new key points, and links opposites. Given key points stay where the user put them. */
async function arrange(points: readonly Tried[], { matcher }: Trial): Promise<Draft[]> {
  const relations = await relateAll(points, matcher);
  const largestFirst = [...points.keys()].sort((a, b) => points[b]!.voices.size - points[a]!.voices.size);
  const parents = nest(relations, {
    order: largestFirst.filter((index) => points[index]!.origin),
    roots: largestFirst.filter((index) => !points[index]!.origin && points[index]!.draft.parent === null),
    sizes: points.map(({ voices }) => Math.max(1, voices.size)),
  });
  const opposites = linkOpposites(
    points.map(({ embedded }) => embedded),
    relations,
  );
  return points.map(({ draft }, index) => ({ ...draft, under: parents.get(index), opposes: opposites[index] }));
}

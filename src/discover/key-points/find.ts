// The default way of choosing key points. docs/research/default-method.md describes it.

import type { Draft } from "../../assign/codes.js";
import type { Survey } from "../../assign/survey.js";
import type { ScorerName } from "../../models/models.js";
import type { Scorer } from "../../models/scorers.js";
import { modelText } from "../../text/tidy.js";
import { arrange } from "./arrange.js";
import { findCandidates, suppliedCandidates } from "./candidates.js";
import { type Choice, choose, type Point } from "./choose.js";
import { findGroups } from "./groups.js";
import { type Parameters, shippedParameters } from "./parameters.js";
import { readStatements } from "./statements.js";

/** The longest automatic list, and its spare places where the supplied key points or the themes would fill it. */
const AUTOMATIC = { most: 48, spare: 10 };

export interface KeyPointRequest {
  /** Key points that are kept whatever they match. */
  given: readonly Draft[];
  /** Null for an automatic number. */
  k: number | null;
  /** For each theme, the ids of its responses in the survey's sample. An automatic list is spread over them. */
  themes?: readonly ReadonlySet<string>[];
  /** Loads a scorer, and names it in the result. */
  scorer(name: ScorerName): Promise<Scorer>;
  warn(message: string): void;
}

export async function findKeyPoints(survey: Survey, request: KeyPointRequest): Promise<Draft[]> {
  const points = await choose(await prepareChoice(survey, request));
  const drafts = points.map(toDraft);
  const largestFirst = [...points.keys()].sort((a, b) => points[b]!.size - points[a]!.size);
  // Supplied key points stay where the user put them.
  const { parents, opposites } = await arrange(
    survey,
    points.map(({ trial }) => trial.keyPoint),
    largestFirst.filter((place) => place >= request.given.length),
    largestFirst.filter((place) => request.given[place]?.parent === null),
  );
  return drafts.map((draft, place) => ({ ...draft, under: parents.get(place), opposes: opposites[place] }));
}

export async function prepareChoice(
  survey: Survey,
  { given, k, themes = [], scorer }: Omit<KeyPointRequest, "warn">,
  parameters: Parameters = shippedParameters(),
): Promise<Choice> {
  const { topic, reader, models, monitor } = survey;
  const most = k ?? Math.max(AUTOMATIC.most, Math.max(given.length, themes.length) + AUTOMATIC.spare);
  const [statements, quality] = await Promise.all([
    readStatements(survey, 4 * most),
    models.judgesWording ? scorer("key-point-quality") : null,
  ]);
  return {
    ...{ ...parameters, survey, statements, quality, most, automatic: k === null },
    question: topic === null ? null : (await reader.embed([modelText(topic)], monitor))[0]!,
    candidates: await findCandidates(survey, statements, parameters, 4 * most),
    supplied: await suppliedCandidates(survey, statements, given),
    groups: findGroups(statements, k === null ? themes : [], most),
  };
}

function toDraft({ wordings: [first, ...others] }: Point): Draft {
  const { draft, origin } = first!;
  if (origin === null) return draft;
  return { ...draft, wordings: [draft.wordings[0], ...others.map((other) => other.draft.wordings[0])] };
}

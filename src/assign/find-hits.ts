import type { Response } from "../core/result.js";
import type { Code } from "./codes.js";
import { counterFor } from "./count.js";
import { countAll } from "./count-all.js";
import type { CountResult, Hit, Students } from "./count-job.js";
import { teachStudents } from "./student/teach.js";
import type { Survey } from "./survey.js";
import type { FittedThemes } from "./themes/fit.js";

/** For each response, its best hit on any wording of each key point. */
export async function findHits(
  survey: Survey,
  responses: readonly Response[],
  codes: readonly Code[],
): Promise<CountResult> {
  return (await findAllHits(survey, responses, codes, null)).keyPoints;
}

/** For each response, its hits on the key points and on the themes, each by its place in its own list. */
export async function findAllHits(
  survey: Survey,
  responses: readonly Response[],
  codes: readonly Code[],
  fitted: FittedThemes | null,
  counter = counterFor(() => survey.reader),
): Promise<{ keyPoints: CountResult; themes: CountResult; students?: Students }> {
  const { topic, name, threshold, monitor } = survey;
  const keyPoints = codes.flatMap(({ wordings, stance }) => wordings.map((text) => ({ text, stance })));
  const themes = fitted && { themes: { list: fitted.list, model: fitted.model } };
  const list = { keyPoints, ...themes, question: topic, name, threshold };
  const students = await teachStudents(survey, responses, list);
  const hits = await countAll(responses, { ...list, ...(students && { students }) }, counter, monitor);
  if (!fitted && keyPoints.length === codes.length) return { keyPoints: hits, themes: [], students };
  const owners = codes.flatMap(({ wordings }, place) => wordings.map(() => place));
  return {
    students,
    keyPoints: hits.map((own) => renumber(own, (place) => owners[place] ?? -1)),
    themes: hits.map((own) => renumber(own, (place) => place - owners.length)),
  };
}

/** The first hit on each new place, which is the best. Hits whose new place is negative are left out. */
function renumber(hits: readonly Hit[], placeOf: (place: number) => number): Hit[] {
  const places = hits.map(([place]) => placeOf(place));
  // `map` and `with` allocate no spare room, where a spread or `filter` would triple the memory of a million responses.
  return [...hits.keys()]
    .filter((rank) => places[rank]! >= 0 && places.indexOf(places[rank]!) === rank)
    .map((rank) => hits[rank]!.with(0, places[rank]!) as Hit);
}

// The server's slow work. It runs in a process of its own, and writes nothing: the server saves what it returns.

import { memoize } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import type { Monitor } from "../../core/progress.js";
import { type Inspection, inspectResponses } from "../../input/inspect.js";
import type { LlmOptions } from "../../models/llm/options.js";
import { wavesOf } from "../../review/pairing.js";
import { isStale, listOf, reviewedResult } from "../../review/review.js";
import type { Among, Teacher } from "../../review/teaching.js";
import { type ThemeCount, themeMatchesFor } from "../../review/theme-counts.js";
import { rowSkipReason } from "../../text/non-answers.js";
import type { Download } from "./downloads.js";
import { readCodebookFile, readOptions, readUpload } from "./files.js";
import type { Project, Settings } from "./schemas.js";
import { Store } from "./store.js";

/** From the server's own flags, never from a request. */
export interface Machine extends Pick<LlmOptions, "llm" | "llmModel" | "llmRows" | "llmTimeout"> {
  model?: string;
  threads?: number;
  cache?: boolean;
}

/** A project, and the machine that works on it. */
export interface Place {
  folder: string;
  id: string;
  machine: Machine;
}

interface GivenFile {
  bytes: Uint8Array;
  name: string;
}

const storeIn = memoize((folder: string) => new Store(folder));
const teachingOf = memoize(async (_id: string) => (await import("../../review/teaching.js")).createTeaching());

async function teacher({ folder, id, machine, topic }: Place & { topic: number }, monitor: Monitor): Promise<Teacher> {
  const { threads, cache } = machine;
  return (await teachingOf(id))(storeIn(folder).review(id), topic, { threads, cache, ...monitor });
}

export const TASKS = {
  async inspect({ bytes, name, settings }: GivenFile & { settings: Settings }): Promise<Inspection> {
    return inspectResponses(bytes, readOptions(name, settings));
  },

  /** The warning that a run would give if its model can't read the responses. */
  async languages({ folder, id, machine, settings }: Place & { settings: Settings }): Promise<string | null> {
    const { languageWarning } = await import("../../pipeline/languages.js");
    const { isPreset, PRESETS } = await import("../../models/presets.js");
    const name = settings.model ?? machine.model ?? "standard";
    // Only a run can tell what another model reads.
    if (!isPreset(name)) return null;
    const { responses } = readUpload(storeIn(folder), id, settings);
    const answers = responses.filter(({ text, skip }) => rowSkipReason(text, skip, settings.keepNonAnswers) === null);
    return languageWarning([{ responses: answers }], { name, englishOnly: PRESETS[name].englishOnly });
  },

  /** Throws if a run would refuse it. */
  async codebook({ bytes, name }: GivenFile): Promise<{ codebook: Project["codebook"]; settings: Settings }> {
    const { themes, coded, notes, warnings, settings = {} } = readCodebookFile(bytes, name);
    const { prepareCodebook } = await import("../../pipeline/codebook.js");
    prepareCodebook(themes, [...new Set(themes.map(({ topic }) => topic ?? null))], () => {});
    return { codebook: { name, themes: themes.length, coded: coded.length, notes: [...warnings, ...notes] }, settings };
  },

  /** The result with every edit, for another project to start from. */
  async reviewed({ folder, id }: Place): Promise<{ json: string; topics: (string | null)[]; waves: string[] }> {
    const result = reviewedResult(storeIn(folder).review(id));
    if (isStale(result)) throw new KpaError("Some edits are not counted yet. Count again first.");
    return { json: JSON.stringify(result), topics: result.topics.map(({ topic }) => topic), waves: wavesOf(result) };
  },

  async analysis({ folder, id, machine }: Place, monitor: Monitor): Promise<string> {
    const { analyseProject } = await import("./analysis.js");
    return JSON.stringify(await analyseProject(storeIn(folder), id, machine, monitor));
  },

  /** `topics` are those whose themes have yet to be counted. */
  async count({ folder, id, machine }: Place, monitor: Monitor): Promise<{ counts: string; topics: number[] }> {
    const { recount } = await import("../../review/recount.js");
    const review = storeIn(folder).review(id);
    const counts = JSON.stringify(
      await recount(review, { ...monitor, threads: machine.threads, cache: machine.cache }),
    );
    const topics = review.draft.topics.flatMap((draft, index) =>
      themeMatchesFor(listOf(review, index), draft, review.themeCounts?.[index] ?? null).isCounted ? [] : [index],
    );
    return { counts, topics };
  },

  async countThemes(place: Place & { topic: number }, monitor: Monitor): Promise<ThemeCount> {
    return (await teacher(place, monitor)).count();
  },

  async toCode(
    place: Place & { topic: number; count: number; skipped: string[] },
    monitor: Monitor,
  ): Promise<ReturnType<Teacher["next"]>> {
    return (await teacher(place, monitor)).next(place.count, place.skipped);
  },

  async similar(
    place: Place & { topic: number; themeId: string; count: number; among: Among },
    monitor: Monitor,
  ): Promise<string[]> {
    return (await teacher(place, monitor)).similar(place.themeId, place.count, place.among);
  },

  async download({ folder, id, file, machine }: Place & { file: Download }): Promise<Uint8Array> {
    return (await import("./exports.js")).exportProject(storeIn(folder), id, file, { threads: machine.threads });
  },
};

export type Tasks = typeof TASKS;

// Keeps the themes' counts up with the edits: whenever they fall behind, the server is asked to learn and count again.
import { useEffect, useRef, useState } from "preact/hooks";
import { formatCount } from "../../../core/printable.js";
import { type Review, staleThemes } from "../../../review/review.js";
import type { ThemeCount } from "../../../review/theme-counts.js";
import type { State } from "../../server/schemas.js";
import { ask } from "./api.js";
import { useAttempts } from "./attempt.js";
import type { ProjectProps } from "./running.js";

const POLL_MILLISECONDS = 1500;

/** `review` is given only while it has themes that are behind. Returns why the last count failed. */
export function useThemeCounting(
  project: ProjectProps,
  review: Review | undefined,
  onCount: (topic: number, count: ThemeCount) => void,
): string | null {
  const { id, revision, running } = project.state;
  const { attempt, problem } = useAttempts();
  const [isCounting, setCounting] = useState(false);
  // One that fails is not tried again until the next edit.
  const tried = useRef(new Set<string>());
  useEffect(() => {
    if (!review || isCounting || running) return;
    const topic = staleThemes(review).find((index) => !tried.current.has(`${revision} ${index}`));
    if (topic === undefined) return;
    tried.current.add(`${revision} ${topic}`);
    setCounting(true);
    attempt(async () => onCount(topic, await ask("POST", `/${id}/themes/${topic}/count`))).then(() =>
      setCounting(false),
    );
  }, [review, isCounting, running === null]);
  useProgress(project, isCounting);
  return review ? problem : null;
}

/** Keeps `state.reading` up to date while a request waits. If the server has gone, that request says so. */
export function useProgress({ state: { id }, update }: ProjectProps, isWaiting: boolean): void {
  useEffect(() => {
    if (!isWaiting) return;
    const timer = setInterval(() => ask<State>("GET", `/${id}`).then(update, () => {}), POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, [isWaiting]);
}

/** What follows the words for a wait, while the models read the responses. */
export const describeProgress = ({ reading }: State): string =>
  reading?.total ? ` ${reading.label}, ${formatCount(reading.done)} of ${formatCount(reading.total)}.` : "";

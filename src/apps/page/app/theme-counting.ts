// Keeps the themes' counts up with the edits: whenever they fall behind, the server is asked to learn and count again.
import { useEffect, useRef, useState } from "preact/hooks";
import { type Review, staleThemes } from "../../../review/review.js";
import type { ThemeCount } from "../../../review/theme-counts.js";
import { ask } from "./api.js";
import { useAttempts } from "./attempt.js";
import type { ProjectProps } from "./running.js";

const POLL_MILLISECONDS = 1500;

/** `review` is given only while it has themes that are behind. Returns why the last count failed. */
export function useThemeCounting(
  { state: { id, revision, running }, update }: ProjectProps,
  review: Review | undefined,
  onCount: (topic: number, count: ThemeCount) => void,
): string | null {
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
  // For the progress of a long count. If the server has gone, the count itself says so.
  useEffect(() => {
    if (!isCounting) return;
    const poll = (): Promise<void> => ask<ProjectProps["state"]>("GET", `/${id}`).then(update, () => {});
    const timer = setInterval(poll, POLL_MILLISECONDS);
    return () => clearInterval(timer);
  }, [isCounting]);
  return review ? problem : null;
}

// An open review: what the page shows, and how it is changed. The edits are applied here, by the code that makes the exports.
import { createContext, type VNode } from "preact";
import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Result } from "../../../core/result.js";
import type { Edit } from "../../../review/edits.js";
import { type Review, reviewedResult, THEMES_STALE_WARNING } from "../../../review/review.js";
import type { State } from "../../server/schemas.js";
import { ask } from "./api.js";
import { type Attempts, useAttempts } from "./attempt.js";
import type { ProjectProps } from "./running.js";
import { useThemeCounting } from "./theme-counting.js";

export interface Session extends ProjectProps, Attempts {
  review: Review;
  result: Result;
  /** Rejects if the change was not saved. */
  save(change: Edit | "undo" | "redo"): Promise<void>;
  /** What became of the last change. */
  saving: "saving" | "saved" | "failed";
  /** Whether the themes' counts are catching up with the edits. */
  isCounting: boolean;
  /** Why they could not. */
  countingProblem: string | null;
  recount(): Promise<void>;
  show(dialog: VNode | null): void;
}

export const SessionContext = createContext<Session | null>(null);

export const useSession = (): Session => useContext(SessionContext)!;

const REQUESTS = { undo: ["DELETE", "/last"], redo: ["POST", "/redo"] } as const;

/** `session` is null until the result has loaded. */
export function useOpenSession(
  { state, update }: ProjectProps,
  show: Session["show"],
): { session: Session | null; problem: string | null } {
  const { id, running, revision, edits } = state;
  const [draft, setDraft] = useState<Result>();
  const [counts, setCounts] = useState<Required<Pick<Review, "counts" | "themeCounts">>>();
  const [saving, setSaving] = useState<Session["saving"]>("saved");
  const [attempts, loading] = [useAttempts(), useAttempts()];
  // A quick recount can end between two polls, so each one that is started also reloads the counts.
  const [recounts, setRecounts] = useState(0);
  useEffect(() => void loading.attempt(async () => setDraft(await ask("GET", `/${id}/draft`))), []);
  useEffect(() => {
    if (running) return;
    loading.attempt(async () =>
      setCounts({ counts: await ask("GET", `/${id}/count`), themeCounts: await ask("GET", `/${id}/themes`) }),
    );
  }, [running === null, recounts]);
  const review = useMemo(() => draft && counts && { draft, ...counts, edits }, [draft, counts, revision]);
  const result = useMemo(() => review && reviewedResult(review), [review]);
  const behind = result?.warnings.includes(THEMES_STALE_WARNING) ? review : undefined;
  const countingProblem = useThemeCounting({ state, update }, behind, (topic, count) =>
    setCounts((last) => ({ ...last!, themeCounts: Object.assign([...last!.themeCounts], { [topic]: count }) })),
  );

  // Changes go one at a time, each on the revision that the last one made.
  const last = useRef<Promise<number>>(Promise.resolve(revision));
  const save: Session["save"] = async (change) => {
    const [[method, path], body] = typeof change === "string" ? [REQUESTS[change]] : [["POST", ""] as const, change];
    const before = last.current;
    const saved = before.then((seen) => ask<State>(method, `/${id}/edits${path}?revision=${seen}`, body));
    last.current = saved.then(
      (next) => next.revision,
      () => before,
    );
    setSaving("saving");
    try {
      update(await saved);
      setSaving("saved");
    } catch (error) {
      setSaving("failed");
      throw error;
    }
  };
  const recount = async (): Promise<void> => {
    update(await ask("POST", `/${id}/count`));
    setRecounts((count) => count + 1);
  };

  const problem = attempts.problem ?? loading.problem ?? countingProblem;
  const counting = { isCounting: behind !== undefined && countingProblem === null, countingProblem };
  const session = review &&
    result && { ...attempts, ...counting, problem, state, update, review, result, save, saving, recount, show };
  return { session: session ?? null, problem };
}

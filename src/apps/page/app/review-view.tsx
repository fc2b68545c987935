// The report with controls in it. The edits are applied here, by the same code that makes the exports.
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Result } from "../../../core/result.js";
import { pageData } from "../../../report/page-data.js";
import type { Edit } from "../../../review/edits.js";
import { type Review, reviewedResult, STALE_WARNING } from "../../../review/review.js";
import type { State } from "../../server/schemas.js";
import { ReportView } from "../report-view.js";
import { ToolsContext } from "../tools.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { ExportDialog } from "./export-dialog.js";
import { reviewTools } from "./review-tools.js";
import { type ProjectProps, Running } from "./running.js";
import { useKeptFocus } from "./steady.js";

const NOUNS: Record<Edit["type"], string> = {
  rename: "rewording",
  merge: "merge",
  nest: "move",
  delete: "deletion",
  add: "addition",
  accept: "acceptance",
  reject: "rejection",
  judge: "judgement",
};

export function ReviewView({ state, update }: ProjectProps): VNode {
  const { id, running, revision, edits } = state;
  const [draft, setDraft] = useState<Result>();
  const [counts, setCounts] = useState<Review["counts"]>();
  const [dialog, setDialog] = useState<VNode | null>(null);
  const { attempt, isBusy, problem } = useAttempts();
  useKeptFocus();
  // A quick recount can end between two polls, so each one that is started also reloads the counts.
  const [recounts, setRecounts] = useState(0);
  useEffect(() => void attempt(async () => setDraft(await ask("GET", `/${id}/draft`))), []);
  useEffect(() => {
    if (!running) attempt(async () => setCounts(await ask("GET", `/${id}/count`)));
  }, [running === null, recounts]);
  const data = useMemo(
    () => draft && counts && pageData(reviewedResult({ draft, counts, edits })),
    [draft, counts, revision],
  );

  // Edits go one at a time, each on the revision that the last one made.
  const last = useRef<Promise<number>>(Promise.resolve(revision));
  const save = (edit?: Edit): Promise<State> => {
    const before = last.current;
    const saved = before.then((seen) =>
      ask<State>(edit ? "POST" : "DELETE", `/${id}/edits${edit ? "" : "/last"}?revision=${seen}`, edit),
    );
    last.current = saved.then(
      (next) => next.revision,
      () => before,
    );
    return saved.then((next) => {
      update(next);
      return next;
    });
  };
  const tools = useMemo(() => data && reviewTools({ id, topics: data.topics, save, attempt, show: setDialog }), [data]);
  const report = useMemo(
    () =>
      data && <ReportView data={{ ...data, warnings: data.warnings.filter((warning) => warning !== STALE_WARNING) }} />,
    [data],
  );
  if (!data || !tools) return problem ? <Problem text={problem} /> : <p role="status">Opening {state.name}…</p>;

  const isStale = data.warnings.includes(STALE_WARNING);
  const recount = async (): Promise<void> => {
    update(await ask("POST", `/${id}/count`));
    setRecounts(recounts + 1);
  };
  return (
    <ToolsContext value={tools}>
      <div class="controls toolbar">
        {running ? (
          <Running state={state} update={update} />
        ) : (
          <>
            <p role="status">
              <strong>{state.name}</strong>{" "}
              <span class="aside">
                {isBusy ? "Working…" : isStale ? "Saved. New wordings are not counted yet." : "Saved"}
              </span>
            </p>
            <button type="button" class={isStale ? "primary" : undefined} onClick={() => attempt(recount)}>
              Count again
            </button>
          </>
        )}
        <button type="button" disabled={edits.length === 0} onClick={() => attempt(() => save())}>
          Undo{edits.length > 0 && ` ${NOUNS[edits.at(-1)!.type]}`}
        </button>
        <button
          type="button"
          onClick={() =>
            setDialog(<ExportDialog id={id} name={state.name} isStale={isStale} close={() => setDialog(null)} />)
          }
        >
          Export
        </button>
        <Problem text={problem ?? state.problem} />
      </div>
      {report}
      {dialog}
    </ToolsContext>
  );
}

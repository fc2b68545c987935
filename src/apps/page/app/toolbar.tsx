import type { VNode } from "preact";
import type { Edit } from "../../../review/edits.js";
import { STALE_WARNING, THEMES_STALE_WARNING } from "../../../review/review.js";
import { Problem } from "./attempt.js";
import { Makes, Opens } from "./buttons.js";
import { ExportDialog } from "./export-dialog.js";
import { RerunDialog } from "./rerun.js";
import { Running } from "./running.js";
import { useSession } from "./session.js";

const NOUNS: Record<Edit["type"], string> = {
  label: "renaming",
  rename: "rewording",
  merge: "merge",
  nest: "move",
  delete: "deletion",
  add: "addition",
  accept: "acceptance",
  reject: "rejection",
  judge: "judgement",
  place: "move",
  "theme-add": "addition",
  "theme-label": "renaming",
  "theme-reword": "rewording",
  "theme-merge": "merge",
  "theme-split": "split",
  "theme-net": "net",
  "theme-nest": "move",
  "theme-delete": "deletion",
  "theme-code": "coding",
  "theme-assign": "assignment",
  "theme-search": "rule",
  "theme-judge": "judgement",
};

const SAVING = { saving: "Saving…", saved: "Saved", failed: "The last change was not saved" };

export function Toolbar(): VNode {
  const { state, update, result, saving, recount, attempt, problem } = useSession();
  const isStale = result.warnings.includes(STALE_WARNING);
  const [isBehind, { reading }] = [result.warnings.includes(THEMES_STALE_WARNING) && !problem, state];
  const step = (change: "undo" | "redo", verb: string, edit: Edit | undefined): VNode => (
    <Makes change={change} disabled={!edit}>
      {verb}
      {edit && ` ${NOUNS[edit.type]}`}
    </Makes>
  );
  return (
    <div class="controls toolbar">
      {state.running ? (
        <Running state={state} update={update} />
      ) : (
        <>
          <p role="status">
            <strong>{state.name}</strong>{" "}
            <span class={saving === "failed" ? "failed" : "aside"}>
              {SAVING[saving]}
              {isStale && ". New wordings are not counted yet."}
              {!isStale &&
                isBehind &&
                `. Counting the themes…${reading?.total ? ` ${Math.floor((100 * reading.done) / reading.total)}%` : ""}`}
            </span>
          </p>
          <button type="button" class={isStale ? "primary" : undefined} onClick={() => attempt(recount)}>
            Count again
          </button>
        </>
      )}
      {step("undo", "Undo", state.edits.at(-1))}
      {step("redo", "Redo", state.undone.at(-1))}
      <Opens dialog={(close) => <ExportDialog close={close} />}>Export</Opens>
      <Opens dialog={(close) => <RerunDialog close={close} />}>Run again…</Opens>
      <Problem text={problem ?? state.problem} />
    </div>
  );
}

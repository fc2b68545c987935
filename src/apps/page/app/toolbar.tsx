import type { VNode } from "preact";
import type { Edit } from "../../../review/edits.js";
import { STALE_WARNING } from "../../../review/review.js";
import { Problem } from "./attempt.js";
import { Makes, Opens } from "./buttons.js";
import { ExportDialog } from "./export-dialog.js";
import { Running } from "./running.js";
import { useSession } from "./session.js";
import { describeProgress } from "./theme-counting.js";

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
  const { state, update, result, saving, isCounting, recount, attempt, problem } = useSession();
  const isStale = result.warnings.includes(STALE_WARNING);
  const step = (change: "undo" | "redo", verb: string, edit: Edit | undefined): VNode => (
    <Makes change={change} disabled={!edit}>
      {verb}
      {edit && <span class="wide-only"> {NOUNS[edit.type]}</span>}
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
              {!isStale && isCounting && `. Counting the themes…${describeProgress(state)}`}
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
      <Problem text={problem ?? state.problem} />
    </div>
  );
}

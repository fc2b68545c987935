import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { State } from "../../server/schemas.js";
import { ask } from "./api.js";
import { ConfirmDialog } from "./edit-dialogs.js";

export interface ProjectProps {
  state: State;
  update(state: State): void;
}

export function Running({ state: { id, running }, update }: ProjectProps): VNode {
  const [isAsking, setAsking] = useState(false);
  const { label, done, total } = running!;
  return (
    <>
      <div class="running">
        {label}…
        {total > 0 ? (
          <progress aria-label={label} value={done} max={total} />
        ) : (
          <progress key="unknown" aria-label={label} />
        )}
      </div>
      <button type="button" onClick={() => setAsking(true)}>
        Cancel
      </button>
      {isAsking && (
        <ConfirmDialog
          title="Cancel this run?"
          verb="Cancel the run"
          close={() => setAsking(false)}
          submit={async () => update(await ask("DELETE", `/${id}/run`))}
        >
          Your settings and edits are kept, and you can start it again.
        </ConfirmDialog>
      )}
    </>
  );
}

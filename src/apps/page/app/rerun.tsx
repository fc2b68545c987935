// Ways to start another project from this one.
import type { VNode } from "preact";
import type { State } from "../../server/schemas.js";
import { ask } from "./api.js";
import { ConfirmDialog } from "./edit-dialogs.js";
import { useSession } from "./session.js";

const open = ({ id }: State): void => location.assign(`#/${id}`);

export function RerunDialog({ close }: { close(): void }): VNode {
  const { state } = useSession();
  return (
    <ConfirmDialog
      title="Run again"
      verb="Choose other settings"
      close={close}
      submit={async () => open(await ask("POST", `/${state.id}/copies`))}
    >
      The same file is analysed as a new project. This one stays as it is.
    </ConfirmDialog>
  );
}

/** Shown when the run warned that its model can't read some of the responses. */
export function LanguageOffer(): VNode | null {
  const { state, result, attempt, isBusy } = useSession();
  if (!result.warnings.some((warning) => warning.includes("--model multilingual"))) return null;
  const rerun = async (): Promise<void> => {
    const { id, settings } = await ask<State>("POST", `/${state.id}/copies`);
    open(await ask("POST", `/${id}/analysis`, { ...settings, model: "multilingual" }));
  };
  return (
    <p class="controls">
      <button type="button" class="primary" disabled={isBusy} onClick={() => attempt(rerun)}>
        Analyse again with the multilingual model
      </button>
      <span class="aside">It is downloaded the first time. This project stays as it is.</span>
    </p>
  );
}

// Ways to start another project from this one, which stays as it is.
import type { ComponentChildren, VNode } from "preact";
import type { State } from "../../server/schemas.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { Opens } from "./buttons.js";
import { Dialog, type DialogProps } from "./dialog.js";
import { FileButton } from "./file-button.js";
import { useSession } from "./session.js";

export const openProject = ({ id }: State): void => location.assign(`#/${id}`);

type Start = (path: string, file?: File) => void;

function StartDialog({ children, ...dialog }: DialogProps & { children(start: Start): ComponentChildren }): VNode {
  const { attempt, isBusy, problem } = useAttempts();
  const start: Start = (path, file) => void attempt(async () => openProject(await ask("POST", path, file)));
  return (
    <Dialog {...dialog}>
      <fieldset disabled={isBusy}>{children(start)}</fieldset>
      <p role="status" class="aside">
        {isBusy ? "Reading…" : "It starts a new project, and this one stays as it is."}
      </p>
      <Problem text={problem} />
    </Dialog>
  );
}

export function RerunLinks(): VNode {
  const { state, result } = useSession();
  const nextWave = (close: () => void): VNode => (
    <StartDialog title="Next year's file" close={close}>
      {(start) => (
        <>
          <p>
            It is counted against these themes, key points and rules, with what your coding has taught. The waves are
            shown side by side.
          </p>
          <FileButton
            label="Choose the next wave's file"
            onFile={(file) => start(`?name=${encodeURIComponent(file.name)}&after=${state.id}`, file)}
          />
        </>
      )}
    </StartDialog>
  );
  const otherSettings = (close: () => void): VNode => (
    <StartDialog title="Analyse with other settings" close={close}>
      {(start) => (
        <div class="actions">
          {!state.earlier && result.topics.some(({ themes }) => themes) && (
            <button type="button" onClick={() => start(`/${state.id}/copies?keep=themes`)}>
              Keep my themes and coding
            </button>
          )}
          <button type="button" onClick={() => start(`/${state.id}/copies`)}>
            Start afresh
          </button>
        </div>
      )}
    </StartDialog>
  );
  return (
    <p class="rerun">
      <Opens class="link" dialog={nextWave}>
        Add next year's file…
      </Opens>
      <Opens class="link" dialog={otherSettings}>
        Analyse with other settings…
      </Opens>
    </p>
  );
}

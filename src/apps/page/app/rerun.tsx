// Ways to start another project from this one.
import type { VNode } from "preact";
import type { State } from "../../server/schemas.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { Dialog } from "./dialog.js";
import { FileButton } from "./file-button.js";
import { useSession } from "./session.js";

const open = ({ id }: State): void => location.assign(`#/${id}`);

export function RerunDialog({ close }: { close(): void }): VNode {
  const { state, result } = useSession();
  const { attempt, isBusy, problem } = useAttempts();
  const start = (path: string, file?: File): void => void attempt(async () => open(await ask("POST", path, file)));
  const copy = (label: string, query: string): VNode => (
    <button type="button" disabled={isBusy} onClick={() => start(`/${state.id}/copies${query}`)}>
      {label}
    </button>
  );
  return (
    <Dialog title="Run again" close={close}>
      <p class="aside">Each of these starts a new project. This one stays as it is.</p>
      <h3>Next year's file</h3>
      <p>
        It is counted against these themes, key points and rules, with what your coding has taught. The waves are shown
        side by side.
      </p>
      <FileButton
        label="Choose the next wave's file"
        onFile={(file) => start(`?name=${encodeURIComponent(file.name)}&after=${state.id}`, file)}
      />
      <h3>This file, with other settings</h3>
      <div class="actions">
        {copy("Start afresh", "")}
        {!state.earlier &&
          result.topics.some(({ themes }) => themes) &&
          copy("Keep my themes and coding", "?keep=themes")}
      </div>
      <p role="status" class="aside">
        {isBusy && "Reading…"}
      </p>
      <Problem text={problem} />
    </Dialog>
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

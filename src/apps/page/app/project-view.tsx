// Follows a project from its columns, through its analysis, to its review.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { State } from "../../server/schemas.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { ReviewView } from "./review-view.js";
import { Running } from "./running.js";
import { Setup } from "./setup.js";

const POLL_MILLISECONDS = 400;

export function ProjectView({ id }: { id: string }): VNode {
  const [state, setState] = useState<State>();
  const { attempt, problem } = useAttempts();
  // An answer to a poll can arrive after that to a later edit.
  const update = (next: State): void =>
    setState((last) => (last && last.revision > next.revision ? { ...last } : next));
  useEffect(() => {
    if (state && !state.running) return;
    const poll = async (): Promise<void> => {
      if (!(await attempt(async () => update(await ask("GET", `/${id}`)))) && state)
        timer = setTimeout(poll, 5 * POLL_MILLISECONDS);
    };
    let timer = setTimeout(poll, state ? POLL_MILLISECONDS : 0);
    return () => clearTimeout(timer);
  }, [state]);

  return (
    <>
      <Problem text={problem} />
      {state?.analysed && <ReviewView state={state} update={update} />}
      {state && !state.analysed && <h2>{state.name}</h2>}
      {state?.running && !state.analysed && (
        <div class="controls">
          <Running state={state} update={update} />
        </div>
      )}
      {state && !state.running && !state.analysed && <Setup state={state} update={update} />}
    </>
  );
}

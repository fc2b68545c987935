import type { VNode } from "preact";
import type { State } from "../../server/schemas.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";

export interface ProjectProps {
  state: State;
  update(state: State): void;
}

export function Running({ state: { id, running }, update }: ProjectProps): VNode {
  const { attempt, problem } = useAttempts();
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
      <button type="button" onClick={() => attempt(async () => update(await ask("DELETE", `/${id}/run`)))}>
        Cancel
      </button>
      <Problem text={problem} />
    </>
  );
}

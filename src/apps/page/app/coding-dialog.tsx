// Coding by hand: the responses that would teach most, one at a time, beside the counts as they follow.
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { indexBy } from "../../../core/collections.js";
import type { Effect, Teacher } from "../../../review/teaching.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { CodingFigures } from "./coding-figures.js";
import { CodingForm } from "./coding-form.js";
import { Dialog } from "./dialog.js";
import { useSession } from "./session.js";
import { describeProgress, useProgress } from "./theme-counting.js";

const BATCH = 10;

export function CodingDialog({ topic, close }: { topic: number; close(): void }): VNode {
  const session = useSession();
  const { state, result, isCounting } = session;
  const byId = useMemo(() => indexBy(result.topics[topic]!.responses, ({ id }) => id), []);
  const [codedBefore] = useState(() => [
    ...new Set(
      state.edits.flatMap((edit) => (edit.type === "theme-code" && edit.topic === topic ? edit.responseIds : [])),
    ),
  ]);
  const [offered, setOffered] = useState<string[]>([]);
  // What was coded before comes first, so that Back reaches it.
  const [place, setPlace] = useState(codedBefore.length);
  const response = byId.get([...codedBefore, ...offered][place] ?? "");
  const [effect, setEffect] = useState<Effect | null>(null);
  const [isExhausted, setExhausted] = useState(false);
  const { attempt, isBusy, problem } = useAttempts();
  useProgress(session, isBusy);
  const choose = async (): Promise<void> => {
    const request = { count: BATCH, skipped: offered };
    const next = await ask<ReturnType<Teacher["next"]>>("POST", `/${state.id}/themes/${topic}/to-code`, request);
    setOffered([...offered, ...next.responseIds]);
    setEffect(next.effect);
    setExhausted(next.responseIds.length === 0);
  };
  // The counts go first, since the next responses are ticked from them.
  const needsMore = response === undefined && !isCounting;
  useEffect(() => {
    if (needsMore && !isBusy) attempt(choose);
  }, [needsMore]);

  const back = (
    <button type="button" disabled={place === 0} onClick={() => setPlace(place - 1)}>
      Back
    </button>
  );
  const wait = isExhausted
    ? "No response is left to code, apart from those kept for the audit."
    : `Choosing the responses that would teach most…${describeProgress(state)}`;
  return (
    <Dialog title="Code responses" close={close}>
      <div class="coding">
        {response ? (
          <CodingForm key={place} topic={topic} response={response} onSaved={() => setPlace(place + 1)}>
            <button type="button" onClick={() => setPlace(place + 1)}>
              Skip
            </button>
            {back}
          </CodingForm>
        ) : (
          <div>
            {problem ? <Problem text={problem} /> : <p role="status">{wait}</p>}
            {back}
          </div>
        )}
        <CodingFigures topic={topic} effect={effect} />
      </div>
    </Dialog>
  );
}

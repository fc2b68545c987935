// Coding by hand: the responses that would teach most, one at a time, beside the counts as they follow.
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { indexBy } from "../../../core/collections.js";
import { formatCount } from "../../../core/printable.js";
import type { TopicResult } from "../../../core/result.js";
import { counted } from "../../../report/summary.js";
import type { Effect, Teacher } from "../../../review/teaching.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { CodingForm } from "./coding-form.js";
import { Dialog } from "./dialog.js";
import { useSession } from "./session.js";

const BATCH = 10;
/** With fewer coded responses, the estimate of accuracy is mostly noise. */
const ENOUGH_TO_ESTIMATE = 10;
/** Coding has stopped helping when the latest rows change less than this share of the other responses' themes. */
const SETTLED = 0.1;

const percent = (share: number | null | undefined): string => (share == null ? "–" : `${Math.round(100 * share)}%`);

export function CodingDialog({ topic, close }: { topic: number; close(): void }): VNode {
  const { state, result } = useSession();
  const own = result.topics[topic]!;
  const byId = useMemo(() => indexBy(own.responses, ({ id }) => id), []);
  // What was coded before comes first, so that Back reaches it.
  const [queue, setQueue] = useState(() => [
    ...new Set(
      state.edits.flatMap((edit) => (edit.type === "theme-code" && edit.topic === topic ? edit.responseIds : [])),
    ),
  ]);
  const [place, setPlace] = useState(queue.length);
  const [effect, setEffect] = useState<Effect | null>(null);
  const [isExhausted, setExhausted] = useState(false);
  const { attempt, problem } = useAttempts();
  const response = byId.get(queue[place] ?? "");
  useEffect(() => {
    if (response) return;
    attempt(async () => {
      const request = { count: BATCH, skipped: queue };
      const next = await ask<ReturnType<Teacher["next"]>>("POST", `/${state.id}/themes/${topic}/to-code`, request);
      setQueue((last) => [...new Set([...last, ...next.responseIds])]);
      setEffect(next.effect);
      setExhausted(next.responseIds.length === 0);
    });
  }, [response === undefined]);

  const back = (
    <button type="button" disabled={place === 0} onClick={() => setPlace(place - 1)}>
      Back
    </button>
  );
  return (
    <Dialog title="Code responses" close={close}>
      <div class="coding">
        {response ? (
          <CodingForm key={response.id} topic={topic} response={response} onSaved={() => setPlace(place + 1)}>
            <button type="button" onClick={() => setPlace(place + 1)}>
              Skip
            </button>
            {back}
          </CodingForm>
        ) : (
          <div>
            <p role="status">
              {isExhausted
                ? "No response is left to code, apart from those kept for the audit."
                : problem
                  ? ""
                  : "Choosing the responses that would teach most…"}
            </p>
            <Problem text={problem} />
            {back}
          </div>
        )}
        <Standing topic={own} effect={effect} />
      </div>
    </Dialog>
  );
}

function describeEffect({ rows, changed }: Effect): string {
  const verdict = changed < SETTLED ? "More coding now adds little." : "More coding is still helping.";
  return `${verdict} The last ${rows} changed ${percent(changed)} of the other responses' themes.`;
}

function Standing({
  topic: { themes = [], coded = [], reliability },
  effect,
}: {
  topic: TopicResult;
  effect: Effect | null;
}): VNode {
  const isKnown = reliability !== undefined && reliability.coded >= ENOUGH_TO_ESTIMATE;
  return (
    <aside aria-label="Counts and accuracy">
      <p role="status">
        <strong>{counted(coded.length, "response")} coded.</strong>{" "}
        {isKnown
          ? `Estimated accuracy (F1) ${percent(reliability.f1)}: ${percent(reliability.precision)} of matches are right, and ${percent(reliability.recall)} of yours are found.`
          : `Accuracy is estimated from ${ENOUGH_TO_ESTIMATE} on.`}{" "}
        {effect && describeEffect(effect)}
      </p>
      <section class="scroll" tabindex={0} aria-label="The themes' counts">
        <table>
          <thead>
            <tr>
              {["Theme", "Count", "Coded", "Right", "Found"].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {themes.map(({ id, label, count, reliability: own }) => (
              <tr key={id}>
                <th scope="row" dir="auto">
                  {label}
                </th>
                <td>{formatCount(count)}</td>
                <td>{own?.coded}</td>
                <td>{isKnown && own && percent(own.precision)}</td>
                <td>{isKnown && own && percent(own.recall)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </aside>
  );
}

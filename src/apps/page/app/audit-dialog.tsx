// The machine's matches are not shown, since a reader who sees them tends to agree and to miss what they miss. Nor is
// the result, until the reader stops.
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { sameSide } from "../../../assign/codes.js";
import { showControls } from "../../../core/printable.js";
import { describeAudit, outline } from "../../../report/summary.js";
import { madeBy, nextToJudge } from "../../../review/audit.js";
import { listOf } from "../../../review/review.js";
import { Problem, useAttempts } from "./attempt.js";
import { Dialog } from "./dialog.js";
import { useSession } from "./session.js";
import { isRepeatClick } from "./steady.js";
import { Ticks } from "./ticks.js";

export function AuditDialog({ topic: index, close }: { topic: number; close(): void }): VNode {
  const { review, result, save } = useSession();
  const topic = result.topics[index]!;
  const list = useMemo(() => listOf(review, index), [review]);
  const judged = [...list.audited];
  const drawn = useMemo(() => nextToJudge(topic, list.audited), [judged.length]);
  // The place among the judged responses. Their end is the next one to be drawn.
  const [place, setPlace] = useState(judged.length);
  const [changed, setChanged] = useState<string[]>();
  const [isFinished, setFinished] = useState(false);
  const { attempt, isBusy, problem } = useAttempts();
  const go = (to: number): void => {
    setPlace(to);
    setChanged(undefined);
    setFinished(false);
  };

  const response = isFinished ? undefined : topic.responses.find(({ id }) => id === (judged[place] ?? drawn));
  const ticked = changed ?? (response ? madeBy(list, response.id).map(({ wordings }) => wordings[0].id) : []);
  const judge = async (responseId: string): Promise<void> => {
    await save({ type: "judge", topic: index, responseId, keyPointIds: ticked });
    go(place + 1);
  };
  const points = outline(topic)
    .flatMap((side) => side.entries)
    .filter(({ keyPoint }) => response && sameSide(keyPoint, response))
    .map(({ keyPoint: { id, text, label }, depth }) => ({ id, text: label ?? text, depth }));
  const back = (
    <button type="button" disabled={place === 0} onClick={() => go(place - 1)}>
      Back
    </button>
  );

  return (
    <Dialog title="Audit the counts" close={close}>
      <p class="aside" role="status">
        {judged.length} judged{place < judged.length && `, of which this is number ${place + 1}`}. Responses come at
        random, and you can finish at any time. About 100 give intervals of ten points either way.
      </p>
      {response ? (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            if (!isBusy) attempt(() => judge(response.id));
          }}
        >
          <blockquote dir="auto" tabindex={0} aria-live="polite">
            {showControls(response.text)}
          </blockquote>
          <Ticks
            legend={`Tick every point that it makes, of these ${points.length}`}
            items={points}
            ticked={ticked}
            onChange={setChanged}
          />
          <div class="actions">
            <button type="submit" class="primary" onClick={(event) => isRepeatClick(event) && event.preventDefault()}>
              {ticked.length > 0 ? "Save, and next" : "None of these, and next"}
            </button>
            {back}
            <button type="button" disabled={judged.length === 0} onClick={() => setFinished(true)}>
              Finish
            </button>
          </div>
        </form>
      ) : (
        <>
          {drawn === null && <p>Every response has been judged.</p>}
          <p role="status">{topic.audit && describeAudit(topic.audit)}</p>
          <div class="actions">
            {drawn !== null && (
              <button type="button" onClick={() => go(judged.length)}>
                Judge more
              </button>
            )}
            {back}
          </div>
        </>
      )}
      <Problem text={problem} />
    </Dialog>
  );
}

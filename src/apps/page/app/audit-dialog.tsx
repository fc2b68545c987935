// The machine's matches are not shown, since a reader who sees them tends to agree and to miss what they miss. Nor is
// the result, until the reader stops.
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { sameSide } from "../../../assign/codes.js";
import { showControls } from "../../../core/printable.js";
import type { Response } from "../../../core/result.js";
import { describeAudit, outline } from "../../../report/summary.js";
import { madeBy, nextToJudge } from "../../../review/audit.js";
import { isNet } from "../../../review/codebook.js";
import type { Edit } from "../../../review/edits.js";
import { listOf } from "../../../review/review.js";
import { Problem, useAttempts } from "./attempt.js";
import { Dialog } from "./dialog.js";
import { type Session, useSession } from "./session.js";
import { isRepeatClick } from "./steady.js";
import { themesToTick } from "./theme-choices.js";
import { type Tick, Ticks } from "./ticks.js";

/** What differs between an audit of key points and one of themes. */
interface Subject {
  legend: string;
  audited: ReadonlySet<string>;
  choices(response: Response): Tick[];
  ticked(responseId: string): string[];
  edit(responseId: string, ticked: string[]): Edit;
  outcome: string | undefined;
}

const SUBJECTS: Record<"keyPoints" | "themes", (session: Session, topic: number) => Subject> = {
  keyPoints({ review, result }, topic) {
    const [list, own] = [listOf(review, topic), result.topics[topic]!];
    return {
      legend: "Tick every point that it makes",
      audited: list.audited,
      choices: (response) =>
        outline(own)
          .flatMap((side) => side.entries)
          .filter(({ keyPoint }) => sameSide(keyPoint, response))
          .map(({ keyPoint: { id, text, label }, depth }) => ({ id, text: label ?? text, depth })),
      ticked: (responseId) => madeBy(list, responseId).map(({ wordings }) => wordings[0].id),
      edit: (responseId, keyPointIds) => ({ type: "judge", topic, responseId, keyPointIds }),
      outcome: own.audit && describeAudit(own.audit),
    };
  },
  themes({ review, result }, topic) {
    const [{ themes, audited }, { themeAudit }] = [listOf(review, topic).codebook, result.topics[topic]!];
    return {
      legend: "Tick every theme that it has",
      audited,
      choices: (response) => themesToTick(review, topic, response).filter(({ id }) => !isNet(themes, id)),
      ticked: (responseId) => themes.flatMap(({ id, judged }) => (judged.get(responseId) ? [id] : [])),
      edit: (responseId, themeIds) => ({ type: "theme-judge", topic, responseId, themeIds }),
      outcome: themeAudit && describeAudit(themeAudit, "themes"),
    };
  },
};

export function AuditDialog({
  of,
  topic: index,
  close,
}: {
  of: keyof typeof SUBJECTS;
  topic: number;
  close(): void;
}): VNode {
  const session = useSession();
  const topic = session.result.topics[index]!;
  const subject = useMemo(() => SUBJECTS[of](session, index), [session.result]);
  const judged = [...subject.audited];
  const drawn = useMemo(() => nextToJudge(topic, subject.audited), [judged.length]);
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
  const choices = useMemo(() => (response ? subject.choices(response) : []), [subject, response]);
  const ticked = changed ?? (response ? subject.ticked(response.id) : []);
  const judge = async (responseId: string): Promise<void> => {
    await session.save(subject.edit(responseId, ticked));
    go(place + 1);
  };
  const back = (
    <button type="button" disabled={place === 0} onClick={() => go(place - 1)}>
      Back
    </button>
  );

  return (
    <Dialog title={of === "themes" ? "Audit the themes" : "Audit the key points"} close={close}>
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
            legend={`${subject.legend}, of these ${choices.length}`}
            items={choices}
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
          <p role="status">{subject.outcome}</p>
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

// The machine's matches are not shown, since a reader who sees them tends to agree and to miss what they miss.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { showControls } from "../../../core/printable.js";
import type { Response } from "../../../core/result.js";
import type { PageTopic } from "../../../report/page-data.js";
import { outline } from "../../../report/summary.js";
import type { Edit } from "../../../review/edits.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { Dialog } from "./dialog.js";
import { isRepeatClick } from "./steady.js";

interface Props {
  id: string;
  topic: PageTopic;
  index: number;
  save(edit: Edit): Promise<unknown>;
  close(): void;
}

export function AuditDialog({ id, topic, index, save, close }: Props): VNode {
  const [response, setResponse] = useState<Response | null>();
  const [judged, setJudged] = useState(topic.audit?.responses ?? 0);
  const [ticked, setTicked] = useState<string[]>([]);
  const { attempt, isBusy, problem } = useAttempts();
  const draw = async (): Promise<void> => {
    const { responseId } = await ask<{ responseId: string | null }>("GET", `/${id}/audit/${index}`);
    setResponse(topic.responses.find((own) => own.id === responseId) ?? null);
    setTicked([]);
  };
  useEffect(() => void attempt(draw), []);
  const judge = async (responseId: string): Promise<void> => {
    await save({ type: "judge", topic: index, responseId, keyPointIds: ticked });
    await draw();
    setJudged(judged + 1);
  };
  const entries = outline(topic)
    .flatMap((side) => side.entries)
    .filter(({ keyPoint: { stance } }) => !stance || !response?.stance || stance === response.stance);

  return (
    <Dialog title="Audit the counts" close={close}>
      <p class="aside" role="status">
        {judged} judged. Responses come at random, and you can stop at any time. About 100 give intervals of ten points
        either way. The report then states precision and recall.
      </p>
      {response === null && <p>Every response has been judged.</p>}
      {response && (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            if (!isBusy) attempt(() => judge(response.id));
          }}
        >
          <blockquote dir="auto" tabindex={0} aria-live="polite">
            {showControls(response.text)}
          </blockquote>
          <fieldset>
            <legend>Tick every point that it makes, of these {entries.length}</legend>
            <div class="choices" key={response.id}>
              {entries.map(({ keyPoint: { id: own, text }, depth }) => (
                <label key={own} class="check">
                  <input
                    type="checkbox"
                    checked={ticked.includes(own)}
                    onChange={() =>
                      setTicked(ticked.includes(own) ? ticked.filter((other) => other !== own) : [...ticked, own])
                    }
                  />
                  {depth > 0 && "└ "}
                  {text}
                </label>
              ))}
            </div>
          </fieldset>
          <button type="submit" class="primary" onClick={(event) => isRepeatClick(event) && event.preventDefault()}>
            {ticked.length > 0 ? "Save, and next" : "None of these, and next"}
          </button>
        </form>
      )}
      <Problem text={problem} />
    </Dialog>
  );
}

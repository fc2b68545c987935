// The buttons that the app puts beside each topic, key point and response.

import type { VNode } from "preact";
import { formatCount } from "../../../core/printable.js";
import type { PagePoint, PageTopic } from "../../../report/page-data.js";
import type { Edit } from "../../../review/edits.js";
import type { Choice } from "../select.js";
import type { Tools } from "../tools.js";
import type { Attempts } from "./attempt.js";
import { AuditDialog } from "./audit-dialog.js";
import { ChoiceDialog, WordingDialog } from "./edit-dialogs.js";
import { isRepeatClick } from "./steady.js";

interface Context extends Pick<Attempts, "attempt"> {
  id: string;
  topics: readonly PageTopic[];
  save(edit: Edit): Promise<unknown>;
  show(dialog: VNode | null): void;
}

const choiceOf = ({ id, text, count }: PagePoint): Choice<string> => [id, `${text} (${formatCount(count)})`];

export function reviewTools({ id, topics, save, attempt, show }: Context): Tools {
  const close = (): void => show(null);
  const opens = (label: string, dialog: () => VNode, disabled = false): VNode => (
    <button type="button" disabled={disabled} onClick={() => show(dialog())}>
      {label}
    </button>
  );
  const makes = (label: string, edit: Edit): VNode => (
    <button type="button" onClick={(event) => isRepeatClick(event) || attempt(() => save(edit))}>
      {label}
    </button>
  );

  return {
    topic(topic) {
      const own = topics[topic]!;
      const isSided = own.sideSizes.pro + own.sideSizes.con > 0;
      return (
        <div class="actions">
          {opens("Add a key point", () => (
            <WordingDialog
              title="Add a key point"
              text=""
              asksSide={isSided}
              close={close}
              submit={(text, stance) => save({ type: "add", topic, text, stance })}
            />
          ))}
          {opens(
            "Audit the counts",
            () => (
              <AuditDialog {...{ id, save, close }} index={topic} topic={own} />
            ),
            own.denominator === 0,
          )}
        </div>
      );
    },

    point(topic, { id: keyPointId, text, stance, parent }) {
      const { keyPoints } = topics[topic]!;
      const others = keyPoints.filter((other) => other.id !== keyPointId && other.stance === stance);
      const parents = others.filter((other) => other.parent === null && other.id !== parent).map(choiceOf);
      const places: Choice<string | null>[] = parent === null ? parents : [[null, "The top level"], ...parents];
      const target = { topic, keyPointId };
      return (
        <div class="actions">
          {opens("Reword", () => (
            <WordingDialog
              title="Reword"
              text={text}
              close={close}
              submit={(words) => save({ type: "rename", ...target, text: words })}
            />
          ))}
          {opens(
            "Merge into…",
            () => (
              <ChoiceDialog
                title={`Merge “${text}”`}
                label="Into"
                verb="Merge"
                choices={others.map(choiceOf)}
                close={close}
                submit={(into) => save({ type: "merge", ...target, into })}
              />
            ),
            others.length === 0,
          )}
          {opens(
            "Move under…",
            () => (
              <ChoiceDialog
                title={`Move “${text}”`}
                label="Under"
                verb="Move"
                choices={places}
                close={close}
                submit={(above) => save({ type: "nest", ...target, parent: above })}
              />
            ),
            places.length === 0,
          )}
          {makes("Delete", { type: "delete", ...target })}
        </div>
      );
    },

    response(topic, { id: responseId, stance }, point, match) {
      if (point) {
        const pair = { topic, keyPointId: point.id, responseId };
        return (
          <div class="actions">
            {!match?.accepted && makes("Accept", { type: "accept", ...pair })}
            {match && makes("Reject", { type: "reject", ...pair })}
          </div>
        );
      }
      const { keyPoints, unmatched } = topics[topic]!;
      const open = keyPoints.filter((own) => own.stance === null || stance === null || own.stance === stance);
      const dialog = (): VNode => {
        const nearest = unmatched.find((own) => own.responseId === responseId)?.nearest?.keyPointId;
        const choices = open.toSorted((a, b) => Number(b.id === nearest) - Number(a.id === nearest)).map(choiceOf);
        return (
          <ChoiceDialog
            title="Count this response"
            label="Under"
            verb="Count"
            choices={choices}
            close={close}
            submit={(keyPointId) => save({ type: "accept", topic, keyPointId, responseId })}
          />
        );
      };
      return opens("Count under…", dialog, open.length === 0);
    },
  };
}

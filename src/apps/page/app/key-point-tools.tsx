// The buttons that edit key points and their matches.

import type { ComponentChildren, VNode } from "preact";
import { sameSide } from "../../../assign/codes.js";
import { formatCount } from "../../../core/printable.js";
import type { KeyPoint, Match, Response, Theme } from "../../../core/result.js";
import type { Choice } from "../select.js";
import { Makes, Opens } from "./buttons.js";
import { ChoiceDialog, TextDialog, WordingDialog } from "./edit-dialogs.js";
import { useSession } from "./session.js";

const choiceOf = ({ id, text, label, count }: KeyPoint): Choice<string> => [
  id,
  `${label ?? text} (${formatCount(count)})`,
];

export function AddKeyPoint({ topic, theme }: { topic: number; theme?: Theme }): VNode {
  const { result, save } = useSession();
  const dialog = (close: () => void): VNode => (
    <WordingDialog
      title="Add a key point"
      text=""
      asksSide={!theme?.stance && result.topics[topic]!.responses.some(({ stance }) => stance !== null)}
      close={close}
      submit={(text, stance) => save({ type: "add", topic, text, stance: theme?.stance ?? stance, themeId: theme?.id })}
    />
  );
  return <Opens dialog={dialog}>Add a key point</Opens>;
}

export function KeyPointTools({
  topic,
  point,
  children,
}: {
  topic: number;
  point: KeyPoint;
  children: ComponentChildren;
}): VNode {
  const { result, save } = useSession();
  const { id: keyPointId, text, label, stance, parent } = point;
  const [shown, target] = [label ?? text, { topic, keyPointId }];
  const others = result.topics[topic]!.keyPoints.filter((other) => other.id !== keyPointId && other.stance === stance);
  const parents = others.filter((other) => other.parent === null && other.id !== parent).map(choiceOf);
  const places: Choice<string | null>[] = parent === null ? parents : [[null, "The top level"], ...parents];

  const rename = (close: () => void): VNode => (
    <TextDialog
      title="Rename"
      label={`The words to show. No count changes: responses are still matched against “${text}”.`}
      text={shown}
      isOptional
      close={close}
      submit={(words) => save({ type: "label", ...target, label: words || null })}
    />
  );
  const reword = (close: () => void): VNode => (
    <WordingDialog
      title="Change what is matched"
      text={text}
      close={close}
      submit={(words) => save({ type: "rename", ...target, text: words })}
    />
  );
  const merge = (close: () => void): VNode => (
    <ChoiceDialog
      title={`Merge “${shown}”`}
      label="Into"
      verb="Merge"
      choices={others.map(choiceOf)}
      close={close}
      submit={(into) => save({ type: "merge", ...target, into })}
    />
  );
  const move = (close: () => void): VNode => (
    <ChoiceDialog
      title={`Move “${shown}”`}
      label="Under"
      verb="Move"
      choices={places}
      close={close}
      submit={(above) => save({ type: "nest", ...target, parent: above })}
    />
  );
  return (
    <div class="actions">
      <Opens dialog={rename}>Rename</Opens>
      <Opens dialog={reword}>Change what is matched</Opens>
      <Opens dialog={merge} disabled={others.length === 0}>
        Merge into…
      </Opens>
      <Opens dialog={move} disabled={places.length === 0}>
        Move under…
      </Opens>
      {children}
      <Makes change={{ type: "delete", ...target }}>Delete</Makes>
    </div>
  );
}

interface MatchProps {
  pair: { topic: number; keyPointId: string; responseId: string };
  /** Absent for a response that was rejected. */
  match?: Match;
}

export const MatchTools = ({ pair, match }: MatchProps): VNode => (
  <div class="actions">
    {!match?.accepted && <Makes change={{ type: "accept", ...pair }}>Accept</Makes>}
    {match && <Makes change={{ type: "reject", ...pair }}>Reject</Makes>}
  </div>
);

export function CountUnder({ topic, response }: { topic: number; response: Response }): VNode | null {
  const { result, save } = useSession();
  const { keyPoints, unmatched } = result.topics[topic]!;
  const open = keyPoints.filter((point) => sameSide(point, response));
  const dialog = (close: () => void): VNode => {
    const nearest = unmatched.find(({ responseId }) => responseId === response.id)?.nearest?.keyPointId;
    return (
      <ChoiceDialog
        title="Count this response"
        label="Under"
        verb="Count"
        choices={open.toSorted((a, b) => Number(b.id === nearest) - Number(a.id === nearest)).map(choiceOf)}
        close={close}
        submit={(keyPointId) => save({ type: "accept", topic, keyPointId, responseId: response.id })}
      />
    );
  };
  return open.length > 0 ? <Opens dialog={dialog}>Count under…</Opens> : null;
}

// The two kinds of button in a review: one makes a change at once, and one asks first.
import type { ComponentChildren, VNode } from "preact";
import { type Session, useSession } from "./session.js";
import { isRepeatClick } from "./steady.js";

interface Props {
  class?: "primary" | "link";
  disabled?: boolean;
  children: ComponentChildren;
}

export function Makes({ change, ...button }: Props & { change: Parameters<Session["save"]>[0] }): VNode {
  const { attempt, save } = useSession();
  return <button type="button" {...button} onClick={(event) => isRepeatClick(event) || attempt(() => save(change))} />;
}

export function Opens({ dialog, ...button }: Props & { dialog(close: () => void): VNode }): VNode {
  const { show } = useSession();
  return <button type="button" {...button} onClick={() => show(dialog(() => show(null)))} />;
}

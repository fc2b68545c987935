// Edits move things about. These keep the keyboard and the pointer from acting on the wrong one.
import { useEffect, useRef } from "preact/hooks";

/** An edit can remove the button that made it. The keyboard then carries on from the nearest one that is left. */
export function useKeptFocus(): void {
  const nearby = useRef<Element[]>([]);
  useEffect(() => {
    const remember = ({ target }: FocusEvent): void => {
      if (!(target instanceof Element) || target.closest("dialog")) return;
      nearby.current = [];
      for (let at: Element | null = target; at; at = at.parentElement) {
        const around = at.matches("li") ? [at, at.nextElementSibling, at.previousElementSibling] : [at];
        nearby.current.push(...around.filter((element) => element !== null));
      }
    };
    document.addEventListener("focusin", remember);
    return () => document.removeEventListener("focusin", remember);
  }, []);
  useEffect(() => {
    if (document.activeElement !== document.body || nearby.current[0]?.isConnected !== false) return;
    const buttons = nearby.current.map((element) => element.isConnected && element.querySelector("button"));
    buttons.find((button) => button instanceof HTMLElement)?.focus({ preventScroll: true });
  });
}

/** The second click of a double-click would land on whatever slid under the pointer. */
export const isRepeatClick = (event: MouseEvent): boolean => event.detail > 1;

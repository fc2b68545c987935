import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

export interface DialogProps {
  title: string;
  close(): void;
}

/** The browser's own modal, which holds the focus, closes on Escape, and then gives the focus back. */
export function Dialog({ title, close, children }: DialogProps & { children: ComponentChildren }): VNode {
  const [element, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const [dialog, opener] = [element.current!, document.activeElement as HTMLElement | null];
    dialog.showModal();
    dialog.querySelector<HTMLElement>("input, select, textarea")?.focus();
    return () => {
      dialog.close();
      opener?.focus();
    };
  }, []);
  return (
    <dialog ref={element} aria-labelledby={id} onCancel={close}>
      <div class="masthead">
        <h2 id={id}>{title}</h2>
        <button type="button" onClick={close}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}

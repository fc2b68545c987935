import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { inPageTerms } from "./page-terms.js";

export interface Attempts {
  /** Runs the work, and says whether it succeeded. */
  attempt(work: () => Promise<unknown>): Promise<boolean>;
  isBusy: boolean;
  /** Why the last one failed. */
  problem: string | null;
}

export function useAttempts(): Attempts {
  const [running, setRunning] = useState(0);
  const [problem, setProblem] = useState<string | null>(null);
  async function attempt(work: () => Promise<unknown>): Promise<boolean> {
    setRunning((count) => count + 1);
    setProblem(null);
    try {
      await work();
      return true;
    } catch (error) {
      setProblem((error as Error).message);
      return false;
    } finally {
      setRunning((count) => count - 1);
    }
  }
  return { attempt, isBusy: running > 0, problem };
}

/** Scrolls into view when it appears or changes. */
export function Problem({ text }: { text: string | null | undefined }): VNode | null {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => element.current?.scrollIntoView({ block: "nearest" }), [text]);
  return text ? (
    <p ref={element} role="alert" class="warning">
      {inPageTerms(text)}
    </p>
  ) : null;
}

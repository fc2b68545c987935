import type { KeyPoint, Theme } from "../core/result.js";

/** The words that stand for a theme or a key point. No format shows any others for it. */
export const shownText = (code: Theme | KeyPoint): string => ("text" in code ? (code.label ?? code.text) : code.label);

/** For a list that has no heading for each side. */
export const shownWithSide = (code: Theme | KeyPoint): string =>
  code.stance ? `(${code.stance}) ${shownText(code)}` : shownText(code);

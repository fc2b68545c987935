import type { VNode } from "preact";
import { useState } from "preact/hooks";

/** The page follows the system's theme until this is pressed. */
export function ThemeButton(): VNode {
  const [isDark, setDark] = useState(() => matchMedia("(prefers-color-scheme: dark)").matches);
  const toggle = (): void => {
    document.documentElement.dataset.theme = isDark ? "light" : "dark";
    setDark(!isDark);
  };
  return (
    <button type="button" onClick={toggle}>
      {isDark ? "Light theme" : "Dark theme"}
    </button>
  );
}

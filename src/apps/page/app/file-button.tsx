import type { VNode } from "preact";

/** The choice is cleared at once, so that the same file can be chosen again after it is corrected. */
export const FileButton = ({ id, label, onFile }: { id?: string; label: string; onFile(file: File): void }): VNode => (
  <input
    id={id}
    type="file"
    aria-label={label}
    onChange={({ currentTarget }) => {
      if (currentTarget.files?.[0]) onFile(currentTarget.files[0]);
      currentTarget.value = "";
    }}
  />
);

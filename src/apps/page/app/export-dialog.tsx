import type { VNode } from "preact";
import { STALE_WARNING } from "../../../review/review.js";
import { DOWNLOADS } from "../../server/downloads.js";
import { send } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { Dialog } from "./dialog.js";

interface Props {
  id: string;
  /** The uploaded file's. */
  name: string;
  isStale: boolean;
  close(): void;
}

export function ExportDialog({ id, name, isStale, close }: Props): VNode {
  const { attempt, isBusy, problem } = useAttempts();
  // Fetched, not linked to, since a link can't carry the token.
  const download = async (file: string): Promise<void> => {
    const href = URL.createObjectURL(await (await send("GET", `/${id}/exports/${file}`)).blob());
    Object.assign(document.createElement("a"), { href, download: `${name.replace(/\.[^.]*$/, "")}-${file}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <Dialog title="Export" close={close}>
      {isStale && <p class="warning">{STALE_WARNING}</p>}
      <ul class="downloads">
        {Object.entries(DOWNLOADS).map(([file, { label, about }]) => (
          <li key={file}>
            <button type="button" class="link" onClick={() => attempt(() => download(file))}>
              {label}
            </button>
            <span class="aside">{about}</span>
          </li>
        ))}
      </ul>
      <p role="status" class="aside">
        {isBusy && "Preparing the file…"}
      </p>
      <Problem text={problem} />
    </Dialog>
  );
}

import type { VNode } from "preact";
import { isStale } from "../../../review/review.js";
import { DOWNLOADS } from "../../server/downloads.js";
import { send } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { Dialog } from "./dialog.js";
import { useSession } from "./session.js";

export function ExportDialog({ close }: { close(): void }): VNode {
  const {
    state: { id, name, earlier },
    result,
  } = useSession();
  const has = { waves: earlier !== undefined, themes: result.topics.some(({ themes }) => themes) };
  const files = Object.entries(DOWNLOADS).filter(([, about]) => !("needs" in about) || has[about.needs]);
  const { attempt, isBusy, problem } = useAttempts();
  // Fetched, not linked to, since a link can't carry the token.
  const download = async (file: string): Promise<void> => {
    const href = URL.createObjectURL(await (await send("GET", `/${id}/exports/${file}`)).blob());
    Object.assign(document.createElement("a"), { href, download: `${name.replace(/\.[^.]*$/, "")}-${file}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return (
    <Dialog title="Export" close={close}>
      {isStale(result) && <p class="warning">Some edits are not counted yet, and the files will say so.</p>}
      <ul class="downloads">
        {files.map(([file, { label, about }]) => (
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

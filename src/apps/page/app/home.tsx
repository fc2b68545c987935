import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../../report/summary.js";
import type { Listing, State } from "../../server/schemas.js";
import { ask, send } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { ConfirmDialog } from "./edit-dialogs.js";
import { FileButton } from "./file-button.js";
import { inPageTerms } from "./page-terms.js";
import { WhereItGoes } from "./where-it-goes.js";

const POLL_MILLISECONDS = 2000;

function describeState({ analysed, running, problem, edits }: Listing[number]): string {
  if (running) return running.step === "analysis" ? "Being analysed" : "Being counted";
  if (problem) return `Stopped. ${inPageTerms(problem)}`;
  if (!analysed) return "Not analysed yet";
  return edits === 0 ? "Ready to review" : `In review, ${counted(edits, "edit")}`;
}

/** What tells two analyses of one file apart. */
const describeSettings = ({
  settings: { k, themes, strictness, model },
  codebook,
  earlier,
}: Listing[number]): string[] =>
  [
    earlier && `after ${earlier.name}`,
    codebook && `with ${codebook.name}`,
    themes !== undefined && counted(themes, "theme"),
    k && counted(k, "key point"),
    strictness,
    model && `${model} model`,
  ].filter((part) => typeof part === "string");

export function Home(): VNode {
  const [projects, setProjects] = useState<Listing>([]);
  const [doomed, setDoomed] = useState<Listing[number]>();
  const [isOver, setOver] = useState(false);
  const { attempt, isBusy, problem } = useAttempts();
  const listing = useAttempts();
  const refresh = async (): Promise<void> => setProjects(await ask("GET", ""));
  useEffect(() => void listing.attempt(refresh), []);
  useEffect(() => {
    if (!projects.some(({ running }) => running)) return;
    const timer = setTimeout(() => listing.attempt(refresh), POLL_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [projects]);

  const upload = (file: File | undefined): void => {
    if (!file) return;
    attempt(async () => {
      const { id } = await ask<State>("POST", `?name=${encodeURIComponent(file.name)}`, file);
      location.hash = `/${id}`;
    });
  };

  return (
    <>
      <h2>Find the themes and key points in a file of responses</h2>
      <label
        for="upload"
        class={isOver ? "drop over" : "drop"}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          upload(event.dataTransfer?.files[0]);
        }}
      >
        <strong>{isBusy ? "Reading…" : "Drop a file here, or choose one"}</strong>
        <FileButton id="upload" label="Drop a file here, or choose one" onFile={upload} />
        <span class="aside">
          A workbook, CSV, TSV, JSON or plain text. <WhereItGoes />
        </span>
      </label>
      <Problem text={problem ?? listing.problem} />
      {projects.length > 0 && <h3>Saved work</h3>}
      <ul class="projects">
        {projects.map((project) => (
          <li key={project.id}>
            <a href={`#/${project.id}`}>{project.name}</a>
            <span class="aside">
              <strong>{describeState(project)}</strong>
              {[project.created && new Date(project.created).toLocaleString(), ...describeSettings(project)].map(
                (part) => part && ` · ${part}`,
              )}
            </span>
            <button type="button" aria-label={`Delete ${project.name}`} onClick={() => setDoomed(project)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
      {doomed && (
        <ConfirmDialog
          title={`Delete ${doomed.name}?`}
          verb="Delete for good"
          close={() => setDoomed(undefined)}
          submit={() => send("DELETE", `/${doomed.id}`).then(refresh)}
        >
          The upload, its result and its {counted(doomed.edits, "edit")} are deleted. This can't be undone.
        </ConfirmDialog>
      )}
    </>
  );
}

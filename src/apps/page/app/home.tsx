import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../../report/summary.js";
import type { Listing, State } from "../../server/schemas.js";
import { ask, send } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";

export function Home(): VNode {
  const [projects, setProjects] = useState<Listing>([]);
  const [isOver, setOver] = useState(false);
  const { attempt, isBusy, problem } = useAttempts();
  const refresh = async (): Promise<void> => setProjects(await ask("GET", ""));
  useEffect(() => void attempt(refresh), []);

  const upload = (file: File | undefined): void => {
    if (!file) return;
    attempt(async () => {
      const { id } = await ask<State>("POST", `?name=${encodeURIComponent(file.name)}`, file);
      location.hash = `/${id}`;
    });
  };
  const remove = ({ id, name }: Listing[number]): void => {
    if (confirm(`Delete ${name} and all its edits? This can't be undone.`))
      attempt(() => send("DELETE", `/${id}`).then(refresh));
  };

  return (
    <>
      <h2>Find the key points in a file of responses</h2>
      <label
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
        <input
          type="file"
          onChange={({ currentTarget }) => {
            upload(currentTarget.files?.[0]);
            currentTarget.value = "";
          }}
        />
        <span class="aside">A workbook, CSV, TSV, JSON or plain text. It goes only to the machine that runs kpa.</span>
      </label>
      <Problem text={problem} />
      {projects.length > 0 && <h3>Saved work</h3>}
      <ul class="projects">
        {projects.map((project) => (
          <li key={project.id}>
            <a href={`#/${project.id}`}>{project.name}</a>
            <span class="aside">
              {project.problem ?? `${new Date(project.created).toLocaleString()} · ${counted(project.edits, "edit")}`}
            </span>
            <button type="button" aria-label={`Delete ${project.name}`} onClick={() => remove(project)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

// What a new project's themes come from: the responses themselves, a codebook, or an earlier project.
import type { VNode } from "preact";
import { counted } from "../../../report/summary.js";
import { earlierTopic, usualNames } from "../../../review/pairing.js";
import type { Settings, State } from "../../server/schemas.js";
import { type Choice, Select } from "../select.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { FileButton } from "./file-button.js";
import { inPageTerms } from "./page-terms.js";
import type { ProjectProps } from "./running.js";

export function CodebookFields({ state: { id, codebook }, update }: ProjectProps): VNode {
  const { attempt, isBusy, problem } = useAttempts();
  const send = (method: string, query = "", file?: File): void =>
    void attempt(async () => update(await ask(method, `/${id}/codebook${query}`, file)));
  return (
    <fieldset>
      <legend>Codebook</legend>
      {codebook ? (
        <p role="status">
          {codebook.name}: {counted(codebook.themes, "theme")}
          {codebook.coded > 0 && `, and ${counted(codebook.coded, "coded response")} to learn from`}.{" "}
          <button type="button" onClick={() => send("DELETE")}>
            Remove the codebook
          </button>
        </p>
      ) : (
        <p>
          <FileButton label="Codebook" onFile={(file) => send("PUT", `?name=${encodeURIComponent(file.name)}`, file)} />{" "}
          <span class="aside">
            {isBusy
              ? "Reading…"
              : "A table or list of your own themes, or a reviewed result. With none, themes are found for you."}
          </span>
        </p>
      )}
      {codebook?.notes.map((note) => (
        <p key={note} class="aside">
          {inPageTerms(note)}
        </p>
      ))}
      <Problem text={problem} />
    </fieldset>
  );
}

type Earlier = NonNullable<State["earlier"]>;
type Topics = readonly (string | null)[];

/** The first question that has no earlier one to be counted against, and has not been left out. */
export const unpaired = (topics: Topics, earlier: Earlier, { pairs = [] }: Settings): string | null | undefined =>
  topics.find((topic) => earlierTopic(topic, topics, earlier.topics, pairs) === undefined);

interface WaveProps {
  earlier: Earlier;
  topics: Topics;
  settings: Settings;
  change(some: Settings): void;
}

export function WaveFields({ earlier, topics, settings: { pairs = [], waves }, change }: WaveProps): VNode {
  const usual = usualNames(earlier.waves);
  const [before, now] = waves ?? usual;
  const name = (first: string, next: string): void =>
    change({ waves: [first.trim() || usual[0], next.trim() || usual[1]] });
  const choices: Choice<number | null | undefined>[] = [
    [undefined, "Choose…"],
    ...earlier.topics.map((topic, place) => [place, topic ?? "The responses"] as const),
    [null, "Leave this question out"],
  ];
  const pair = (topic: string | null, place: number | null | undefined): void =>
    change({
      pairs: [
        ...pairs.filter((own) => own.topic !== topic),
        ...(place === undefined ? [] : [{ topic, earlier: place }]),
      ],
    });
  return (
    <fieldset>
      <legend>Counted against {earlier.name}</legend>
      <div class="controls">
        {earlier.waves.length === 0 && (
          <WaveName label="Name of the earlier wave" name={before} onChange={(own) => name(own, now)} />
        )}
        <WaveName label="Name of this wave, such as its year" name={now} onChange={(own) => name(before, own)} />
      </div>
      {topics.map((topic) => (
        <Select
          key={topic}
          label={`The earlier question for “${topic ?? "the responses"}”`}
          value={earlierTopic(topic, topics, earlier.topics, pairs)}
          choices={choices}
          onChange={(place) => pair(topic, place)}
        />
      ))}
    </fieldset>
  );
}

const WaveName = ({ label, name, onChange }: { label: string; name: string; onChange(name: string): void }): VNode => (
  <label class="field">
    {label}
    <input maxlength={100} defaultValue={name} onChange={({ currentTarget }) => onChange(currentTarget.value)} />
  </label>
);

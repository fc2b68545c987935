// The dialogs that make and change themes.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Stance, Theme } from "../../../core/result.js";
import { isNet } from "../../../review/codebook.js";
import { Select } from "../select.js";
import { FormDialog, SideField, TextDialog, TextField } from "./edit-dialogs.js";
import { useSession } from "./session.js";
import { themeChoice } from "./theme-choices.js";
import { Ticks } from "./ticks.js";

interface TopicProps {
  topic: number;
  close(): void;
}

export interface ThemeProps extends TopicProps {
  theme: Theme;
}

const DESCRIPTION = "What belongs under it (optional)";
const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

const LinesField = ({
  label,
  text,
  onChange,
}: {
  label: string;
  text: string;
  onChange(text: string): void;
}): VNode => (
  <label class="field whole">
    {label}
    <textarea
      required
      rows={5}
      dir="auto"
      value={text}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  </label>
);

export function AddThemeDialog({ topic, close }: TopicProps): VNode {
  const { result, save } = useSession();
  const isSided = result.topics[topic]!.responses.some(({ stance }) => stance !== null);
  const [description, setDescription] = useState("");
  const [stance, setStance] = useState<Stance | null>(null);
  return (
    <TextDialog
      title="Add a theme"
      label="A subject, in a few words"
      text=""
      close={close}
      submit={(label) => save({ type: "theme-add", topic, label, description, stance })}
    >
      <TextField label={DESCRIPTION} text={description} isOptional onChange={setDescription} />
      {isSided && <SideField stance={stance} onChange={setStance} />}
    </TextDialog>
  );
}

export function RewordThemeDialog({ topic, theme, close }: ThemeProps): VNode {
  const { save } = useSession();
  const [lines, setLines] = useState((theme.wordings ?? [theme.label]).join("\n"));
  const [description, setDescription] = useState(theme.description ?? "");
  const submit = (): Promise<void> =>
    save({ type: "theme-reword", topic, themeId: theme.id, wordings: linesOf(lines), description });
  return (
    <FormDialog title={`Change what “${theme.label}” matches`} verb="Save" close={close} submit={submit}>
      <LinesField
        label="Subjects to match, one to a line. The count will change, and the label won't."
        text={lines}
        onChange={setLines}
      />
      <TextField label={DESCRIPTION} text={description} isOptional onChange={setDescription} />
    </FormDialog>
  );
}

export function SplitDialog({ topic, theme, close }: ThemeProps): VNode {
  const { result, save } = useSession();
  const points = result.topics[topic]!.keyPoints.filter((point) => point.theme === theme.id);
  const [lines, setLines] = useState((theme.wordings ?? []).length > 1 ? theme.wordings!.join("\n") : "");
  const [partOf, setPartOf] = useState<ReadonlyMap<string, number>>(new Map());
  const labels = linesOf(lines);
  const parts = labels.map((label, at) => ({
    label,
    keyPointIds: points.flatMap(({ id }) => (partOf.get(id) === at ? [id] : [])),
  }));
  return (
    <FormDialog
      title={`Split “${theme.label}”`}
      verb="Split"
      close={close}
      submit={() => save({ type: "theme-split", topic, themeId: theme.id, parts })}
    >
      <LinesField
        label="The themes to replace it, one to a line. Responses are counted against them afresh."
        text={lines}
        onChange={setLines}
      />
      {labels.length > 1 &&
        points.map(({ id, text, label }) => (
          <div key={id} class="whole">
            <Select
              label={label ?? text}
              value={partOf.get(id) ?? 0}
              choices={labels.map((own, at) => [at, own] as const)}
              onChange={(part) => setPartOf(new Map(partOf).set(id, part))}
            />
          </div>
        ))}
    </FormDialog>
  );
}

export function NetDialog({ topic, close }: TopicProps): VNode {
  const { result, save } = useSession();
  const [themeIds, setThemeIds] = useState<string[]>([]);
  const items = result.topics[topic]!.themes!.filter(({ catchAll }) => !catchAll)
    .map(themeChoice)
    .map(([id, text]) => ({ id, text }));
  return (
    <TextDialog
      title="Build a net"
      label="Its label"
      text=""
      close={close}
      submit={(label) => save({ type: "theme-net", topic, label, themeIds })}
    >
      <Ticks
        legend="The themes in it. It counts each of their responses once."
        items={items}
        ticked={themeIds}
        onChange={setThemeIds}
      />
    </TextDialog>
  );
}

export function AssignDialog({
  topic,
  query,
  responseIds,
  close,
}: TopicProps & { query: string; responseIds: string[] }): VNode {
  const { result, save } = useSession();
  const { themes = [], responses } = result.topics[topic]!;
  const open = themes.filter(({ catchAll }) => !catchAll);
  // It starts on the theme that has most of them already.
  const [themeId, setThemeId] = useState(() => {
    const found = new Set(responseIds);
    const held = open.map(({ id, matches }) =>
      isNet(themes, id) ? -1 : matches.filter(({ responseId }) => found.has(responseId)).length,
    );
    return open[held.indexOf(Math.max(...held))]!.id;
  });
  const [isRule, setRule] = useState(false);
  const submit = (): Promise<void> => {
    if (isRule) return save({ type: "theme-search", topic, themeId, search: query, keep: true });
    const side = open.find(({ id }) => id === themeId)!.stance;
    const opposed = new Set(responses.flatMap(({ id, stance }) => (side && stance && stance !== side ? [id] : [])));
    return save({ type: "theme-assign", topic, themeId, responseIds: responseIds.filter((id) => !opposed.has(id)) });
  };
  return (
    <FormDialog title={`Assign the responses with “${query}”`} verb="Assign" close={close} submit={submit}>
      <Select label="To the theme" value={themeId} choices={open.map(themeChoice)} onChange={setThemeId} />
      <label class="check whole">
        <input type="checkbox" checked={isRule} onChange={() => setRule(!isRule)} />
        Keep the search as a rule. It then applies to every group, and to next year's file, but not to responses that
        you coded.
      </label>
    </FormDialog>
  );
}

// The preview in which the user confirms how the file is read, and starts the analysis.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { isLanguageField } from "../../../core/inputs.js";
import { formatCount } from "../../../core/printable.js";
import type { InspectedColumn, Inspection } from "../../../input/inspect.js";
import { quote } from "../../../input/wording.js";
import { counted } from "../../../report/summary.js";
import type { Settings, State } from "../../server/schemas.js";
import { type Choice, Select } from "../select.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { LanguageCheck } from "./languages.js";
import { inPageTerms } from "./page-terms.js";
import type { ProjectProps } from "./running.js";
import { AnalysisFields, FileFields } from "./setup-fields.js";
import { CodebookFields, unpaired, WaveFields } from "./setup-sources.js";

const ROLES = [
  ["id", "idColumn", "Ids"],
  ["topic", "topicColumn", "Topics"],
  ["stance", "stanceColumn", "Sides"],
  ["weight", "weightColumn", "Weights"],
] as const;

export function Setup({ state, update }: ProjectProps): VNode {
  const [settings, setSettings] = useState(state.settings);
  const [found, setFound] = useState<Inspection>();
  const [preview, saving, start] = [useAttempts(), useAttempts(), useAttempts()];
  // Saves go one at a time, so that the last choice is the one that is kept.
  const saved = useRef<Promise<unknown>>(Promise.resolve());
  // A field changes when it loses the focus, so this has to run before the click that starts the analysis.
  useLayoutEffect(() => {
    if (settings === state.settings) return;
    saved.current = saved.current.then(() => saving.attempt(() => ask("PUT", `/${state.id}/settings`, settings)));
  }, [settings]);
  const { k, themes, strictness, stance, model, waves, pairs, ...reading } = settings;
  useEffect(() => {
    let isLatest = true;
    preview.attempt(async () => {
      const answer = await ask<Inspection>("POST", `/${state.id}/preview`, reading);
      if (isLatest) setFound(answer);
    });
    return () => {
      isLatest = false;
    };
  }, [JSON.stringify(reading)]);
  // The columns that were ticked at first head the list, and stay there.
  const detected = useRef<readonly string[]>(undefined);
  const change = (some: Settings): void => setSettings((last) => ({ ...last, ...some }));
  if (!found && !preview.problem) return <p role="status">Reading the file…</p>;

  const { columns = [], questions = [] } = found ?? {};
  const named = (role: InspectedColumn["role"]): string[] =>
    columns.filter((column) => column.role === role).map(({ name }) => name);
  const texts = settings.textColumns ?? named("text");
  detected.current ??= found && texts;
  const isDetected = ({ name }: InspectedColumn): number => Number(detected.current?.includes(name));
  const detectedFirst = columns.toSorted((a, b) => isDetected(b) - isDetected(a));
  const anyColumn: Choice<string | undefined>[] = [
    [undefined, "None"],
    ...columns.map(({ name }) => [name, name] as const),
  ];
  const anyGroup = columns.some(({ name }) => isLanguageField(name))
    ? anyColumn
    : [...anyColumn, ["language", "Language, as detected"] as const];
  // Once one role is set by hand, the other guesses are written down too, so that "None" means none.
  const roles: Settings =
    settings.autoColumns === false ? settings : Object.fromEntries(ROLES.map(([role, key]) => [key, named(role)[0]]));
  const [firstGroup, secondGroup] = settings.by ?? [];
  const groupBy = (...names: (string | undefined)[]): void =>
    change({ by: names.filter((name) => name !== undefined) });
  const { earlier, codebook } = state;
  const topics = [...new Set(questions.flatMap((question) => question.topics))];
  const problem =
    preview.problem ?? found?.problem ?? (texts.length === 0 ? "Tick at least one column to analyse." : null);
  const isUnpaired = earlier !== undefined && unpaired(topics, earlier, settings) !== undefined;
  // A codebook may bring the settings that it was counted with.
  const withCodebook = (next: State): void => {
    const { strictness, model, keepNonAnswers } = next.settings;
    if (next.codebook) change({ strictness, model, keepNonAnswers });
    update(next);
  };

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        start.attempt(async () => {
          await saved.current;
          update(await ask("POST", `/${state.id}/analysis`, settings));
        });
      }}
    >
      <Problem text={start.problem ?? saving.problem ?? problem ?? state.problem} />
      {found && <Preview found={found} texts={texts} />}
      {found?.warnings.map((warning) => (
        <p key={warning} class="warning">
          {inPageTerms(warning)}
        </p>
      ))}
      {!earlier && problem === null && (
        <LanguageCheck id={state.id} settings={{ ...reading, by: undefined, model }} change={change} />
      )}
      <FileFields found={found} settings={settings} replace={setSettings} />
      <fieldset>
        <legend>Columns to analyse</legend>
        <div class="choices">
          {detectedFirst.map(({ name, examples: [example] }) => {
            const question = questions.find(({ column }) => column === name);
            const skipped = question?.skipped
              .map(({ reason, rows }) => `, ${formatCount(rows)} skipped (${reason})`)
              .join("");
            const toggle = (): void =>
              change({
                textColumns: columns.map((own) => own.name).filter((own) => texts.includes(own) !== (own === name)),
              });
            return (
              <label key={name} class="check">
                <input type="checkbox" checked={texts.includes(name)} onChange={toggle} />
                <span>
                  {name}{" "}
                  <span class="aside">
                    {question && texts.includes(name)
                      ? counted(question.responses, "response") + skipped
                      : example && `such as ${quote(example, 40)}`}
                  </span>
                </span>
              </label>
            );
          })}
        </div>
      </fieldset>
      <fieldset>
        <legend>Other columns</legend>
        <div class="controls">
          <Select
            label="Compare groups by"
            value={firstGroup}
            choices={anyGroup}
            onChange={(name) => groupBy(name, secondGroup)}
          />
          {firstGroup !== undefined && (
            <Select
              label="And by"
              value={secondGroup}
              choices={anyGroup}
              onChange={(name) => groupBy(firstGroup, name)}
            />
          )}
          {ROLES.map(([, key, label]) => (
            <Select
              key={key}
              label={label}
              value={roles[key]}
              choices={anyColumn}
              onChange={(name) => change({ ...roles, autoColumns: false, [key]: name })}
            />
          ))}
        </div>
      </fieldset>
      {earlier ? (
        <WaveFields {...{ earlier, topics, settings, change }} />
      ) : (
        <>
          <CodebookFields state={state} update={withCodebook} />
          <AnalysisFields settings={settings} change={change} findsThemes={!codebook} />
        </>
      )}
      {isUnpaired && <p class="warning">A question's wording is new. Choose the earlier question that it continues.</p>}
      <button type="submit" class="primary" disabled={problem !== null || isUnpaired || start.isBusy}>
        {earlier ? "Count this wave" : "Analyse"}
      </button>
    </form>
  );
}

function Preview({ found: { columns, preview, rows }, texts }: { found: Inspection; texts: readonly string[] }): VNode {
  const classOf = (at: number): string | undefined => (texts.includes(columns[at]!.name) ? "chosen" : undefined);
  // A survey tool's own columns come first, and fill the width.
  const frame = useRef<HTMLElement>(null);
  useEffect(() => {
    const [own, first] = [frame.current!, frame.current!.querySelector<HTMLElement>("th.chosen")];
    if (first && first.offsetLeft + first.offsetWidth > own.clientWidth) own.scrollLeft = first.offsetLeft;
  }, [texts[0]]);
  return (
    <>
      <p class="summary">{counted(rows, "row")}. Check that the marked columns hold the responses.</p>
      <section ref={frame} class="scroll" tabindex={0} aria-label="The first rows">
        <table class="preview">
          <thead>
            <tr>
              <th scope="col">Row</th>
              {columns.map(({ name }, at) => (
                <th key={name} scope="col" class={classOf(at)} title={name}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {preview.slice(0, 6).map(({ row, cells }) => (
              <tr key={row}>
                <th scope="row">{row}</th>
                {cells.map((text, at) => (
                  <td key={at} class={classOf(at)}>
                    {text.slice(0, 200)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}

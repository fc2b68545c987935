// The settings that are not columns: how the file is read, and how it is analysed.
import type { VNode } from "preact";
import { INPUT_FORMATS } from "../../../input/file-options.js";
import type { Inspection } from "../../../input/inspect.js";
import type { Settings } from "../../server/schemas.js";
import { type Choice, Select } from "../select.js";

const ENCODINGS = ["utf-8", "utf-16le", "windows-1252", "windows-1250", "windows-1251", "shift_jis", "gb18030", "big5"];
const SEPARATORS = ["comma", "semicolon", "tab", "bar", "none"];

const orDetected = <Value extends string>(
  values: readonly Value[],
  inUse: string | null | undefined,
): Choice<Value | undefined>[] => [
  [undefined, inUse ? `Detected (${inUse})` : "Detected"],
  ...values.map((value) => [value, value] as const),
];

interface NumberProps {
  label: string;
  value: number | undefined;
  least: number;
  usual: string;
  onChange(value: number | undefined): void;
}

const NumberField = ({ label, value, least, usual, onChange }: NumberProps): VNode => (
  <label class="field">
    {label}
    <input
      type="number"
      min={least}
      max={9999}
      placeholder={usual}
      defaultValue={value}
      onChange={({ currentTarget: input }) => onChange(input.value === "" ? undefined : input.valueAsNumber)}
    />
  </label>
);

export function FileFields({
  found,
  settings,
  replace,
}: {
  found?: Inspection;
  settings: Settings;
  replace(settings: Settings): void;
}): VNode {
  // Another reading has other columns, so those that were chosen are forgotten.
  const { textColumns, idColumn, topicColumn, stanceColumn, weightColumn, autoColumns, by, ...kept } = settings;
  const change = (some: Settings): void => replace({ ...kept, ...some });
  const guess = (key: "encoding" | "separator" | "sheet"): string | null | undefined =>
    settings[key] ? null : found?.[key];
  const { format = "csv", sheets = [], headerRows = [] } = found ?? {};
  return (
    <details open={!found || sheets.length > 1 || found.warnings.length > 0}>
      <summary>How the file is read</summary>
      <div class="controls">
        {format === "xlsx" ? (
          <Select
            label="Sheet"
            value={settings.sheet}
            choices={orDetected(
              sheets.map(({ name }) => name),
              guess("sheet"),
            )}
            onChange={(sheet) => change({ sheet })}
          />
        ) : (
          <>
            <Select
              label="Format"
              value={settings.inputFormat}
              choices={orDetected(
                INPUT_FORMATS.filter((own) => own !== "xlsx"),
                settings.inputFormat ? null : format,
              )}
              onChange={(inputFormat) => change({ inputFormat, separator: undefined })}
            />
            <Select
              label="Encoding"
              value={settings.encoding}
              choices={orDetected(ENCODINGS, guess("encoding"))}
              onChange={(encoding) => change({ encoding })}
            />
          </>
        )}
        {format === "csv" && (
          <Select
            label="Separator"
            value={settings.separator}
            choices={orDetected(SEPARATORS, guess("separator"))}
            onChange={(separator) => change({ separator })}
          />
        )}
        {!format.startsWith("json") && (
          <>
            <NumberField
              label="Header starts on row (0 for none)"
              value={settings.headerRow}
              least={0}
              usual={`${headerRows[0] ?? 0}`}
              onChange={(headerRow) => change({ headerRow })}
            />
            <NumberField
              label="Rows in the header"
              value={settings.headerRows}
              least={1}
              usual={`${headerRows.length}`}
              onChange={(rows) => change({ headerRows: rows })}
            />
          </>
        )}
      </div>
    </details>
  );
}

export const AnalysisFields = ({
  settings,
  change,
  findsThemes,
}: {
  settings: Settings;
  change(some: Settings): void;
  findsThemes: boolean;
}): VNode => (
  <fieldset>
    <legend>Analysis</legend>
    <div class="controls">
      {settings.topicColumn === undefined && (
        <label class="field wide">
          The question or motion, if the header lacks it
          <input
            defaultValue={settings.topic}
            onChange={({ currentTarget }) => change({ topic: currentTarget.value.trim() || undefined })}
          />
        </label>
      )}
      {findsThemes && (
        <NumberField
          label="Themes (0 for none)"
          value={settings.themes}
          least={0}
          usual="Automatic"
          onChange={(themes) => change({ themes })}
        />
      )}
      <NumberField label="Key points" value={settings.k} least={1} usual="Automatic" onChange={(k) => change({ k })} />
      <Select<Settings["strictness"]>
        label="Strictness"
        value={settings.strictness}
        choices={[
          [undefined, "Normal"],
          ["loose", "Loose"],
          ["strict", "Strict"],
        ]}
        onChange={(strictness) => change({ strictness })}
      />
      <Select<Settings["model"]>
        label="Model"
        value={settings.model}
        choices={[
          [undefined, "Usual"],
          ["accurate", "Accurate (slower)"],
          ["fast", "Fast (rougher)"],
          ["multilingual", "Multilingual"],
        ]}
        onChange={(model) => change({ model })}
      />
    </div>
    <label class="check">
      <input
        type="checkbox"
        checked={settings.stance === "auto"}
        onChange={({ currentTarget }) => change({ stance: currentTarget.checked ? "auto" : undefined })}
      />
      Split a debate by side, with a model
    </label>
    <label class="check">
      <input
        type="checkbox"
        checked={settings.keepNonAnswers}
        onChange={({ currentTarget }) => change({ keepNonAnswers: currentTarget.checked })}
      />
      Count non-answers, such as “N/A”
    </label>
  </fieldset>
);

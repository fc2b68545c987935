import type { VNode } from "preact";
import { useId } from "preact/hooks";

export type Choice<Value> = readonly [value: Value, label: string];

interface Props<Value> {
  label: string;
  value: Value;
  choices: readonly Choice<Value>[];
  onChange(value: Value): void;
}

/** Options go by their place, so a value can be any text, or none. */
export function Select<Value>({ label, value, choices, onChange }: Props<Value>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={Math.max(
          0,
          choices.findIndex(([own]) => own === value),
        )}
        onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex]![0])}
      >
        {choices.map(([, text], at) => (
          <option key={at} value={at}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

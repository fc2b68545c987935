import type { VNode } from "preact";

export interface Tick {
  id: string;
  text: string;
  depth?: number;
}

interface Props {
  legend: string;
  items: readonly Tick[];
  ticked: readonly string[];
  onChange(ticked: string[]): void;
}

export const toggled = (ids: readonly string[], id: string): string[] =>
  ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];

/** A box to tick for each item. */
export const Ticks = ({ legend, items, ticked, onChange }: Props): VNode => (
  <fieldset class="whole">
    <legend>{legend}</legend>
    <div class="choices">
      {items.map(({ id, text, depth = 0 }) => (
        <label key={id} class="check">
          <input type="checkbox" checked={ticked.includes(id)} onChange={() => onChange(toggled(ticked, id))} />
          <span dir="auto">
            {depth > 0 && "└ "}
            {text}
          </span>
        </label>
      ))}
    </div>
  </fieldset>
);

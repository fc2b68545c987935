import type { VNode } from "preact";

export interface Tick {
  id: string;
  text: string;
  depth?: number;
  /** What to type for it. */
  number?: number;
  note?: string;
  title?: string | null;
}

interface Props {
  legend: string;
  items: readonly Tick[];
  ticked: readonly string[];
  onChange(ticked: string[]): void;
  /** The one that Enter would tick. */
  marked?: string;
}

export const toggled = (ids: readonly string[], id: string): string[] =>
  ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];

/** A box to tick for each item. */
export const Ticks = ({ legend, items, ticked, onChange, marked }: Props): VNode => (
  <fieldset class="whole">
    <legend>{legend}</legend>
    <div class="choices">
      {items.map(({ id, text, depth = 0, number, note, title }) => (
        <label key={id} class={id === marked ? "check marked" : "check"} title={title ?? undefined}>
          <input type="checkbox" checked={ticked.includes(id)} onChange={() => onChange(toggled(ticked, id))} />
          {number !== undefined && <kbd>{number}</kbd>}
          <span dir="auto">
            {depth > 0 && "└ "}
            {text}
            {note && <span class="aside"> {note}</span>}
          </span>
        </label>
      ))}
    </div>
  </fieldset>
);

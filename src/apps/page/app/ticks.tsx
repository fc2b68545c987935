import { Fragment, type VNode } from "preact";

export interface Tick {
  id: string;
  text: string;
  depth?: number;
  /** What to type for it. */
  number?: number;
  /** Is named above it, unless the item before is that net or is in it. */
  net?: { id: string; label: string };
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

/** A box to tick for each item, read down each column in turn. */
export const Ticks = ({ legend, items, ticked, onChange, marked }: Props): VNode => (
  <fieldset class="whole">
    <legend>{legend}</legend>
    <div class="choices ticks">
      <div>
        {items.map(({ id, text, depth = 0, number, net, note, title }, at) => (
          <Fragment key={id}>
            {net && ![items[at - 1]?.id, items[at - 1]?.net?.id].includes(net.id) && (
              <p class="aside" dir="auto">
                {net.label}
              </p>
            )}
            <label
              class={id === marked ? "check marked" : "check"}
              style={{ "--depth": Math.min(depth, 3) }}
              title={title ?? undefined}
            >
              <input type="checkbox" checked={ticked.includes(id)} onChange={() => onChange(toggled(ticked, id))} />
              {number !== undefined && <kbd>{number}</kbd>}
              <span dir="auto">
                {text}
                {note && <span class="aside"> {note}</span>}
              </span>
            </label>
          </Fragment>
        ))}
      </div>
    </div>
  </fieldset>
);

// What the coding has done so far: the estimated accuracy, whether more would help, and each theme's count.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { indexBy } from "../../../core/collections.js";
import { formatCount } from "../../../core/printable.js";
import { themesInOrder } from "../../../report/lines.js";
import { counted } from "../../../report/summary.js";
import type { Effect } from "../../../review/teaching.js";
import { Problem } from "./attempt.js";
import { useSession } from "./session.js";
import { describeProgress } from "./theme-counting.js";

/** With fewer coded responses, the estimate of accuracy is mostly noise. */
const ENOUGH_TO_ESTIMATE = 10;
/** Coding has stopped helping when the latest rows change less than this share of the other responses' themes. */
const SETTLED = 0.1;

const percent = (share: number | null | undefined): string => (share == null ? "–" : `${Math.round(100 * share)}%`);
const signed = (change: number): string =>
  change === 0 ? "" : `${change > 0 ? "+" : "−"}${formatCount(Math.abs(change))}`;

export function CodingFigures({ topic, effect }: { topic: number; effect: Effect | null }): VNode {
  const { state, result, isCounting, countingProblem } = useSession();
  const own = result.topics[topic]!;
  const { coded = [], reliability } = own;
  const [atStart] = useState(() => indexBy(own.themes ?? [], ({ id }) => id));
  // Found themes are sorted by count, and here they keep their first places.
  const order = [...atStart.keys(), ...(own.themes ?? []).map(({ id }) => id)];
  const themes = own.themes?.toSorted((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
  const isKnown = reliability !== undefined && reliability.coded >= ENOUGH_TO_ESTIMATE;
  return (
    <aside aria-label="Counts and accuracy" aria-busy={isCounting}>
      <div role="status">
        <p>
          <strong>{counted(coded.length, "response")} coded.</strong>{" "}
          {isKnown
            ? `Estimated accuracy (F1) is ${percent(reliability.f1)}.`
            : `Accuracy is estimated from ${ENOUGH_TO_ESTIMATE} on.`}
        </p>
        {isKnown && (
          <p class="aside">
            Of the matches, {percent(reliability.precision)} are right (precision). Of the themes that you would give,{" "}
            {percent(reliability.recall)} are found (recall).
          </p>
        )}
        {effect && (
          <p>
            {effect.changed < SETTLED ? "More coding now adds little." : "More coding is still helping."}{" "}
            <span class="aside">
              The last {effect.rows} changed {percent(effect.changed)} of the other responses' themes.
            </span>
          </p>
        )}
      </div>
      <p class="aside">
        {isCounting ? `Counting…${describeProgress(state)}` : "Counts, and their change as you code:"}
      </p>
      <Problem text={countingProblem} />
      <section class="scroll" tabindex={0} aria-label="The themes' counts">
        <table>
          <thead>
            <tr>
              {["Theme", "Count", "Change", "Coded", "Precision", "Recall"].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {themesInOrder({ ...own, themes }).map(({ kind, depth, code: { id, label, count, reliability: its } }) => (
              <tr key={id} class={kind}>
                <th scope="row" dir="auto" style={{ "--depth": depth }}>
                  {label}
                </th>
                <td>{formatCount(count)}</td>
                <td>{signed(count - (atStart.get(id)?.count ?? 0))}</td>
                <td>{its?.coded}</td>
                <td>{isKnown && its && percent(its.precision)}</td>
                <td>{isKnown && its && percent(its.recall)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </aside>
  );
}

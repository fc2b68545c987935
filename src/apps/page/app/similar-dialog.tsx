// "Find more like these": the responses that lack a theme and are nearest to those that have it.
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { indexBy } from "../../../core/collections.js";
import { showControls } from "../../../core/printable.js";
import { themesByResponse } from "../../../report/lines.js";
import type { Among } from "../../../review/teaching.js";
import { Select } from "../select.js";
import { ask } from "./api.js";
import { Problem, useAttempts } from "./attempt.js";
import { FormDialog } from "./edit-dialogs.js";
import { useSession } from "./session.js";
import { describeProgress, useProgress } from "./theme-counting.js";
import type { ThemeProps } from "./theme-dialogs.js";
import { Ticks } from "./ticks.js";

const SHOWN = 20;

const LEGENDS: Record<Among, string> = {
  uncoded: "Tick those that belong here. They are learned from.",
  others: "Tick those that belong here too. They keep their other themes.",
};

export function SimilarDialog({ topic, theme, close }: ThemeProps): VNode {
  const session = useSession();
  const { state, result, save } = session;
  const own = result.topics[topic]!;
  const [byId, themesOf] = useMemo(() => [indexBy(own.responses, ({ id }) => id), themesByResponse(own)] as const, []);
  const isAnyUncoded = own.uncoded!.length > 0 || own.themes!.some(({ catchAll, count }) => catchAll && count > 0);
  const [among, setAmong] = useState<Among>(isAnyUncoded ? "uncoded" : "others");
  const [found, setFound] = useState<Partial<Record<Among, string[]>>>({});
  const [ticked, setTicked] = useState<string[]>([]);
  const { attempt, isBusy, problem } = useAttempts();
  useProgress(session, isBusy);
  useEffect(() => {
    setTicked([]);
    attempt(async () => {
      const [path, request] = [`/${state.id}/themes/${topic}/similar`, { themeId: theme.id, count: SHOWN, among }];
      const { responseIds } = await ask<{ responseIds: string[] }>("POST", path, request);
      setFound((last) => ({ ...last, [among]: responseIds }));
    });
  }, [among]);

  const submit = async (): Promise<void> => {
    if (ticked.length === 0) return;
    const target = { topic, responseIds: ticked };
    if (among === "uncoded") await save({ type: "theme-code", ...target, themeIds: [theme.id] });
    else await save({ type: "theme-assign", ...target, themeId: theme.id });
  };
  const labelsOf = (id: string): string[] => (themesOf.get(id) ?? []).map((entry) => entry.theme.label);
  const items = found[among]?.map((id) => ({
    id,
    text: showControls(byId.get(id)!.text),
    note: among === "others" ? labelsOf(id).join(", ") : undefined,
  }));
  const wait = items ? "There are none, apart from any that you coded." : `Looking…${describeProgress(state)}`;
  return (
    <FormDialog title={`More like “${theme.label}”`} verb="Add those ticked" close={close} submit={submit}>
      <Select<Among>
        label="The nearest responses"
        value={among}
        choices={[
          ["uncoded", "With no theme"],
          ["others", "With other themes"],
        ]}
        onChange={setAmong}
      />
      <div class="whole one-column">
        {items?.length ? (
          <Ticks legend={LEGENDS[among]} items={items} ticked={ticked} onChange={setTicked} />
        ) : problem ? (
          <Problem text={problem} />
        ) : (
          <p role="status">{wait}</p>
        )}
      </div>
    </FormDialog>
  );
}

// The buttons that edit themes.
import type { VNode } from "preact";
import { sameSide } from "../../../assign/codes.js";
import { formatCount } from "../../../core/printable.js";
import type { KeyPoint, Response, Theme } from "../../../core/result.js";
import { isNet } from "../../../review/codebook.js";
import type { Choice } from "../select.js";
import { Makes, Opens } from "./buttons.js";
import { CodingForm } from "./coding-form.js";
import { Dialog } from "./dialog.js";
import { ChoiceDialog, TextDialog } from "./edit-dialogs.js";
import { AddKeyPoint } from "./key-point-tools.js";
import { useSession } from "./session.js";
import { SimilarDialog } from "./similar-dialog.js";
import { themeChoice } from "./theme-choices.js";
import { AssignDialog, RewordThemeDialog, SplitDialog } from "./theme-dialogs.js";

const useThemes = (topic: number): Theme[] => useSession().result.topics[topic]!.themes ?? [];

export function ThemeTools({ topic, theme }: { topic: number; theme: Theme }): VNode {
  const [{ save }, themes] = [useSession(), useThemes(topic)];
  const { id: themeId, label, parent, stance = null, catchAll, wordings, searches = [] } = theme;
  const target = { topic, themeId };
  const holdsThemes = isNet(themes, themeId);
  const isPlain = !holdsThemes && !catchAll;
  const others = themes.filter((other) => other.id !== themeId && !other.catchAll);
  const alike = others.filter((other) => (other.stance ?? null) === stance && isNet(themes, other.id) === holdsThemes);
  const nets = others.filter((other) => isNet(themes, other.id) && other.id !== parent).map(themeChoice);
  const places: Choice<string | null>[] = parent === null ? nets : [[null, "No net"], ...nets];

  const rename = (close: () => void): VNode => (
    <TextDialog
      title="Rename"
      label="The words to show. No count changes."
      text={label}
      close={close}
      submit={(words) => save({ type: "theme-label", ...target, label: words })}
    />
  );
  const merge = (close: () => void): VNode => (
    <ChoiceDialog
      title={`Merge “${label}”`}
      label="Into"
      verb="Merge"
      choices={alike.map(themeChoice)}
      close={close}
      submit={(into) => save({ type: "theme-merge", ...target, into })}
    />
  );
  const move = (close: () => void): VNode => (
    <ChoiceDialog
      title={`Move “${label}”`}
      label="To the net"
      verb="Move"
      choices={places}
      close={close}
      submit={(net) => save({ type: "theme-nest", ...target, parent: net })}
    />
  );
  return (
    <>
      <div class="actions">
        <Opens dialog={rename}>Rename</Opens>
        {isPlain && (
          <Opens dialog={(close) => <RewordThemeDialog {...{ topic, theme, close }} />}>Change what is matched</Opens>
        )}
        {!catchAll && alike.length > 0 && <Opens dialog={merge}>Merge into…</Opens>}
        {isPlain && <Opens dialog={(close) => <SplitDialog {...{ topic, theme, close }} />}>Split…</Opens>}
        {!catchAll && places.length > 0 && <Opens dialog={move}>Move to a net…</Opens>}
        {isPlain && (
          <Opens dialog={(close) => <SimilarDialog {...{ topic, theme, close }} />}>Find more like these</Opens>
        )}
        {isPlain && <AddKeyPoint topic={topic} theme={theme} />}
        <Makes change={{ type: "theme-delete", ...target }}>Delete</Makes>
      </div>
      {isPlain && wordings && <p class="aside">Matched against {wordings.map((own) => `“${own}”`).join(", ")}.</p>}
      {searches.map((search) => (
        <p key={search} class="aside">
          Rule: every response with “{search}”.{" "}
          <Makes change={{ type: "theme-search", ...target, search, keep: false }}>Drop the rule</Makes>
        </p>
      ))}
    </>
  );
}

export function MoveToTheme({ topic, point }: { topic: number; point: KeyPoint }): VNode | null {
  const [{ save }, themes] = [useSession(), useThemes(topic)];
  const open = themes
    .filter(({ id, stance = null }) => id !== point.theme && sameSide(point, { stance }))
    .map(themeChoice);
  const choices: Choice<string | null>[] = point.theme ? [...open, [null, "No theme"]] : open;
  const dialog = (close: () => void): VNode => (
    <ChoiceDialog
      title={`Move “${point.label ?? point.text}”`}
      label="To the theme"
      verb="Move"
      choices={choices}
      close={close}
      submit={(themeId) => save({ type: "place", topic, keyPointId: point.id, themeId })}
    />
  );
  return choices.length > 0 ? <Opens dialog={dialog}>Move to a theme…</Opens> : null;
}

export function CodeResponse({ topic, response }: { topic: number; response: Response }): VNode | null {
  const dialog = (close: () => void): VNode => (
    <Dialog title="Code this response" close={close}>
      <CodingForm topic={topic} response={response} onSaved={close} />
    </Dialog>
  );
  return useThemes(topic).length > 0 ? <Opens dialog={dialog}>Change its themes…</Opens> : null;
}

export function AssignFound({
  topic,
  query,
  found,
}: {
  topic: number;
  query: string;
  found: readonly Response[];
}): VNode | null {
  if (useThemes(topic).every(({ catchAll }) => catchAll) || found.length === 0) return null;
  const responseIds = found.map(({ id }) => id);
  return (
    <div class="actions">
      <Opens dialog={(close) => <AssignDialog {...{ topic, query, responseIds, close }} />}>
        Assign all {formatCount(found.length)} to a theme…
      </Opens>
    </div>
  );
}

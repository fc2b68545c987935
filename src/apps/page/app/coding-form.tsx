// One response and its themes, worked from the keyboard: type a theme's number or some of its label and press Enter to
// tick it, then press Enter alone to confirm.
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { showControls } from "../../../core/printable.js";
import type { Response } from "../../../core/result.js";
import type { Edit } from "../../../review/edits.js";
import { listOf } from "../../../review/review.js";
import { searchFor } from "../../../text/search.js";
import { Problem, useAttempts } from "./attempt.js";
import { useSession } from "./session.js";
import { isRepeatClick } from "./steady.js";
import { themesOf, themesToTick } from "./theme-choices.js";
import { Ticks, toggled } from "./ticks.js";

interface Props {
  topic: number;
  response: Response;
  onSaved(): void;
  /** More buttons. */
  children?: ComponentChildren;
}

/** Give it a new key for each response: the ticks start from the themes that the response has when it appears. */
export function CodingForm({ topic, response, onSaved, children }: Props): VNode {
  const { review, result, save } = useSession();
  const themes = useMemo(
    () => themesToTick(review, topic, response).map((own, at) => ({ ...own, number: at + 1 })),
    [review.edits],
  );
  const [ticked, setTicked] = useState(() =>
    themesOf(result.topics[topic]!, response.id).filter((id) => themes.some((own) => own.id === id)),
  );
  const [typed, setTyped] = useState("");
  const { attempt, isBusy, problem } = useAttempts();
  const [box, quote] = [useRef<HTMLInputElement>(null), useRef<HTMLQuoteElement>(null)];
  useLayoutEffect(() => {
    // On a touch screen the keyboard would cover the themes.
    (matchMedia("(pointer: coarse)").matches ? quote : box).current?.focus();
  }, []);

  const words = typed.trim();
  const search = searchFor(words);
  const byNumber = themes.filter(({ number }) => String(number) === words);
  const byLabel = themes
    .filter(({ text }) => search(text))
    .sort((a, b) => search(a.text)!.start - search(b.text)!.start);
  const shown = words === "" ? themes : byNumber.length > 0 ? byNumber : byLabel;
  const confirm = async (): Promise<void> => {
    await save({ type: "theme-code", topic, responseIds: [response.id], themeIds: ticked });
    onSaved();
  };
  const addTheme = async (): Promise<void> => {
    const edit: Edit = { type: "theme-add", topic, label: words, description: null, stance: null };
    await save(edit);
    const { themes: all } = listOf({ ...review, edits: [...review.edits, edit] }, topic).codebook;
    setTicked([...ticked, all.at(-1)!.id]);
    setTyped("");
    box.current?.focus();
  };
  const onEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.isComposing || (words === "" && !event.repeat)) return;
    // A key that is held down must not confirm responses unread.
    event.preventDefault();
    if (words === "" || !shown[0]) return;
    setTicked(toggled(ticked, shown[0].id));
    setTyped("");
  };
  const names = themes.filter(({ id }) => ticked.includes(id)).map(({ text }) => text);

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) attempt(confirm);
      }}
    >
      <blockquote ref={quote} dir="auto" tabindex={0}>
        {showControls(response.text)}
      </blockquote>
      <p class="ticked" aria-live="polite">
        {names.length > 0 ? names.map((name) => <mark key={name}>{name}</mark>) : "No theme"}
      </p>
      <label class="field">
        To tick or clear a theme, type its number or part of its label, then Enter. Enter alone confirms.
        <input
          ref={box}
          autocomplete="off"
          value={typed}
          onKeyDown={onEnter}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      {shown.length === 0 && words !== "" ? (
        <p class="no-theme">
          No theme has these words.{" "}
          <button type="button" disabled={isBusy} onClick={() => attempt(addTheme)}>
            Add “{words}” as a theme
          </button>
        </p>
      ) : (
        <Ticks
          legend="Its themes"
          items={shown}
          ticked={ticked}
          onChange={setTicked}
          marked={words === "" ? undefined : shown[0]?.id}
        />
      )}
      <div class="actions">
        <button type="submit" class="primary" onClick={(event) => isRepeatClick(event) && event.preventDefault()}>
          Confirm
        </button>
        {children}
      </div>
      <Problem text={problem} />
    </form>
  );
}

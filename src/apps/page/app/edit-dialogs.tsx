import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Stance } from "../../../core/result.js";
import { type Choice, Select } from "../select.js";
import { Problem, useAttempts } from "./attempt.js";
import { Dialog, type DialogProps } from "./dialog.js";

interface FormProps extends DialogProps {
  verb: string;
  submit(): Promise<unknown>;
  children: ComponentChildren;
}

/** Stays open, with the reason, if the edit is refused. */
export function FormDialog({ title, close, verb, submit, children }: FormProps): VNode {
  const { attempt, isBusy, problem } = useAttempts();
  return (
    <Dialog title={title} close={close}>
      <form
        class="controls"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => submit().then(close));
        }}
      >
        {children}
        <button type="submit" class="primary" disabled={isBusy}>
          {verb}
        </button>
      </form>
      <Problem text={problem} />
    </Dialog>
  );
}

export const ConfirmDialog = ({ children, ...form }: FormProps): VNode => (
  <FormDialog {...form}>
    <p class="whole">{children}</p>
  </FormDialog>
);

interface TextProps extends DialogProps {
  label: string;
  text: string;
  /** Whether it can be left empty. */
  isOptional?: boolean;
  submit(text: string): Promise<unknown>;
  children?: ComponentChildren;
}

export const TextField = ({
  label,
  text,
  isOptional,
  onChange,
}: Pick<TextProps, "label" | "text" | "isOptional"> & { onChange(text: string): void }): VNode => (
  <label class="field whole">
    {label}
    <input
      required={!isOptional}
      maxlength={500}
      dir="auto"
      value={text}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  </label>
);

export const SideField = ({
  stance,
  onChange,
}: {
  stance: Stance | null;
  onChange(stance: Stance | null): void;
}): VNode => (
  <Select<Stance | null>
    label="Side"
    value={stance}
    choices={[
      ["pro", "For"],
      ["con", "Against"],
      [null, "Either"],
    ]}
    onChange={onChange}
  />
);

export function TextDialog({ label, text, isOptional, submit, children, ...dialog }: TextProps): VNode {
  const [words, setWords] = useState(text);
  return (
    <FormDialog {...dialog} verb="Save" submit={() => submit(words.trim())}>
      <TextField label={label} text={words} isOptional={isOptional} onChange={setWords} />
      {children}
    </FormDialog>
  );
}

interface WordingProps extends DialogProps {
  text: string;
  asksSide?: boolean;
  submit(text: string, stance: Stance | null): Promise<unknown>;
}

export function WordingDialog({ text, asksSide, submit, ...dialog }: WordingProps): VNode {
  const [stance, setStance] = useState<Stance | null>(asksSide ? "pro" : null);
  return (
    <TextDialog
      {...dialog}
      label="One short claim. Responses are matched against these words, so its count will change."
      text={text}
      submit={(words) => submit(words, stance)}
    >
      {asksSide && <SideField stance={stance} onChange={setStance} />}
    </TextDialog>
  );
}

interface ChoiceProps<Value> extends DialogProps {
  label: string;
  verb: string;
  choices: readonly Choice<Value>[];
  submit(value: Value): Promise<unknown>;
}

export function ChoiceDialog<Value>({ label, choices, submit, ...dialog }: ChoiceProps<Value>): VNode {
  const [value, setValue] = useState(choices[0]![0]);
  return (
    <FormDialog {...dialog} submit={() => submit(value)}>
      <Select label={label} value={value} choices={choices} onChange={setValue} />
    </FormDialog>
  );
}

// Offers the multilingual model for responses that the chosen one can't read: before the analysis, and after it.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Settings, State } from "../../server/schemas.js";
import { ask } from "./api.js";
import { inPageTerms } from "./page-terms.js";
import { openProject } from "./rerun.js";
import { useSession } from "./session.js";

interface OfferProps {
  warning: string;
  verb: string;
  disabled?: boolean;
  accept(): void;
}

const Offer = ({ warning, verb, disabled, accept }: OfferProps): VNode => (
  <div class="warning" role="status">
    <p>{inPageTerms(warning)}</p>
    <p>
      <button type="button" class="primary" disabled={disabled} onClick={accept}>
        {verb}
      </button>{" "}
      <span class="aside">It is downloaded the first time.</span>
    </p>
  </div>
);

interface CheckProps {
  id: string;
  /** Those that decide which responses are read, and the model. */
  settings: Settings;
  change(some: Settings): void;
}

export function LanguageCheck({ id, settings, change }: CheckProps): VNode | null {
  const [warning, setWarning] = useState<string | null>(null);
  useEffect(() => {
    let isLatest = true;
    setWarning(null);
    // The preview says why a file can't be read, and the run checks the languages again.
    ask<{ warning: string | null }>("POST", `/${id}/languages`, settings).then(
      (answer) => isLatest && setWarning(answer.warning),
      () => {},
    );
    return () => {
      isLatest = false;
    };
  }, [JSON.stringify(settings)]);
  if (warning === null) return null;
  return <Offer warning={warning} verb="Use the multilingual model" accept={() => change({ model: "multilingual" })} />;
}

/** Shown when the run gave that warning. The analysis is of a copy. */
export function LanguageOffer(): VNode | null {
  const { state, result, attempt, isBusy } = useSession();
  const warning = result.warnings.find((own) => own.includes("--model multilingual"));
  if (warning === undefined) return null;
  const rerun = async (): Promise<void> => {
    const { id, settings } = await ask<State>("POST", `/${state.id}/copies`);
    openProject(await ask("POST", `/${id}/analysis`, { ...settings, model: "multilingual" }));
  };
  return (
    <Offer
      warning={warning}
      verb="Analyse again with the multilingual model"
      disabled={isBusy}
      accept={() => attempt(rerun)}
    />
  );
}

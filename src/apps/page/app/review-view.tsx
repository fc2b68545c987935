// The report with controls in it.
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { pageData } from "../../../report/page-data.js";
import { STALE_WARNING, THEMES_STALE_WARNING } from "../../../review/review.js";
import { ReportView } from "../report-view.js";
import { ToolsContext } from "../tools.js";
import { Problem } from "./attempt.js";
import { LanguageOffer } from "./languages.js";
import { inPageTerms } from "./page-terms.js";
import { RerunLinks } from "./rerun.js";
import { TOOLS } from "./review-tools.js";
import type { ProjectProps } from "./running.js";
import { SessionContext, useOpenSession } from "./session.js";
import { useKeptFocus } from "./steady.js";
import { Toolbar } from "./toolbar.js";

export function ReviewView(project: ProjectProps): VNode {
  const [dialog, setDialog] = useState<VNode | null>(null);
  const { session, problem } = useOpenSession(project, setDialog);
  useKeptFocus();
  const report = useMemo(() => {
    if (!session) return null;
    const warnings = session.result.warnings
      .filter((warning) => ![STALE_WARNING, THEMES_STALE_WARNING].includes(warning))
      .map(inPageTerms);
    return <ReportView data={pageData({ ...session.result, warnings })} />;
  }, [session?.result]);
  if (!session) return problem ? <Problem text={problem} /> : <p role="status">Opening {project.state.name}…</p>;

  return (
    <SessionContext value={session}>
      <ToolsContext value={TOOLS}>
        <Toolbar />
        <RerunLinks />
        <LanguageOffer />
        {report}
        {dialog}
      </ToolsContext>
    </SessionContext>
  );
}

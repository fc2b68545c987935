// The buttons that the app puts beside each topic, theme, key point and response.

import type { VNode } from "preact";
import { wavesOf } from "../../../review/pairing.js";
import type { Tools } from "../tools.js";
import { AuditDialog } from "./audit-dialog.js";
import { Makes, Opens } from "./buttons.js";
import { CodingDialog } from "./coding-dialog.js";
import { AddKeyPoint, CountUnder, KeyPointTools, MatchTools } from "./key-point-tools.js";
import { useSession } from "./session.js";
import { AddThemeDialog, NetDialog } from "./theme-dialogs.js";
import { AssignFound, CodeResponse, MoveToTheme, ThemeTools } from "./theme-tools.js";

function TopicTools({ topic }: { topic: number }): VNode | null {
  const { denominator, themes, keyPoints } = useSession().result.topics[topic]!;
  if (denominator === 0) return null;
  return (
    <div class="actions">
      {themes && (
        <Opens class="primary" dialog={(close) => <CodingDialog topic={topic} close={close} />}>
          Code responses
        </Opens>
      )}
      <Opens dialog={(close) => <AddThemeDialog topic={topic} close={close} />}>Add a theme</Opens>
      {themes && <Opens dialog={(close) => <NetDialog topic={topic} close={close} />}>Build a net</Opens>}
      <AddKeyPoint topic={topic} />
      {themes && (
        <Opens dialog={(close) => <AuditDialog of="themes" topic={topic} close={close} />}>Audit the themes</Opens>
      )}
      {keyPoints.length > 0 && (
        <Opens dialog={(close) => <AuditDialog of="keyPoints" topic={topic} close={close} />}>
          Audit the key points
        </Opens>
      )}
    </div>
  );
}

function WavesNote(): VNode | null {
  const waves = wavesOf(useSession().result);
  if (waves.length === 0) return null;
  return (
    <p class="only">
      These figures are of {new Intl.ListFormat("en-GB").format(waves)} together.{" "}
      <button
        type="button"
        class="link"
        onClick={({ currentTarget }) => currentTarget.closest(".topic")!.querySelector(".groups")?.scrollIntoView()}
      >
        See the waves side by side
      </button>
    </p>
  );
}

export const TOOLS: Tools = {
  topic: (topic) => (
    <>
      <WavesNote />
      <TopicTools topic={topic} />
    </>
  ),
  theme: (topic, theme) => <ThemeTools topic={topic} theme={theme} />,
  suggested: (topic, theme) => (
    <div class="actions">
      <Makes change={{ type: "theme-add", topic, ...theme, stance: null }}>Add this theme</Makes>
    </div>
  ),
  point: (topic, point) => (
    <KeyPointTools topic={topic} point={point}>
      <MoveToTheme topic={topic} point={point} />
    </KeyPointTools>
  ),
  response: (topic, response, point, match) =>
    point ? (
      <MatchTools pair={{ topic, keyPointId: point.id, responseId: response.id }} match={match} />
    ) : (
      <div class="actions">
        <CodeResponse topic={topic} response={response} />
        <CountUnder topic={topic} response={response} />
      </div>
    ),
  found: (topic, query, found) => <AssignFound topic={topic} query={query} found={found} />,
};

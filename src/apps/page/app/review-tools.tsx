// The buttons that the app puts beside each topic, key point and response.

import type { VNode } from "preact";
import type { Tools } from "../tools.js";
import { AuditDialog } from "./audit-dialog.js";
import { Opens } from "./buttons.js";
import { AddKeyPoint, CountUnder, KeyPointTools, MatchTools } from "./key-point-tools.js";
import { useSession } from "./session.js";

function TopicTools({ topic }: { topic: number }): VNode {
  const { denominator } = useSession().result.topics[topic]!;
  return (
    <div class="actions">
      <AddKeyPoint topic={topic} />
      <Opens disabled={denominator === 0} dialog={(close) => <AuditDialog topic={topic} close={close} />}>
        Audit the counts
      </Opens>
    </div>
  );
}

export const TOOLS: Tools = {
  topic: (topic) => <TopicTools topic={topic} />,
  point: (topic, point) => <KeyPointTools topic={topic} point={point} />,
  response: (topic, response, point, match) =>
    point ? (
      <MatchTools pair={{ topic, keyPointId: point.id, responseId: response.id }} match={match} />
    ) : (
      <CountUnder topic={topic} response={response} />
    ),
};

import type { VNode } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { indexBy } from "../../core/collections.js";
import { fieldName, groupName } from "../../report/groups.js";
import type { PageTopic } from "../../report/page-data.js";
import { counted } from "../../report/summary.js";
import { BarChart } from "./bar-chart.js";
import { type Filter, filterPublished, filterTopic } from "./filter.js";
import { GroupsView } from "./groups-view.js";
import { SearchResults, SkippedRows, type Source } from "./response-lists.js";
import { ToolsContext } from "./tools.js";

interface Props {
  topic: PageTopic;
  index: number;
  filter: Filter;
  query: string;
  published: boolean;
}

export function TopicView({ topic, index, filter, query, published }: Props): VNode {
  const tools = useContext(ToolsContext);
  const shown = useMemo(
    () => (filter.size === 0 ? topic : (published ? filterPublished : filterTopic)(topic, filter)),
    [topic, filter, published],
  );
  const byId = useMemo(() => indexBy(topic.responses, ({ id }) => id), [topic.responses]);
  const source: Source | null = shown && { topic: shown, index, byId, published };
  const group = [...filter].map(([field, value]) => `${fieldName(field)} is ${groupName({ value })}`).join(" and ");
  return (
    <section class="topic" aria-labelledby={`topic-${index}`}>
      <h2 id={`topic-${index}`} tabindex={-1} dir="auto">
        {topic.heading ?? "What people said"}
      </h2>
      {topic.summary.map((line) => (
        <p key={line} class="summary">
          {line}
        </p>
      ))}
      <p role="status" class="filtered">
        {filter.size > 0 &&
          (shown
            ? `Showing the ${counted(shown.denominator, "response")} where ${group}. Shares are of these, with 95% intervals.${published ? " Quotes are from all groups." : ""}`
            : `No figures are shown where ${group}.`)}
      </p>
      {source && query !== "" && <SearchResults source={source} query={query} />}
      {source && <BarChart source={source} />}
      {tools?.topic(index)}
      {topic.skipped.length > 0 && <SkippedRows rows={topic.skipped} />}
      {topic.keyPoints.length > 0 && Boolean(topic.groups?.length) && <GroupsView topic={topic} />}
    </section>
  );
}

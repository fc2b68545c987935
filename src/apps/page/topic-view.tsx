import type { VNode } from "preact";
import { useContext, useMemo } from "preact/hooks";
import { groupKey } from "../../assign/groups/groups.js";
import { indexBy } from "../../core/collections.js";
import { fieldName, groupName } from "../../report/groups.js";
import type { PageTopic } from "../../report/page-data.js";
import { counted } from "../../report/summary.js";
import { BarChart } from "./bar-chart.js";
import { type Filter, filterPublished, filterTopic } from "./filter.js";
import { Differences, ShareFigure } from "./findings.js";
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
  const { banners, weighted } = topic.table;
  const nameOf = (field: string, key: string): string =>
    groupName(
      banners.find((own) => own.field === field)?.groups.find(({ value }) => groupKey(value) === key) ?? { value: key },
    );
  const group = [...filter].map(([field, key]) => `${fieldName(field)} is ${nameOf(field, key)}`).join(" and ");
  const hasThemes = Boolean(topic.themes?.length);
  const hasLines = hasThemes || topic.keyPoints.length > 0;
  const figure = shown && hasLines && <ShareFigure topic={shown} where={group} />;
  const differences = hasLines && banners.length > 0 && filter.size === 0 && <Differences table={topic.table} />;
  return (
    <section class="topic" aria-labelledby={`topic-${index}`}>
      <h2 id={`topic-${index}`} tabindex={-1} dir="auto">
        {topic.heading ?? "What people said"}
      </h2>
      {topic.filter && <p class="only">{topic.filter}</p>}
      {topic.summary.map((line) => (
        <p key={line} class="summary">
          {line}
        </p>
      ))}
      <p role="status" class="filtered">
        {filter.size > 0 &&
          (shown
            ? `Showing the ${counted(shown.denominator, "response")} where ${group}. ${weighted ? "Weighted shares" : "Shares"} are of these, with 95% intervals.${banners.length > 0 ? " The tables of groups are of everyone." : ""}${published ? " Quotes are from all groups." : ""}`
            : `No figures are shown where ${group}.`)}
      </p>
      {tools?.topic(index)}
      {source && query !== "" && <SearchResults source={source} query={query} />}
      {hasThemes && figure}
      {hasThemes && differences}
      {source && hasThemes && (
        <h3>{topic.keyPoints.length > 0 ? "Themes and key points" : "Themes and their responses"}</h3>
      )}
      {source && <BarChart source={source} />}
      {!hasThemes && figure}
      {topic.skipped.length > 0 && <SkippedRows rows={topic.skipped} />}
      {!hasThemes && differences}
      {hasLines && <GroupsView topic={topic} published={published} />}
    </section>
  );
}

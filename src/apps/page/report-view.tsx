import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { groupKey } from "../../assign/groups/groups.js";
import { groupBy } from "../../core/collections.js";
import { fieldName, groupName } from "../../report/groups.js";
import type { PageData } from "../../report/page-data.js";
import { counted } from "../../report/summary.js";
import type { Filter } from "./filter.js";
import { type Choice, Select } from "./select.js";
import { TopicView } from "./topic-view.js";

const TYPING_PAUSE = 200;

export function ReportView({ data }: { data: PageData }): VNode {
  const { topics, published, warnings, method } = data;
  const [filter, setFilter] = useState<Filter>(new Map());
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim()), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  const fields = useMemo(
    () => [
      ...groupBy(
        topics.flatMap(({ table }) =>
          table.banners.flatMap(({ field, groups }) => groups.map(({ value }) => ({ field, value }))),
        ),
        ({ field }) => field,
      ),
    ],
    [topics],
  );
  const choose = (field: string, value: string | null): void => {
    const next = new Map(published ? [] : filter);
    if (value === null) next.delete(field);
    else next.set(field, value);
    setFilter(next);
  };

  return (
    <>
      {warnings.length > 0 && (
        <p class="aside">
          <button type="button" class="link" onClick={() => document.getElementById("method")?.focus()}>
            {counted(warnings.length, "warning")} about these figures
          </button>
        </p>
      )}
      <div class="controls">
        <label class="field wide">
          {published ? "Search the quotes" : "Search the responses"}
          <input type="search" value={typed} onInput={({ currentTarget }) => setTyped(currentTarget.value)} />
        </label>
        {fields.map(([field, groups]) => (
          <Select<string | null>
            key={field}
            label={fieldName(field)}
            value={filter.get(field) ?? null}
            choices={[
              [null, "All"],
              ...new Map(groups.map((group): Choice<string> => [groupKey(group.value), groupName(group)])),
            ]}
            onChange={(value) => choose(field, value)}
          />
        ))}
      </div>
      {topics.length > 1 && (
        <nav aria-label="Questions" class="contents">
          {topics.map(({ heading }, index) => (
            <button
              key={index}
              type="button"
              class="link"
              onClick={() => document.getElementById(`topic-${index}`)?.focus()}
            >
              {heading}
            </button>
          ))}
        </nav>
      )}
      {topics.map((topic, index) => (
        <TopicView key={index} {...{ topic, index, filter, query, published }} />
      ))}
      <section class="method">
        <h2 id="method" tabindex={-1}>
          Method
        </h2>
        {warnings.map((warning) => (
          <p key={warning} class="warning">
            {warning}
          </p>
        ))}
        {method.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </section>
    </>
  );
}

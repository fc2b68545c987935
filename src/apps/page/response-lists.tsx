// The responses behind a key point, the unmatched, the skipped and those that a search finds.

import type { ComponentChildren, VNode } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { groupBy } from "../../core/collections.js";
import { formatCount, showControls } from "../../core/printable.js";
import type { Match, Response, Sentiment, Skipped } from "../../core/result.js";
import { fieldName, groupName } from "../../report/groups.js";
import type { PagePoint, PageTheme, PageTopic } from "../../report/page-data.js";
import { shownText } from "../../report/shown-text.js";
import { counted } from "../../report/summary.js";
import { fold, locate } from "../../text/search.js";
import { Select } from "./select.js";
import { SIDE_NAMES } from "./sides.js";
import { ToolsContext } from "./tools.js";

export interface Source {
  topic: PageTopic;
  index: number;
  byId: ReadonlyMap<string, Response>;
  published: boolean;
}

const TONES = { positive: "praise", negative: "complaint", neutral: "neutral" };

const FIRST_PAGE = 10;
const LATER_PAGES = 50;
/** How much of a long response is shown on each side of its marked part. */
const CONTEXT = 300;

/** Only what is on show is drawn, which keeps the page quick with any number of responses. */
function Paged<Item>({ items, draw }: { items: readonly Item[]; draw(item: Item): VNode }): VNode {
  const [size, setSize] = useState(FIRST_PAGE);
  if (items.length === 0) return <p class="aside">No responses.</p>;
  return (
    <>
      <ul class="responses">{items.slice(0, size).map((item) => draw(item))}</ul>
      {items.length > size && (
        <>
          <button type="button" onClick={() => setSize(size + LATER_PAGES)}>
            Show more ({formatCount(items.length - size)} left)
          </button>
          <p class="aside on-paper">And {formatCount(items.length - size)} more, not printed.</p>
        </>
      )}
    </>
  );
}

interface QuoteProps {
  text: string;
  span?: { start: number; end: number };
  details: readonly string[];
  children?: ComponentChildren;
}

function Quote({ text, span: { start, end } = { start: 0, end: 0 }, details, children }: QuoteProps): VNode {
  const [isWhole, setWhole] = useState(false);
  const isCut = !isWhole && text.length > end - start + 3 * CONTEXT;
  const [from, to] = isCut ? [Math.max(0, start - CONTEXT), end + CONTEXT] : [0, text.length];
  return (
    <li>
      <div>
        <blockquote dir="auto">
          {from > 0 && "…"}
          {showControls(text.slice(from, start))}
          {end > start && <mark>{showControls(text.slice(start, end))}</mark>}
          {showControls(text.slice(end, to))}
          {to < text.length && "… "}
          {isCut && (
            <button type="button" class="link" onClick={() => setWhole(true)}>
              Show all
            </button>
          )}
        </blockquote>
        {details.length > 0 && <p class="aside">{details.join(" · ")}</p>}
      </div>
      {children}
    </li>
  );
}

const placeOf = ({ id, originalId = id, row }: Response | Skipped): string[] => [
  `Row ${row}`,
  ...(originalId === String(row) ? [] : [`id ${originalId}`]),
];

const detailsOf = (response: Response, { published }: Source): string[] =>
  published
    ? []
    : [
        ...placeOf(response),
        ...(response.stance ? [SIDE_NAMES[response.stance]] : []),
        ...Object.entries(response.fields).map(([name, value]) => `${fieldName(name)}: ${groupName({ value })}`),
      ];

export function MatchList({ source, point }: { source: Source; point: PagePoint }): VNode {
  const tools = useContext(ToolsContext);
  const { byId, index, published } = source;
  const [isReversed, setReversed] = useState(false);
  const draw = (id: string, match?: Match): VNode => {
    const response = byId.get(id)!;
    const verdict = !match
      ? "rejected in review"
      : match.accepted
        ? "accepted in review"
        : `score ${match.score.toFixed(2)}`;
    return (
      <Quote
        key={id}
        text={response.text}
        span={match}
        details={published ? [] : [...detailsOf(response, source), verdict]}
      >
        {tools?.response(index, response, point, match)}
      </Quote>
    );
  };
  return (
    <>
      {point.merged && !point.mergedInReview && <p class="aside">Also counted as “{point.merged.join("”, “")}”.</p>}
      {!published && point.matches.length > FIRST_PAGE && (
        <p class="aside">
          {isReversed ? "Weakest" : "Best"} matches first.{" "}
          <button type="button" class="link" onClick={() => setReversed(!isReversed)}>
            Reverse the order
          </button>
        </p>
      )}
      <Paged
        items={isReversed ? point.matches.toReversed() : point.matches}
        draw={(match) => draw(match.responseId, match)}
      />
      {point.rejected?.length ? (
        <details>
          <summary>{formatCount(point.rejected.length)} rejected, and not counted</summary>
          <Paged items={point.rejected} draw={draw} />
        </details>
      ) : null}
    </>
  );
}

export function ThemeMatchList({ source, theme }: { source: Source; theme: PageTheme }): VNode {
  const tools = useContext(ToolsContext);
  const { byId, index, published } = source;
  const [tone, setTone] = useState<Sentiment | null>(null);
  if (published && theme.matches.length === 0) return <p class="aside">No quotes of its own are in this copy.</p>;
  return (
    <>
      {theme.description && <p dir="auto">{shownText({ ...theme, label: theme.description })}</p>}
      {!published && theme.sentiment && (
        <div class="controls">
          <Select<Sentiment | null>
            label="Show"
            value={tone}
            choices={[
              [null, "All"],
              ["positive", "Praise"],
              ["negative", "Complaints"],
              ["neutral", "Neutral"],
            ]}
            onChange={setTone}
          />
        </div>
      )}
      <Paged
        key={tone}
        items={theme.matches.filter(({ sentiment }) => tone === null || sentiment === tone)}
        draw={(match) => {
          const response = byId.get(match.responseId)!;
          const verdict = match.accepted ? "coded by a person" : `score ${match.score.toFixed(2)}`;
          const details = [
            ...detailsOf(response, source),
            ...(match.sentiment ? [TONES[match.sentiment]] : []),
            verdict,
          ];
          return (
            <Quote key={response.id} text={response.text} span={match} details={published ? [] : details}>
              {tools?.response(index, response)}
            </Quote>
          );
        }}
      />
    </>
  );
}

export function ResponseList({ source, ids }: { source: Source; ids: readonly string[] }): VNode {
  const tools = useContext(ToolsContext);
  const draw = (id: string): VNode => {
    const response = source.byId.get(id)!;
    return (
      <Quote key={id} text={response.text} details={detailsOf(response, source)}>
        {tools?.response(source.index, response)}
      </Quote>
    );
  };
  return <Paged items={ids} draw={draw} />;
}

export function UnmatchedList({ source }: { source: Source }): VNode {
  const tools = useContext(ToolsContext);
  const { topic, byId, index } = source;
  const nearestFirst = useMemo(
    () => topic.unmatched.toSorted((a, b) => (b.nearest?.score ?? 0) - (a.nearest?.score ?? 0)),
    [topic],
  );
  return (
    <Paged
      items={nearestFirst}
      draw={({ responseId, nearest }) => {
        const response = byId.get(responseId)!;
        const point = topic.keyPoints.find(({ id }) => id === nearest?.keyPointId);
        const reason = point
          ? `nearest to “${shownText(point)}”, but its score of ${nearest!.score.toFixed(2)} is too low`
          : "no key point fits";
        return (
          <Quote key={responseId} text={response.text} details={[...detailsOf(response, source), reason]}>
            {tools?.response(index, response)}
          </Quote>
        );
      }}
    />
  );
}

export function SkippedRows({ rows }: { rows: readonly Skipped[] }): VNode {
  // Blanks are most of them, and have nothing to read.
  const ordered = useMemo(
    () => rows.toSorted((a, b) => Number(a.reason === "blank") - Number(b.reason === "blank")),
    [rows],
  );
  return (
    <details class="skipped">
      <summary>{counted(rows.length, "row")} skipped</summary>
      <Paged
        items={ordered}
        draw={(row) => <Quote key={row.id} text={row.text} details={[...placeOf(row), row.reason]} />}
      />
    </details>
  );
}

export function SearchResults({ source, query }: { source: Source; query: string }): VNode {
  const tools = useContext(ToolsContext);
  const { topic, index, published } = source;
  const wanted = fold(query);
  const texts = useMemo(() => topic.responses.map(({ text }) => fold(text)), [topic.responses]);
  const found = useMemo(() => topic.responses.filter((_, at) => texts[at]!.includes(wanted)), [texts, wanted]);
  const linesOf = useMemo(
    () =>
      groupBy(
        [...(topic.themes ?? []), ...topic.keyPoints].flatMap((code) =>
          code.matches.map(({ responseId }) => ({ code, responseId })),
        ),
        ({ responseId }) => responseId,
      ),
    [topic],
  );
  const draw = (response: Response): VNode => {
    const under = linesOf.get(response.id)?.map(({ code }) => `“${shownText(code)}”`);
    const details = [...detailsOf(response, source), under ? `under ${under.join(", ")}` : "unmatched"];
    return (
      <Quote key={response.id} text={response.text} span={locate(response.text, wanted)} details={details}>
        {tools?.response(index, response)}
      </Quote>
    );
  };
  return (
    <div class="panel found">
      <h3 aria-live="polite">
        {counted(found.length, published ? "quote" : "response")} with “{query}”
      </h3>
      {tools?.found(index, query, found)}
      {found.length > 0 && <Paged key={query} items={found} draw={draw} />}
    </div>
  );
}

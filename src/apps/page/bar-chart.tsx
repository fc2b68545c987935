// The bars are buttons in a list, not a drawing, so that they wrap on a phone, work by keyboard and open in place.

import type { ComponentChildren, VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { formatCount } from "../../core/printable.js";
import { isRemainder, type Row } from "../../report/crosstab.js";
import { formatRange } from "../../report/groups.js";
import { type Line, LOOSE_LABEL, type Section, sections } from "../../report/lines.js";
import type { PagePoint, PageTheme } from "../../report/page-data.js";
import { shownText } from "../../report/shown-text.js";
import { counted, describeCounts, describeTheme, formatShare, SUGGESTED_LABEL } from "../../report/summary.js";
import { MatchList, ResponseList, type Source, ThemeMatchList, UnmatchedList } from "./response-lists.js";
import { SIDE_NAMES, withSide } from "./sides.js";
import { ToolsContext } from "./tools.js";

type PageLine = Line<PageTheme, PagePoint>;

function describeTones({ sentiment, withheld = [] }: PageTheme): string[] {
  if (!sentiment) return [];
  const describe = (tone: "positive" | "negative", name: string): string[] =>
    !withheld.includes(tone)
      ? [`${name} ${formatCount(sentiment[tone])}`]
      : sentiment[tone] > 0
        ? [`${name} at least ${formatCount(sentiment[tone])}`]
        : [];
  return [...describe("positive", "praise"), ...describe("negative", "complaints")];
}

export function BarChart({ source }: { source: Source }): VNode {
  const { topic, index, published } = source;
  const { denominator, table, themes = [], suggestedThemes = [], uncoded = [] } = topic;
  const tools = useContext(ToolsContext);
  const hasSentiment = themes.some(({ sentiment }) => sentiment);
  const longest = Math.max(0, ...table.rows.map((row) => (isRemainder(row) ? 0 : (row.total?.share ?? 0)))) || 1;

  const lineBar = (line: PageLine, section: Section): VNode => {
    const { id, count, share, interval, weighted, withheld, stance } = line.code;
    const whole = table.rows.find((row) => row.id === id && row.kind === line.kind)?.total?.share ?? 0;
    const range = weighted ?? interval;
    const notes = [
      ...(line.kind === "keyPoint" ? [] : describeTones(line.code)),
      ...(range ? [`${weighted ? "weighted " : ""}interval ${formatRange(range)}%`] : []),
      ...(weighted ? [`unweighted share ${formatShare(share)}`] : []),
      ...(line.kind === "keyPoint" ? describeCounts(line.code, topic) : describeTheme(line.code)),
    ];
    return (
      <Bar
        key={`${line.kind === "keyPoint"} ${id}`}
        {...{ kind: line.kind, depth: line.depth, whole, longest, notes }}
        text={withSide({ text: shownText(line.code), stance: stance && stance !== section.stance ? stance : null })}
        isQuoted={line.kind === "keyPoint" && !line.code.label}
        figure={withheld?.includes("count") ? null : { count, share: weighted?.share ?? share }}
        review={line.kind === "keyPoint" ? line.code.review : []}
      >
        {line.kind === "keyPoint" ? tools?.point(index, line.code) : tools?.theme(index, line.code)}
        {line.kind === "keyPoint" ? (
          <MatchList source={source} point={line.code} />
        ) : (
          <ThemeMatchList source={source} theme={line.code} />
        )}
      </Bar>
    );
  };
  const remainderBar = ({ kind, text, total }: Row): VNode => (
    <Bar key={kind} {...{ kind, text, longest }} figure={total}>
      {published ? (
        <p class="aside">These responses are not in this copy.</p>
      ) : kind === "uncoded" ? (
        <ResponseList source={source} ids={uncoded} />
      ) : (
        <UnmatchedList source={source} />
      )}
    </Bar>
  );
  return (
    <div class={`chart${themes.length > 0 ? " with-themes" : ""}${hasSentiment ? " with-sentiment" : ""}`}>
      {table.weighted && <p class="aside column-names">Unweighted count, weighted share</p>}
      {sections(topic).map((section) => {
        const { heading, stance, loose, lines } = section;
        const size = stance ? topic.sideSizes[stance] : 0;
        const side = SIDE_NAMES[stance ?? "either"];
        return (
          <div key={`${stance} ${loose}`} class={`side ${stance ?? ""}`}>
            {loose && <h4>{stance ? `${side}: ${LOOSE_LABEL.toLowerCase()}` : LOOSE_LABEL}</h4>}
            {!loose && heading !== null && (
              <h3>
                {side} {size > 0 && <span class="aside">{counted(size, "response")}</span>}
              </h3>
            )}
            <ol>{lines.map((line) => lineBar(line, section))}</ol>
          </div>
        );
      })}
      {denominator > 0 && (
        <ul class="side rest">{table.rows.filter((row) => isRemainder(row) && row.total).map(remainderBar)}</ul>
      )}
      {suggestedThemes.length > 0 && (
        <div class="side rest">
          <h4>
            {SUGGESTED_LABEL}
            {table.weighted && " (unweighted)"}
          </h4>
          <ul>
            {suggestedThemes.map(({ label, description, count, responseIds }) => (
              <Bar
                key={label}
                kind="suggested"
                text={label}
                longest={longest}
                figure={{ count, share: count / (denominator || 1) }}
              >
                {tools?.suggested(index, { label, description })}
                {description && <p>{description}</p>}
                <ResponseList source={source} ids={responseIds} />
              </Bar>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

interface BarProps {
  kind: Row["kind"] | "suggested";
  text: string;
  /** A label is nobody's words, and gets no quotation marks. */
  isQuoted?: boolean;
  /** Null if it is withheld. */
  figure: { count: number; share: number } | null;
  /** The share with the sub-points'. */
  whole?: number;
  depth?: number;
  /** The share that fills the track. The unmatched can be more, and their bar then fades out. */
  longest: number;
  notes?: string[];
  review?: string[];
  children: ComponentChildren;
}

function Bar({
  kind,
  text,
  isQuoted,
  figure,
  whole = 0,
  depth = 0,
  longest,
  notes = [],
  review = [],
  children,
}: BarProps): VNode {
  const [isOpen, setOpen] = useState(false);
  const share = figure?.share ?? 0;
  const width = (value: number): { width: string } => ({ width: `${(100 * Math.max(0, value)) / longest}%` });
  return (
    <li
      class={`point ${kind}${isQuoted ? " quoted" : ""}${depth > 0 ? " nested" : ""}`}
      style={{ "--depth": Math.min(depth, 3) }}
    >
      <button type="button" class="row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span class="label">
          <bdi class="text">{text}</bdi>
          {notes.length > 0 && <span class="aside"> {notes.join(" · ")}</span>}
          {review.length > 0 && <span class="reviewed"> In review: {review.join(", ")}</span>}
        </span>
        <span class="track">
          <span class={share > longest ? "bar longer" : "bar"} style={width(share)} />
          <span class="bar below" style={width(whole - share)} />
        </span>
        <span class="count">{figure ? formatCount(figure.count) : "–"}</span>{" "}
        <span class="share">{figure ? formatShare(share) : <small>withheld</small>}</span>
      </button>
      {isOpen && <div class="panel">{children}</div>}
    </li>
  );
}

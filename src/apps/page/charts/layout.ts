// What the charts share: rows as tall as their wrapped labels, and a title for a chart that is saved.
import { type Markish, type PlotOptions, plot, text } from "@observablehq/plot";

export interface Look {
  width: number;
  /** A saved chart can't read the page's colours, and carries its own title. */
  saved: boolean;
}

export type Draw = (look: Look) => Element;

const PRINT = { paper: "#fff", ink: "#1a2029", accent: "#1f66ad", con: "#b4500f", edge: "#7f8996" };
export const colour = (name: keyof typeof PRINT, { saved }: Look): string => (saved ? PRINT[name] : `var(--${name})`);

const FONT = '"Segoe UI", Roboto, "Liberation Sans", Arial, sans-serif';
const SIZE = 13;
const LINE = 17;
const LONGEST_LABEL = 300;

const ruler = document.createElement("canvas").getContext("2d")!;

/** Measured in bold, so that it fits in either weight. Plot's own wrapping guesses the widths of Latin letters. */
export function textWidth(words: string): number {
  ruler.font = `bold ${SIZE}px ${FONT}`;
  return ruler.measureText(words).width;
}

/** Breaks at spaces, and between the characters of a run that is too long or is written without them. */
function wrap(words: string, width: number): string[] {
  const runs = words.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]\p{P}*\s*|[^\s\p{sc=Han}]+\s*/gu) ?? [];
  const lines = [""];
  for (const piece of runs.flatMap((run) => (textWidth(run.trim()) > width ? [...run] : [run]))) {
    const longer = lines.at(-1)! + piece.replace(/\s+/g, " ");
    if (lines.at(-1) !== "" && textWidth(longer.trim()) > width) lines.push(piece.replace(/\s+/g, " "));
    else lines[lines.length - 1] = longer;
  }
  return lines.map((line) => line.trim());
}

export interface ChartRow {
  label: string;
  /** Written after the plot. */
  value: string;
  /** Written above the row, on a line of its own. */
  heading?: string | null;
  bold?: boolean;
  depth?: number;
}

interface Chart {
  title: string;
  rows: readonly ChartRow[];
  /** The names of the colours, which are written above the plot. */
  legend?: readonly (readonly [name: string, fill: string])[];
  /** The largest share that is drawn. */
  reach: number;
  /** `y` is the middle of a row, in pixels. */
  marks(y: (row: number) => number): Markish[];
}

export function drawRows(look: Look, { title, rows, legend = [], reach, marks }: Chart): Element {
  const { width, saved } = look;
  const edge = saved ? 20 : 2;
  const indent = (row: ChartRow): number => 12 * Math.min(3, row.depth ?? 0);
  const widest = Math.max(0, ...rows.map((row) => indent(row) + textWidth(row.label)));
  const room = Math.min(0.42 * width, LONGEST_LABEL, widest + 1);
  const labels = rows.map((row) => wrap(row.label, room - indent(row)));
  const heading = saved ? wrap(title, width - 2 * edge) : [];
  const legendAt = edge + LINE * heading.length + (saved ? 8 : 0);
  const marginTop = legendAt + (legend.length > 0 ? LINE + 8 : 4);
  const middles: number[] = [];
  let bottom = marginTop;
  const headings: [words: string, middle: number][] = [];
  for (const [at, { length }] of labels.entries()) {
    if (rows[at]!.heading) {
      headings.push([rows[at]!.heading, bottom + LINE]);
      bottom += LINE + 12;
    }
    middles.push(bottom + (LINE * length + 10) / 2);
    bottom += LINE * length + 10;
  }
  const write = (words: string, dx: number, dy: number, more: object = {}): Markish =>
    text([words], {
      frameAnchor: "top-left",
      lineHeight: LINE / SIZE,
      dx: dx - marginLeft,
      dy: dy - marginTop,
      ...more,
    });
  const marginLeft = edge + room + 14;
  const marginRight = edge + 18 + Math.max(0, ...rows.map(({ value }) => textWidth(value)));
  const options: PlotOptions = {
    ...{ width, marginLeft, marginRight, marginTop, marginBottom: 28 + edge, height: bottom + 28 + edge },
    style: { fontSize: `${SIZE}px`, fontFamily: FONT, color: colour("ink", look), background: colour("paper", look) },
    x: {
      ...{ domain: [0, Math.max(0.01, reach)], nice: true, grid: true, label: null, tickFormat: "~%" },
      ticks: Math.max(2, Math.floor((width - marginLeft - marginRight) / 80)),
    },
    y: { type: "identity", axis: null },
    marks: [
      ...(saved ? [write(heading.join("\n"), edge, edge, { fontWeight: "bold" })] : []),
      ...legend.map(([name, fill], at) => {
        const before = legend.slice(0, at).reduce((total, [own]) => total + textWidth(`■ ${own}`) + 14, 0);
        return write(`■ ${name}`, edge + before, legendAt, { fill });
      }),
      ...headings.map(([words, middle]) => write(words, edge, middle, { lineAnchor: "middle", fontWeight: "bold" })),
      ...rows.flatMap((row, at) => {
        const style = { lineAnchor: "middle", fontWeight: row.bold ? "bold" : "normal" };
        return [
          write(labels[at]!.join("\n"), edge + indent(row), middles[at]!, style),
          write(row.value, width - edge, middles[at]!, { ...style, textAnchor: "end" }),
        ];
      }),
      ...marks((row) => middles[row]!),
    ],
  };
  return plot(options);
}

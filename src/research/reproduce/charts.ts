// Charts, as SVG. They have a white ground, so that they read on a dark page too.

import { escapeUTF8 } from "entities/escape";
import { printable } from "../../core/printable.js";
import type { Estimate } from "../../core/statistics.js";

const WIDTH = 760;
const [INK, FAINT, GREY, BLUE, ORANGE] = ["#1f2328", "#e3e6ea", "#b6bcc4", "#4269d0", "#d9730d"];
const COLOURS = [BLUE, "#efb118", "#e0442e", "#38b2a3", "#2c7d3a", "#ff8ab7", "#a463f2", "#7fb4f5", "#9c6b4e", INK];

const at = (value: number): string => value.toFixed(1);

const label = (x: number, y: number, content: string, more = ""): string =>
  `<text x="${at(x)}" y="${at(y)}" ${more}>${escapeUTF8(printable(content))}</text>`;

const line = (x1: number, y1: number, x2: number, y2: number, colour: string): string =>
  `<line x1="${at(x1)}" y1="${at(y1)}" x2="${at(x2)}" y2="${at(y2)}" stroke="${colour}"/>`;

const dot = (x: number, y: number, radius: number, colour: string): string =>
  `<circle cx="${at(x)}" cy="${at(y)}" r="${radius}" fill="${colour}"/>`;

function frame(title: string, height: number, marks: string[]): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="${INK}">`,
    `<title>${escapeUTF8(printable(title))}</title>`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    label(16, 26, title, 'font-size="15" font-weight="bold"'),
    ...marks,
    "</svg>\n",
  ].join("\n");
}

export interface Bar {
  name: string;
  ours: Estimate;
  published?: number;
}

/** Shares from 0 to 1, each with its interval and the published figure. */
export function intervalChart(title: string, bars: readonly Bar[]): string {
  const [left, top, step] = [150, 66, 26];
  const x = (share: number): number => left + share * (WIDTH - left - 36);
  const bottom = top + step * bars.length;
  const grid = [0, 0.2, 0.4, 0.6, 0.8, 1].flatMap((tick) => [
    line(x(tick), top, x(tick), bottom, FAINT),
    label(x(tick), bottom + 18, `${Math.round(100 * tick)}%`, 'text-anchor="middle"'),
  ]);
  const ring = (cx: number, cy: number): string =>
    `<circle cx="${at(cx)}" cy="${at(cy)}" r="6.5" fill="none" stroke="${ORANGE}" stroke-width="2"/>`;
  const rows = bars.flatMap(({ name, ours, published }, i) => {
    const y = top + step * (i + 0.5);
    return [
      label(left - 12, y + 4, name, 'text-anchor="end"'),
      line(x(ours.low), y, x(ours.high), y, BLUE),
      dot(x(ours.value), y, 4.5, BLUE),
      ...(published === undefined ? [] : [ring(x(published), y)]),
    ];
  });
  const legend = [dot(left, 48, 4.5, BLUE), label(left + 12, 52, "Measured, with its 95% interval")];
  if (bars.some(({ published }) => published !== undefined))
    legend.push(ring(left + 240, 48), label(left + 254, 52, "Published"));
  return frame(title, bottom + 34, [...grid, ...legend, ...rows]);
}

export interface Panel {
  name: string;
  points: readonly (readonly [number, number])[];
}

/** The same points laid out in several panels. `classes` has each one's index in `names`, or -1 for none. */
export function scatterChart(
  title: string,
  panels: readonly Panel[],
  classes: readonly number[],
  names: readonly string[],
): string {
  const [top, height] = [60, 300];
  const width = (WIDTH - 16) / panels.length - 16;
  const colour = (index: number): string => (index < 0 ? GREY : COLOURS[index % COLOURS.length]!);
  const drawn = panels.flatMap(({ name, points }, panel) => {
    const left = 16 + panel * (width + 16);
    const scale = (axis: 0 | 1, start: number, length: number): number[] => {
      const values = points.map((point) => point[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return values.map((value) => start + 12 + ((value - low) / (high - low || 1)) * (length - 24));
    };
    const [xs, ys] = [scale(0, left, width), scale(1, top, height)];
    return [
      label(left, top - 8, name),
      `<rect x="${at(left)}" y="${top}" width="${at(width)}" height="${height}" fill="none" stroke="${FAINT}"/>`,
      ...classes.map((index, i) => dot(xs[i]!, ys[i]!, 3.5, colour(index))),
    ];
  });
  const legend = [...names, "No key point"].flatMap((name, i) => {
    const y = top + height + 24 + 19 * i;
    return [dot(22, y - 4, 5, colour(i < names.length ? i : -1)), label(34, y, name)];
  });
  return frame(title, top + height + 40 + 19 * names.length, [...drawn, ...legend]);
}

export interface BarPanel {
  name: string;
  /** `text` is the value as it is shown. */
  bars: readonly { name: string; value: number; text: string; ours: boolean }[];
}

/** Rows of panels. Each panel has a scale of its own, which starts at zero. */
export function barChart(title: string, rows: readonly (readonly BarPanel[])[]): string {
  const [names, figures, step] = [112, 80, 24];
  let top = 60;
  const marks = rows.flatMap((panels) => {
    const width = (WIDTH - 32) / panels.length;
    const drawn = panels.flatMap(({ name, bars }, panel) => {
      const left = 16 + panel * width;
      const longest = Math.max(...bars.map(({ value }) => value));
      return [
        label(left, top, name, 'font-weight="bold"'),
        ...bars.flatMap(({ name, value, text, ours }, i) => {
          const [y, length] = [top + step * (i + 1), (value / (longest || 1)) * (width - names - figures)];
          return [
            label(left, y, name),
            `<rect x="${at(left + names)}" y="${at(y - 13)}" width="${at(length)}" height="17" fill="${ours ? BLUE : GREY}"/>`,
            label(left + names + length + 6, y, text),
          ];
        }),
      ];
    });
    top += step * Math.max(...panels.map(({ bars }) => bars.length)) + 40;
    return drawn;
  });
  return frame(title, top - 20, marks);
}

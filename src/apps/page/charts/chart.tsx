// Puts a chart on the page, and saves it for a slide.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Draw } from "./layout.js";

const SAVED_WIDTH = 900;
const PNG_SCALE = 2;

/** `draw` must keep its identity for as long as the chart is the same. */
export function Chart({ draw, description }: { draw: Draw; description: string }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    // Drawn with the first paint, so that a print made at once has it.
    setWidth(frame.current!.clientWidth);
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry!.contentRect.width)));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0) return;
    const chart = draw({ width, saved: false });
    chart.setAttribute("aria-hidden", "true");
    frame.current!.replaceChildren(chart);
  }, [width, draw]);
  return <div ref={frame} role="img" aria-label={description} />;
}

async function toPng(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export function SaveButtons({ draw, name }: { draw: Draw; name: string }): VNode {
  async function save(format: "svg" | "png"): Promise<void> {
    // XML has no place for control characters or half a pair of surrogates.
    const svg = new XMLSerializer()
      .serializeToString(draw({ width: SAVED_WIDTH, saved: true }))
      .replace(/[^\P{Cc}\n\t]|[\p{Surrogate}\uFFFE\uFFFF]/gu, "\uFFFD");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(format === "png" ? await toPng(svg) : new Blob([svg], { type: "image/svg+xml" }));
    link.download = `${
      name
        .match(/[\p{L}\p{M}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) ?? "chart"
    }.${format}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  return (
    <p class="save aside">
      Save the chart as{" "}
      <button type="button" class="link" onClick={() => save("svg")}>
        SVG
      </button>{" "}
      or{" "}
      <button type="button" class="link" onClick={() => save("png")}>
        PNG
      </button>
    </p>
  );
}

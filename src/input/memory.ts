// Node aborts when its heap is full, so whatever must be held whole is sized first.
import { getHeapStatistics } from "node:v8";
import { KpaError } from "../core/errors.js";

const USABLE_SHARE = 0.8;
const heapBytes = getHeapStatistics().heap_size_limit;

export function checkMemory(bytes: number, remedy: string): void {
  if (bytes <= heapBytes * USABLE_SHARE) return;
  const megabytes = Math.round(heapBytes / 2 ** 20);
  throw new KpaError(
    `The input needs more than the limit of ${megabytes} MB of memory that Node has here. ${remedy}, ` +
      `or set NODE_OPTIONS=--max-old-space-size=${2 * megabytes}.`,
  );
}

/** Roughly what a row's texts take on the heap, with the objects that hold them. */
export const heldBytes = (texts: readonly string[]): number =>
  texts.reduce((total, text) => total + 32 + 1.5 * text.length, 100);

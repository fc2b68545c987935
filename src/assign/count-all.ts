// Counts any number of responses as a stream of jobs, so that only a few jobs' vectors are held at a time.

import { compare } from "../core/collections.js";
import type { Monitor } from "../core/progress.js";
import type { Counter, CountJob, CountResult, Hit, SidedText } from "./count-job.js";

/** The hits of each response. Copies of a text are counted once, and share their hits. */
export async function countAll(
  responses: readonly SidedText[],
  list: Omit<CountJob, "texts">,
  counter: Counter,
  { signal, onProgress }: Monitor = {},
): Promise<CountResult> {
  const order = (a: SidedText, b: SidedText): number =>
    compare(a.text, b.text) || compare(a.stance ?? "", b.stance ?? "");
  const distinct: SidedText[] = [];
  const places = new Uint32Array(responses.length);
  for (const index of [...responses.keys()].sort((a, b) => order(responses[a]!, responses[b]!))) {
    const last = distinct.at(-1);
    if (!last || order(last, responses[index]!) !== 0) distinct.push(responses[index]!);
    places[index] = distinct.length - 1;
  }

  const hits: CountResult = new Array(distinct.length);
  const running = new Set<Promise<void>>();
  let done = 0;
  const report = (): void =>
    onProgress?.({ stage: "verify", label: "Counting responses", done, total: distinct.length });
  if (distinct.length > 0) report();
  try {
    for (let first = 0; first < distinct.length; first += counter.jobSize) {
      while (running.size >= Math.max(1, counter.capacity)) await Promise.race(running);
      signal?.throwIfAborted();
      const texts = distinct.slice(first, first + counter.jobSize).map(({ text, stance }) => ({ text, stance }));
      const job: Promise<void> = counter.count({ ...list, texts }, { signal }).then((result) => {
        // The copies drop the spare room that arrays get as they grow.
        for (const [index, own] of result.entries()) hits[first + index] = own.map((hit) => hit.slice() as Hit);
        running.delete(job);
        done += texts.length;
        report();
      });
      running.add(job);
    }
    await Promise.all(running);
  } finally {
    // After a failure, the other jobs may fail too, with nobody waiting for them.
    for (const job of running) job.catch(() => {});
  }
  return Array.from(places, (place) => hits[place]!);
}

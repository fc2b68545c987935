// Where the time of `analyze` goes. The models take turns here, so that each one's time is its own. In a real run they
// overlap with the work between them, which makes it a little quicker.
// Usage: tsx bench/profile.ts FILE COLUMN [PRESET]

import { memoize, sum } from "../src/core/collections.js";
import { analyze, loadModels, readResponses } from "../src/index.js";
import { MACHINE } from "./whole-process.js";

const [file, column, preset] = process.argv.slice(2);
if (file === undefined || column === undefined) throw new Error("Usage: tsx bench/profile.ts FILE COLUMN [PRESET]");

const costs = new Map<string, { seconds: number; items: number }>();
let queue: Promise<unknown> = Promise.resolve();

function inTurn<Out>(name: string, items: number, work: () => Promise<Out>): Promise<Out> {
  const done = queue.then(async () => {
    const start = performance.now();
    const out = await work();
    const cost = costs.get(name) ?? { seconds: 0, items: 0 };
    costs.set(name, { seconds: cost.seconds + (performance.now() - start) / 1000, items: cost.items + items });
    return out;
  });
  queue = done;
  return done;
}

const load = <Model>(start: () => Promise<Model>): Promise<Model> => inTurn("loading models", 1, start);
const timed =
  <Item, Rest extends unknown[], Out>(name: string, run: (items: readonly Item[], ...rest: Rest) => Promise<Out>) =>
  (items: readonly Item[], ...rest: Rest): Promise<Out> =>
    inTurn(name, items.length, () => run(items, ...rest));
const once = <Model>(make: () => Promise<Model>): (() => Promise<Model>) => {
  const remembered = memoize(make);
  return () => remembered(undefined);
};

const start = performance.now();
const { responses } = await readResponses(file, { textColumns: [column], autoColumns: false });
const models = await load(() => loadModels(preset));
const { encoder, verifier, coder, themeEncoder } = models;
await analyze(responses, {
  model: {
    ...models,
    encoder: { ...encoder, embed: timed("encoder", encoder.embed) },
    verifier: verifier && { ...verifier, verify: timed("verifier", verifier.verify) },
    coder: coder && once(() => load(coder).then((own) => ({ ...own, code: timed("coder", own.code) }))),
    themeEncoder:
      themeEncoder &&
      once(() => load(themeEncoder).then((own) => ({ ...own, embed: timed("themes' encoder", own.embed) }))),
    scorer: (name) => load(() => models.scorer(name)).then((own) => ({ ...own, score: timed(name, own.score) })),
  },
});
await models.close();

const total = (performance.now() - start) / 1000;
costs.set("the rest", { seconds: total - sum([...costs.values()].map(({ seconds }) => seconds)), items: 0 });
console.log(
  `${MACHINE}; ${total.toFixed(1)} s, ${(total / costs.get("encoder")!.seconds).toFixed(1)} times the encoder's`,
);
for (const [name, { seconds, items }] of costs)
  console.log(`  ${name}: ${seconds.toFixed(1)} s, ${((100 * seconds) / total).toFixed(0)}%, ${items} read`);

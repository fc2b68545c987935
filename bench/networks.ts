// Our encoder and verifier against sentence-transformers, on the same sentences, tokenising included.
// Usage: tsx bench/networks.ts [SURVEY_FILE]

import { availableParallelism, cpus } from "node:os";
import { loadEncoder, loadVerifier, readResponses, splitSentences } from "../src/index.js";
import { resolveModel } from "../src/models/hub.js";
import { PRESETS } from "../src/models/presets.js";
import { startPeer } from "./peer.js";
import { race, seconds } from "./race.js";

const SENTENCES = 2000;
const PAIRS = 600;
const WARM_UP = 64;

const file = process.argv[2] ?? "examples/town-survey.csv";
const { responses } = await readResponses(file);
const all = responses.flatMap(({ text }) => splitSentences(text).map(({ start, end }) => text.slice(start, end)));
const sentences = [...new Set(all)].slice(0, SENTENCES);
const short = sentences.filter((sentence) => sentence.length < 60).slice(0, 30);
const pairs = sentences.slice(0, PAIRS).map((text, i) => ({ text, keyPoint: short[i % short.length]! }));

const encoder = await loadEncoder(PRESETS.standard.encoder);
const verifier = await loadVerifier(PRESETS.standard.verifier!);
const peer = startPeer();
console.log(
  `${file}; ${availableParallelism()} cores of ${cpus()[0]?.model}; ${Object.values(encoder.runtime).join(" ")}`,
);

async function compare<Item>(
  task: string,
  id: string,
  items: Item[],
  run: (items: Item[]) => Promise<unknown>,
): Promise<void> {
  const { directory: model } = await resolveModel(id);
  await run(items.slice(0, WARM_UP));
  await peer.time({ task, model, items: items.slice(0, WARM_UP) });
  await race({
    name: `${task} ${items.length} with ${id}`,
    items: items.length,
    ours: () => seconds(() => run(items)),
    theirs: () => peer.time({ task, model, items }),
  });
}

await compare("embed", encoder.record.id, sentences, encoder.embed);
await compare("verify", verifier.record.id, pairs, verifier.verify);
peer.close();

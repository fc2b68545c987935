// A preset whose answers are kept on disk, because resamples ask for the same texts and pairs again and again.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { memoize } from "../src/collections.js";
import { loadModels, type ModelRecord, type Models } from "../src/index.js";
import { digest, openCache } from "../src/reproduce/cache.js";

export async function cachedModels(preset: string, folder: string, threads?: number): Promise<Models> {
  mkdirSync(folder, { recursive: true });
  const models = await loadModels(preset, { threads });
  const { encoder, verifier, records, runtime } = models;
  const open = ({ role, id, revision, adapter }: ModelRecord) =>
    openCache(join(folder, `${role}-${digest(JSON.stringify([id, revision, adapter?.hash, runtime]))}.txt`), 2048);
  const [vectors, verdicts] = records.map(open);
  return {
    ...models,
    encoder: { embed: (texts) => vectors!(texts, String, (fresh) => encoder.embed(fresh)) },
    verifier: verifier && {
      async verify(pairs) {
        const rows = await verdicts!(
          pairs,
          ({ text, keyPoint }) => `${text}\n${keyPoint}`,
          async (fresh) =>
            (await verifier.verify(fresh)).map(({ match, different, opposite }) => [match, different, opposite]),
        );
        return rows.map(([match, different, opposite]) => ({
          match: match!,
          different: different!,
          opposite: opposite!,
        }));
      },
    },
    scorer: memoize(async (name) => {
      const scorer = await models.scorer(name);
      const scores = open(scorer.record);
      return {
        ...scorer,
        async score(texts: readonly string[], topic?: string | null) {
          const boxed = async (fresh: string[]) => (await scorer.score(fresh, topic)).map((score) => [score]);
          return (await scores(texts, (text) => `${text}\n${topic}`, boxed)).map(([score]) => score!);
        },
      };
    }),
  };
}

// What key points must cover: the distinct sentences and clauses of a sample of the responses.

import { type Embedded, embedAll, type Part } from "../../assign/reader.js";
import type { Survey } from "../../assign/survey.js";
import { chunks, compare, groupBy, sum } from "../../core/collections.js";
import type { Response, Stance } from "../../core/result.js";
import { productTable } from "../../nn/products.js";
import { dot, normalize, type Vector } from "../../nn/vectors.js";

/** Responses are read until there are this many statements. */
const MOST_STATEMENTS = 6000;
/** All the copies of a campaign together weigh as much as this many responses. */
const CAMPAIGN_WEIGHT = 3;
/** Statements are neighbours from this cosine of their centred vectors. */
export const NEIGHBOURS = 0.35;

/** Its span is in its first response. */
export interface Statement extends Part, Omit<Embedded, "passage"> {
  /** Those that say it. One that has it as a whole sentence comes first. */
  responses: Response[];
  /** A long response weighs more than a short one, but not in proportion. */
  weight: number;
}

export interface Statements {
  /** In the order of their texts, so that nothing later depends on the order of the rows. */
  all: Statement[];
  /** Their vectors, less what the whole survey has in common. */
  centred: Vector[];
  centre(vector: Vector): Vector;
  /** For each, the sum of `weights` over its neighbours and itself. */
  crowds(weights: readonly number[]): number[];
  /** How many responses were read on each side. */
  sides: Map<Stance | null, number>;
  /** A row of cosines with all the statements for each of `texts`; 0 for a statement of the other side. */
  cosines(texts: readonly Embedded[]): Promise<Float32Array[]>;
}

/** `least` raises the limit on the number of statements. */
export async function readStatements(survey: Survey, least = 0): Promise<Statements> {
  const responses = firstResponses(survey, Math.max(MOST_STATEMENTS, least));
  const all = await embedAll(distinctParts(responses, survey), survey.reader, survey.monitor);

  const common = new Float32Array(all[0]?.vector.length ?? 0);
  // A handful of statements are mostly their own mean, so little of it is taken away.
  for (const { vector } of all) for (let i = 0; i < common.length; i++) common[i]! += vector[i]! / (all.length + 20);
  const centre = (vector: Vector): Vector => {
    // A vector loses no more of the mean than it has. Otherwise all that differ from one huge subject would seem alike.
    const share = Math.min(1, Math.max(0, dot(vector, common) / (dot(common, common) || 1)));
    const rest = new Float32Array(vector.length);
    for (let i = 0; i < rest.length; i++) rest[i] = vector[i]! - share * common[i]!;
    return normalize(rest);
  };
  const centred = all.map(({ vector }) => centre(vector));

  const cosines: Statements["cosines"] = async (texts) => {
    const table = await productTable(
      texts.map(({ vector }) => centre(vector)),
      centred,
    );
    return texts.map(({ stance }, index) => {
      const row = table.subarray(index * all.length, (index + 1) * all.length);
      if (stance === null) return row;
      for (let i = 0; i < row.length; i++) if (all[i]!.stance !== null && all[i]!.stance !== stance) row[i] = 0;
      return row;
    });
  };

  const neighbours: Uint32Array[] = [];
  for (const some of chunks(all, 1000)) {
    for (const row of await cosines(some)) {
      const near: number[] = [];
      for (let i = 0; i < row.length; i++) if (row[i]! >= NEIGHBOURS) near.push(i);
      neighbours.push(Uint32Array.from(near));
    }
  }
  const crowds: Statements["crowds"] = (weights) =>
    neighbours.map((near) => near.reduce((total, i) => total + weights[i]!, 0));
  const sides = new Map([...groupBy(responses, ({ stance }) => stance)].map(([side, own]) => [side, own.length]));
  return { all, centred, centre, crowds, sides, cosines };
}

/** The sample is in a random order, so its first responses are a sample too. */
function firstResponses({ sample, reader }: Survey, statements: number): Response[] {
  const seen = new Set<string>();
  const last = sample.findIndex(({ text }) => {
    for (const part of reader.split(text)) seen.add(part.text);
    return seen.size >= statements;
  });
  return sample.slice(0, last < 0 ? undefined : last + 1);
}

function distinctParts(responses: readonly Response[], { reader, authorOf }: Survey): Omit<Statement, "vector">[] {
  const authors = groupBy(responses, ({ id }) => authorOf(id));
  const found = responses
    .toSorted((a, b) => compare(a.text, b.text) || compare(a.id, b.id))
    .flatMap((response) => {
      const parts = reader.split(response.text);
      const share = Math.min(1, CAMPAIGN_WEIGHT / authors.get(authorOf(response.id))!.length);
      return parts.map((part) => ({ part, response, weight: share / Math.sqrt(parts.length) }));
    });
  return [...groupBy(found, ({ part, response }) => `${part.text}\n${response.stance}`)]
    .sort(([a], [b]) => compare(a, b))
    .map(([, copies]) => {
      const { part, response } = copies.sort((a, b) => Number(b.part.whole) - Number(a.part.whole))[0]!;
      return {
        ...part,
        stance: response.stance,
        responses: [...new Set(copies.map((copy) => copy.response))],
        weight: sum(copies.map(({ weight }) => weight)),
      };
    });
}

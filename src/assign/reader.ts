// What choosing key points and counting both ask of a topic's texts. It remembers its answers, so the count doesn't
// repeat the work of the choice.

import { LRUCache } from "lru-cache";
import { onceEach } from "../core/collections.js";
import type { Monitor } from "../core/progress.js";
import { rememberBatches } from "../core/recent.js";
import type { Stance } from "../core/result.js";
import type { CodingTask } from "../models/coder.js";
import type { Encoder } from "../models/encoder.js";
import type { Models } from "../models/models.js";
import { type Judgement, judgePairs, type Scoring } from "../models/score-pairs.js";
import type { Pair } from "../models/verifier.js";
import { dot, normalize, type Vector, weightedSum } from "../nn/vectors.js";
import { splitClauses } from "../text/clauses.js";
import { findPassages, lacksSubject, type Sentence, withQuestion } from "../text/context.js";
import { splitSentences } from "../text/sentences.js";
import { nameRemover, type SharedName } from "../text/shared-name.js";
import type { TextSpan } from "../text/spans.js";
import { modelText } from "../text/tidy.js";

/** Enough for the largest sample that key points are chosen on. */
const REMEMBERED = { texts: 24_000, vectors: 80_000, pairs: 200_000, tasks: 20_000 };
const QUOTED: Judgement = { score: 1, opposite: 0 };
/** How sure the verifier must be that a passage says the opposite of words that it holds. */
const DENIED = 0.7;

/** A text as the models read it. */
export interface Embedded {
  text: string;
  stance: Stance | null;
  vector: Vector;
  /** For a part of a response, the passage around it. */
  passage?: string;
}

/** A sentence or clause of a response. */
export interface Part extends TextSpan {
  /** As the models read it. */
  text: string;
  /** Whether it is a whole sentence. */
  whole: boolean;
  /** Its sentence, with the neighbours that the verifier reads too. */
  passage: string;
}

export type EmbeddedPart = Part & Embedded;

export type Compared = readonly [statement: Embedded, keyPoint: Embedded];

export interface Reader extends Encoder {
  scoring: Scoring & Pick<Models, "themeCalibration">;
  split(text: string): Part[];
  /** What the verifier reads for a text. */
  shown(text: Embedded): string;
  judge(pairs: readonly Compared[], monitor?: Monitor): Promise<Judgement[]>;
  /** Null if the models have no coder. */
  code(tasks: readonly CodingTask[], monitor?: Monitor): Promise<Float32Array[] | null>;
  /** Gives the vectors that themes are matched by. */
  forThemes: Pick<Reader, "split" | "embed">;
}

export function createReader(
  models: Scoring & Pick<Models, "encoder" | "coder" | "themeEncoder" | "themeCalibration">,
  name: SharedName | null,
  question: string | null = null,
): Reader {
  const withoutName = name ? nameRemover(name) : (text: string) => text;
  const parts = new LRUCache<string, Part[]>({ max: REMEMBERED.texts, memoMethod: splitResponse });
  const asked = question === null ? null : modelText(question);
  const shown = (own: Embedded): string =>
    models.verifier?.readsContext && own.passage !== undefined ? withQuestion(own.passage, asked) : own.text;
  const verifier = models.verifier && {
    verify: rememberBatches(
      REMEMBERED.pairs,
      ({ text, keyPoint }: Pair) => `${text}\n${keyPoint}`,
      (fresh, monitor?: Monitor) => models.verifier!.verify(fresh, monitor),
    ),
  };
  const judge: Reader["judge"] = async (compared, monitor) => {
    // A key point's own words make it, unless the words around them deny it.
    const quoted = compared.map(([own, keyPoint]) => wording(own) === wording(keyPoint));
    const settled = compared.map(
      ([own], index) => quoted[index] && (shown(own) === own.text || own.passage === own.text),
    );
    const pairs = compared
      .filter((_, index) => !settled[index])
      .map(([own, keyPoint]) => ({
        text: shown(own),
        keyPoint: keyPoint.text,
        cosine: dot(own.vector, keyPoint.vector),
      }));
    const judged = (await judgePairs(pairs, { verifier, calibration: models.calibration }, monitor)).values();
    return compared.map(([own, keyPoint], index) => {
      const judgement = settled[index] ? QUOTED : judged.next().value!;
      if (quoted[index]) return judgement.opposite < DENIED ? QUOTED : judgement;
      // With no question, nothing says that "Too expensive" is about any one thing.
      const unrelated = asked === null && lacksSubject(own.passage ?? own.text) !== lacksSubject(keyPoint.text);
      return unrelated ? { ...judgement, score: 0 } : judgement;
    });
  };
  const code = rememberBatches(
    REMEMBERED.tasks,
    (task: CodingTask) => JSON.stringify(task),
    async (fresh, monitor?: Monitor) => (await models.coder!()).code(fresh, monitor),
  );
  const split = (text: string): Part[] => parts.memo(text);
  const remembering = (load: () => Promise<Encoder>): Encoder["embed"] =>
    rememberBatches(REMEMBERED.vectors, String, async (fresh: string[], monitor?: Monitor) =>
      (await load()).embed(fresh.map(withoutName), monitor),
    );
  const embed = remembering(async () => models.encoder);
  return {
    scoring: models,
    forThemes: { split, embed: models.themeEncoder ? remembering(models.themeEncoder) : embed },
    code: async (tasks, monitor) => (models.coder ? code(tasks, monitor) : null),
    split,
    embed,
    shown,
    judge,
  };
}

export async function embedAll<Item extends { text: string }>(
  items: readonly Item[],
  encoder: Encoder,
  monitor: Monitor = {},
): Promise<(Item & { vector: Vector })[]> {
  const texts = items.map(({ text }) => text);
  const vectors = await onceEach(texts, String, (distinct) => encoder.embed(distinct, monitor));
  return items.map((item, index) => ({ ...item, vector: vectors[index]! }));
}

/** The sentences and clauses of each text, with their vectors. */
export async function embedParts(
  texts: readonly { text: string; stance: Stance | null }[],
  reader: Pick<Reader, "split" | "embed">,
  monitor: Monitor,
): Promise<EmbeddedPart[][]> {
  const split = texts.map(({ text, stance }) => reader.split(text).map((part) => ({ ...part, stance })));
  const embedded = (await embedAll(split.flat(), reader, monitor)).values();
  return split.map((own) => own.map(() => embedded.next().value!));
}

/** A vector for a whole response, in which a longer sentence counts for more. */
export function meanVector(parts: readonly EmbeddedPart[]): Vector {
  const sentences = parts.filter(({ whole }) => whole);
  const weights = sentences.map(({ text }) => Math.sqrt(text.length));
  return normalize(
    weightedSum(
      sentences.map(({ vector }) => vector),
      weights,
    ),
  );
}

const readSpan = (text: string, { start, end }: TextSpan): Sentence => ({
  start,
  end,
  text: modelText(text.slice(start, end)),
});

/** A response's sentences, as the models read them. */
export const sentencesOf = (text: string): Sentence[] => splitSentences(text).map((span) => readSpan(text, span));

function splitResponse(text: string): Part[] {
  const sentences = sentencesOf(text);
  return findPassages(text, sentences).flatMap((passage, index) => [
    { ...sentences[index]!, whole: true, passage },
    ...splitClauses(text, sentences[index]!).map((clause) => ({ ...readSpan(text, clause), whole: false, passage })),
  ]);
}

/** A text without the case, spacing and end punctuation that quoting it as a key point may change. */
export function wording({ text }: { text: string }): string {
  const joined = text.toLowerCase().replace(/\s/g, "");
  let end = joined.length;
  while (end > 0 && ".!,;:…。！，；：、-".includes(joined[end - 1]!)) end--;
  return joined.slice(0, end);
}

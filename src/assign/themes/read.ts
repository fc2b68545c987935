// What the models say of each response and each theme. The encoder finds the nearest themes, and the coder reads the
// response against those. A response's reading depends on no other response.

import { topIndices } from "../../core/collections.js";
import type { Monitor } from "../../core/progress.js";
import type { Sentiment, Stance } from "../../core/result.js";
import { CODER_OUTPUTS, type CodingTask } from "../../models/coder.js";
import type { Encoder } from "../../models/encoder.js";
import { dot, dotTable, normalize, type Vector, weightedSum } from "../../nn/vectors.js";
import type { TextSpan } from "../../text/spans.js";
import { sameSide } from "../codes.js";
import type { SidedText } from "../count-job.js";
import { type EmbeddedPart, embedParts, meanVector, type Reader } from "../reader.js";

/** The coder reads a long response in passages of about this many bytes, which tokens follow in any script. */
const PASSAGE = 450;
/** The most themes that the coder is asked about: this many, and one more for each further sentence or clause. */
const SHORTLIST = { least: 7, most: 11 };
/** It is asked about this many however far they are. */
const ALWAYS_ASKED = 3;
/** The coder reads at most this many of a label's examples, and only those below this cosine: nearer ones repeat it. */
const EXAMPLES = { most: 2, below: 0.5 };

/** A theme as the models read it. One with no wordings matches nothing itself. */
export interface ThemeText {
  wordings: readonly string[];
  description: string | null;
  examples: readonly string[];
  stance: Stance | null;
}

export interface ThemeList {
  question: string | null;
  themes: readonly ThemeText[];
}

export interface ThemeEvidence extends TextSpan {
  /** Of the response's nearest sentence or clause, which the span gives. */
  cosine: number;
  /** The coder's log odds that the theme applies; null if it was not asked. */
  logit: number | null;
  sentiment: Sentiment | null;
}

export interface Reading {
  /** Of the whole response. */
  vector: Vector;
  /** For each theme; null where it can't apply. */
  evidence: (ThemeEvidence | null)[];
}

/** One wording of a theme. */
interface Label {
  theme: number;
  stance: Stance | null;
  /** What the coder reads. */
  text: string;
  vector: Vector;
}

export async function readThemes(
  responses: readonly SidedText[],
  { question, themes }: ThemeList,
  reader: Reader,
  monitor: Monitor,
): Promise<Reading[]> {
  const [labels, texts] = await Promise.all([
    embedLabels(themes, reader.forThemes, monitor),
    embedParts(responses, reader.forThemes, monitor),
  ]);
  const readings = texts.map((parts): Reading => ({ vector: meanVector(parts), evidence: themes.map(() => null) }));
  const within = reader.scoring.themeCalibration?.askWithin ?? Number.POSITIVE_INFINITY;
  const asked: { task: CodingTask; evidence: ThemeEvidence[] }[] = [];
  const found = texts.map((parts) =>
    splitPassages(parts).flatMap((passage) => {
      const near = nearestParts(passage, labels);
      const size = Math.min(SHORTLIST.most, SHORTLIST.least + passage.length - 1);
      const listed = topIndices(
        near.map(({ evidence }) => evidence.cosine),
        size,
      )
        .map((index) => near[index]!)
        .filter(
          ({ evidence }, rank, [best]) => rank < ALWAYS_ASKED || evidence.cosine >= best!.evidence.cosine - within,
        );
      const text = passage.flatMap((part) => (part.whole ? [part.text] : [])).join(" ");
      const task = { question, text, labels: listed.map(({ label }) => label.text) };
      if (listed.length > 0) asked.push({ task, evidence: listed.map(({ evidence }) => evidence) });
      return near;
    }),
  );

  const answers = await reader.code(
    asked.map(({ task }) => task),
    monitor,
  );
  for (const [index, logits] of answers?.entries() ?? []) {
    for (const [label, evidence] of asked[index]!.evidence.entries())
      Object.assign(evidence, interpret(logits.subarray(label * CODER_OUTPUTS.length)));
  }
  for (const [text, { evidence: best }] of readings.entries()) {
    for (const { label, evidence } of found[text]!) {
      const other = best[label.theme];
      if (!other || isStronger(evidence, other)) best[label.theme] = evidence;
    }
  }
  return readings;
}

const isStronger = (a: ThemeEvidence, b: ThemeEvidence): boolean =>
  a.logit === b.logit ? a.cosine > b.cosine : (a.logit ?? -Infinity) > (b.logit ?? -Infinity);

function interpret([absent = 0, ...rest]: Float32Array): Pick<ThemeEvidence, "logit" | "sentiment"> {
  const present = rest.slice(0, CODER_OUTPUTS.length - 1);
  return {
    logit: Math.log(present.reduce((total, logit) => total + Math.exp(logit - absent), 0)),
    sentiment: CODER_OUTPUTS[topIndices(present, 1)[0]! + 1] as Sentiment,
  };
}

/** A label's vector is the mean of its wording's, its description's and its examples'. */
async function embedLabels(themes: readonly ThemeText[], encoder: Encoder, monitor: Monitor): Promise<Label[]> {
  const labels = themes.flatMap((own, theme) =>
    own.wordings.map((wording) => {
      const groups = [[wording], own.description ? [own.description] : [], own.examples];
      return { ...own, theme, wording, groups };
    }),
  );
  const all = labels.flatMap(({ groups }) => groups.flat());
  const vectors = (await encoder.embed(all, monitor)).values();
  return labels.map(({ theme, stance, wording, description, examples, groups }) => {
    const embedded = groups.map((group) => group.map(() => vectors.next().value!));
    const far = examples.filter((_, index) => dot(embedded[2]![index]!, embedded[0]![0]!) < EXAMPLES.below);
    const gloss = description ?? far.slice(0, EXAMPLES.most).join("; ");
    const vector = meanOf(embedded.filter((group) => group.length > 0).map(meanOf));
    return { theme, stance, text: gloss ? `${wording} (${gloss})` : wording, vector };
  });
}

const meanOf = (vectors: readonly Vector[]): Vector => normalize(weightedSum(vectors));

/** Runs of whole sentences, each with its clauses. */
function splitPassages(parts: readonly EmbeddedPart[]): EmbeddedPart[][] {
  const passages: EmbeddedPart[][] = [];
  let bytes = 0;
  for (const part of parts) {
    const own = part.whole ? Buffer.byteLength(part.text) + 1 : 0;
    bytes += own;
    if (passages.length === 0 || (part.whole && bytes > PASSAGE)) {
      passages.push([]);
      bytes = own;
    }
    passages.at(-1)!.push(part);
  }
  return passages;
}

function nearestParts(
  parts: readonly EmbeddedPart[],
  all: readonly Label[],
): { label: Label; evidence: ThemeEvidence }[] {
  const labels = all.filter((label) => sameSide(parts[0]!, label));
  const table = dotTable(
    labels.map(({ vector }) => vector),
    parts.map(({ vector }) => vector),
  );
  return labels.map((label, row) => {
    const { start, end, vector } =
      parts[topIndices(table.subarray(row * parts.length, (row + 1) * parts.length), 1)[0]!]!;
    return { label, evidence: { start, end, cosine: dot(vector, label.vector), logit: null, sentiment: null } };
  });
}

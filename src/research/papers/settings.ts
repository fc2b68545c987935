// The papers' methods by name, each with the parameters that it takes and their published values.

import type { ClusteringName } from "../cluster/names.js";

export interface Parameters {
  /** How arguments, or aspects, are grouped. */
  clustering: ClusteringName;
  /** The number of clusters; null to leave it to the clustering. */
  clusters: number | null;
  /** The distance at which the clustering stops; null for its own default. */
  distance: number | null;
  seed: number;
  /** Whether each side gets its own key points. */
  stances: "apart" | "together";
  /** Which of the cross-encoder's two places a candidate takes. The thesis puts it first, as the argument. */
  candidateAs: "argument" | "key-point";
  /** The most members of its cluster, drawn at random, that a candidate is compared with; null for all. */
  maxCompared: number | null;
  /** A pair matches, or is joined by an edge, above this score. */
  matchThreshold: number;
  /** A candidate's quality must be above this. */
  minQuality: number;
  minWords: number;
  maxWords: number;
  maxCharacters: number;
  /** The most candidates on a side, the best by quality. */
  maxCandidates: number;
  /** Whether a candidate may start with a pronoun. */
  pronouns: "skip" | "keep";
  /** A candidate is skipped if it is more like a chosen one than this. */
  maxSimilarity: number;
  /** The power to which SSF raises the number of matches. */
  exponent: number;
  /** The probability that PageRank jumps, and doesn't follow an edge. */
  damping: number;
  /** Whether the encoder reads each sentence after its topic, as Alshomary's matcher reads key points. */
  topicPrefix: "yes" | "no";
}

const CLUSTERED = { clustering: "ward", clusters: null, distance: null, seed: 1 } as const;
const MATCHED = { ...CLUSTERED, candidateAs: "argument", maxCompared: null, matchThreshold: 0.5 } as const;
const SHORT = { minWords: 3, maxCharacters: 70 } as const;
const FILTERED = { stances: "apart", minQuality: 0.8, minWords: 5, maxWords: 20, pronouns: "skip" } as const;
const GRAPH = { ...FILTERED, maxSimilarity: 0.8, topicPrefix: "no" } as const;

export const PUBLISHED = {
  sf1: MATCHED,
  sf2: MATCHED,
  sf3: CLUSTERED,
  sf4: { ...MATCHED, matchThreshold: 0.9 },
  sf5: { ...CLUSTERED, minQuality: 0.8 },
  sf6: MATCHED,
  sf7: MATCHED,
  sf8: { ...MATCHED, ...SHORT },
  sf9: { ...MATCHED, ...SHORT },
  sf10: { ...CLUSTERED, ...SHORT, maxSimilarity: 0.9 },
  sf11: { ...MATCHED, exponent: 5 },
  pagerank: { ...GRAPH, matchThreshold: 0.4, damping: 0.2 },
  "pagerank-code": { ...GRAPH, matchThreshold: 0.8, damping: 0.8 },
  aspects: { ...FILTERED, ...CLUSTERED, clustering: "kmeans", clusters: 15, maxSimilarity: 0.8 },
  "bar-haim": {
    ...FILTERED,
    minQuality: 0.7,
    minWords: 1,
    maxWords: 12,
    maxCandidates: 50,
    matchThreshold: 0.5,
    maxSimilarity: 0.5,
  },
  random: { seed: 1 },
} as const satisfies Record<string, Partial<Parameters>>;

export type PlainMethod = keyof typeof PUBLISHED;

const ALIASES = { smm: "sf6", ssf: "sf11" } as const;

export type PaperMethod = PlainMethod | keyof typeof ALIASES;

export const PAPER_METHODS = [...Object.keys(PUBLISHED), ...Object.keys(ALIASES)] as PaperMethod[];

/** The parameters that a method takes. */
export type Settings<Method extends PlainMethod> = Pick<
  Parameters,
  keyof (typeof PUBLISHED)[Method] & keyof Parameters
>;

export const plainName = (method: PaperMethod): PlainMethod =>
  method === "smm" || method === "ssf" ? ALIASES[method] : method;

/** The models that choose key points, each a hub id, a folder or an adapter. Counts still come from `model`. */
export interface ModelSources {
  /** Default: `model`'s encoder; for sf1 to sf11, the thesis's unless `model` is given. */
  encoder: string;
  /** Default: the verifier. */
  crossEncoder: string;
  /** Default: the shipped model of argument quality. */
  qualityModel: string;
  /** Default: the shipped aspect tagger. */
  aspectModel: string;
}

const SOURCES = ["encoder", "crossEncoder", "qualityModel", "aspectModel"] as const;

/** The models that a method calls. */
export function modelsOf(name: PaperMethod): (keyof ModelSources)[] {
  const method = plainName(name);
  const uses = {
    encoder: method !== "random" && method !== "bar-haim",
    crossEncoder: "candidateAs" in PUBLISHED[method] || method === "bar-haim",
    qualityModel: "minQuality" in PUBLISHED[method] || ["sf2", "sf3", "sf10"].includes(method),
    aspectModel: method === "aspects",
  };
  return SOURCES.filter((source) => uses[source]);
}

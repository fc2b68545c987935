import type { Vector } from "../nn/vectors.js";
import type { Encoder } from "./encoder.js";
import { probe } from "./probes.js";

/** The probability that a sentence gives no opinion, from its vector. 0 for an encoder that has no probes. */
export const nonAnswerScore = ({ probes }: Pick<Encoder, "probes">, vector: Vector): number =>
  probes?.nonAnswer ? probe(probes.nonAnswer, vector) : 0;

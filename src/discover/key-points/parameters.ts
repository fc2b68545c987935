// The numbers that scripts/fit-choosing.ts fits, in adapters/choosing.json.

import { readFileSync } from "node:fs";
import { shippedPath } from "../../models/adapter.js";

export interface Objective {
  /** A candidate's cover of a statement rises from 0 to 1 between these cosines of their centred vectors. */
  coverFrom: number;
  coverTo: number;
  /** A statement's weight is divided by its number of neighbours to this power, so that small points have a chance. */
  crowding: number;
  /** The share of its cover that a candidate gets for the response that it quotes. */
  ownResponse: number;
  /** The power of its wording's rating that a candidate's cover is multiplied by. */
  wording: number;
  /** A candidate loses its cosine with the question, to this power, of its cover. */
  restating: number;
  /** How far the verifier's scores replace the cosine in a cover, from 0 to 1. */
  verifier: number;
  /** An automatic list ends when no candidate adds this much. */
  leastGain: number;
}

export interface Parameters {
  objective: Objective;
  /** A logistic regression on `formFeatures`. */
  form: number[];
  /** A logistic regression on `sameFeatures`. */
  samePoint: number[];
}

export const shippedParameters = (): Parameters =>
  JSON.parse(readFileSync(shippedPath("choosing.json"), "utf8")) as Parameters;

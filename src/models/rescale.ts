// Encoders use different parts of the cosine's range: unrelated sentences score near 0.05 with MiniLM and near 0.75
// with E5. An encoder that has no calibration of its own uses another's, rescaled.

import { mean } from "../core/collections.js";
import { dot } from "../nn/vectors.js";
import type { Calibration } from "./calibration.js";
import type { Encoder } from "./encoder.js";

/** Model-written, and about nothing in common. */
const UNRELATED = [
  "The library should open on Sundays",
  "My parcel arrived in a torn box",
  "Nurses explained every step to me",
  "Solar panels are too expensive",
  "The app crashes when I upload a photo",
  "Children get too much homework",
  "Dogs should be kept on a lead at the beach",
  "The soup was cold",
];
/** Their mean cosine with all-MiniLM-L6-v2. */
const REFERENCE_BASELINE = 0.048;

export async function rescaleFor(encoder: Encoder, calibration: Calibration): Promise<Calibration> {
  const vectors = await encoder.embed(UNRELATED);
  const baseline = mean(vectors.flatMap((a, i) => vectors.slice(i + 1).map((b) => dot(a, b))));
  // The reference's distance from 1 is this encoder's, times `stretch`.
  const stretch = (1 - REFERENCE_BASELINE) / Math.max(1 - baseline, 0.01);
  const [intercept = 0, slope = 0, ...others] = calibration.weights;
  return {
    weights: [intercept + slope * (1 - stretch), slope * stretch, ...others],
    thresholds: calibration.thresholds,
    floor: 1 - (1 - calibration.floor) / stretch,
  };
}

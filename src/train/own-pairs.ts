// Tuning the standard verifier or encoder on a user's own labelled pairs.

import { KpaError, UsageError } from "../core/errors.js";
import { type AdapterNotes, shipped, writeAdapter } from "../models/adapter.js";
import { type Calibration, matchScore, shippedCalibration } from "../models/calibration.js";
import { loadModels } from "../models/models.js";
import { gatherEvidence } from "../models/score-pairs.js";
import { loadVerifier } from "../models/verifier.js";
import { decided, readPairs, type SurveyPair } from "../research/datasets/pairs.js";
import { binaryScores } from "../research/metrics/binary.js";
import { fitCalibration } from "./calibrate.js";
import type { Example } from "./examples.js";
import { keyPointGroups, pairExample, VERDICT_LABELS, verdictExample } from "./recipes/pair-examples.js";
import { DEFAULTS, isHeldOut } from "./recipes/recipe.js";
import { removeStates } from "./resume.js";
import { override, type TrainSettings } from "./train.js";
import { fit, type Job } from "./trainer.js";

/** With fewer pairs, none can be spared for scoring. */
const LEAST_TO_SPLIT = 50;
/** Held-out matches, and as many other pairs, that it takes to fit thresholds. */
const LEAST_TO_CALIBRATE = 30;

export interface PairTrainSettings extends TrainSettings {
  /** Default: "verifier". */
  role?: "verifier" | "encoder";
  /** A file of pairs to score on. Default: a fifth of the training file. */
  dev?: string;
  /** A verifier whose probabilities are learnt in place of labels. */
  teacher?: string;
}

const OWN = { ...DEFAULTS, epochs: 3, rate: 2e-4, batchTokens: 384, maxTokens: 128 };
const ROLES: Record<"verifier" | "encoder", Omit<Job, "data">> = {
  verifier: { ...OWN, role: "verifier", labels: VERDICT_LABELS, base: shipped("verifier"), loss: "cross-entropy" },
  encoder: { ...OWN, role: "encoder", labels: [], base: shipped("encoder-standard"), loss: "logistic" },
};

/** `file` is a table of `text`, `key_point` and `label`. Writes a folder that `loadModels` loads. */
export async function trainPairs(file: string, options: PairTrainSettings): Promise<AdapterNotes> {
  const { role = "verifier", teacher, output, onReport } = options;
  if (teacher && role !== "verifier") throw new UsageError("Only a verifier can learn from a teacher.");
  const settings = override(ROLES[role], options);
  const all = await readPairs(file, !teacher);
  const kinds = new Set(decided(all).map(({ label }) => label === "match"));
  if (teacher ? all.length === 0 : kinds.size < 2) {
    throw new KpaError(`${file} has too little to learn from. Give pairs that match and pairs that don't.`);
  }
  const { train, dev } = options.dev ? { train: all, dev: await readPairs(options.dev) } : holdOut(all);
  const toExamples = async (pairs: SurveyPair[], labelled: boolean): Promise<Example[]> =>
    role === "encoder" ? keyPointGroups(pairs) : labelled ? pairs.map(pairExample) : distil(pairs, teacher!, options);
  const examples = await toExamples(train, !teacher);
  const data = { train: () => examples, dev: await toExamples(dev, !teacher || options.dev !== undefined) };
  onReport?.(`Training the ${role} on ${train.length} pairs, with ${dev.length} held out.`);

  const adapter = await fit({ ...settings, data }, options);
  // Another base has cosines of its own, which `loadModels` allows for.
  const inherited = options.base === undefined ? shippedCalibration("standard") : undefined;
  await writeAdapter(output, { ...adapter, calibration: inherited });
  const calibration = (await calibrate(decided(dev), options)) ?? inherited;
  await writeAdapter(output, { ...adapter, calibration });
  await removeStates(output);
  return { role, labels: adapter.labels, calibration, training: adapter.training };
}

/** By key point where there are many, so that the scores hold for new key points; otherwise by text. */
function holdOut(pairs: SurveyPair[]): { train: SurveyPair[]; dev: SurveyPair[] } {
  const by = new Set(pairs.map(({ keyPoint }) => keyPoint)).size >= 50 ? "keyPoint" : "text";
  const dev = new Set(pairs.filter((pair) => isHeldOut(pair[by], 0.2)));
  if (pairs.length < LEAST_TO_SPLIT || dev.size > pairs.length / 2) return { train: pairs, dev: [] };
  return { train: pairs.filter((pair) => !dev.has(pair)), dev: [...dev] };
}

async function distil(pairs: SurveyPair[], teacher: string, options: TrainSettings): Promise<Example[]> {
  const { threads, signal, onProgress } = options;
  const verifier = await loadVerifier(teacher, { threads, signal, onProgress });
  const verdicts = await verifier.verify(pairs, options).finally(verifier.close);
  return pairs.map((pair, i) => verdictExample(pair.topic, pair, verdicts[i]!));
}

async function calibrate(dev: ReturnType<typeof decided>, options: TrainSettings): Promise<Calibration | null> {
  const { output, threads, onReport } = options;
  const matches = dev.filter(({ label }) => label === "match").length;
  if (Math.min(matches, dev.length - matches) < LEAST_TO_CALIBRATE) {
    onReport?.(
      `The thresholds stay as they were: fitting them takes ${LEAST_TO_CALIBRATE} held-out pairs of each kind.`,
    );
    return null;
  }
  const measure = async (name: string, refit: boolean): Promise<{ calibration: Calibration; f1: string }> => {
    const models = await loadModels(name, { threads });
    const evidence = await gatherEvidence(dev, models, options).finally(models.close);
    const calibration = refit ? fitCalibration(evidence) : models.calibration;
    const judged = evidence.map(({ cosine, verdict, label }) => ({
      score: matchScore(calibration.weights, cosine, verdict),
      positive: label === "match",
    }));
    return { calibration, f1: binaryScores(judged, calibration.thresholds.normal).f1.toFixed(3) };
  };
  const [before, after] = [await measure("standard", false), await measure(output, true)];
  onReport?.(
    `F1 on the held-out pairs: ${before.f1} for standard, ${after.f1} for this model with thresholds fitted on them.`,
  );
  return after.calibration;
}

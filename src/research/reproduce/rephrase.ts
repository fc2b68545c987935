// The paraphrases of a work folder: those that it has, or else new ones from the user's language model.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { KpaError } from "../../core/errors.js";
import type { Monitor } from "../../core/progress.js";
import { drawSome, seededRandom } from "../../core/random.js";
import { replaceFile } from "../../core/replace-file.js";
import { openLlm } from "../../models/llm/llm.js";
import { LlmFault, type LlmOptions } from "../../models/llm/options.js";
import { rephrase } from "../../models/llm/requests.js";
import { type LabelledTopic, readArgKp, readTrainingTopics } from "../datasets/argkp.js";
import { type Paraphrase, type ParaphraseSet, paraphraseFile, readParaphrases } from "../datasets/paraphrases.js";
import { matchedTexts } from "../metrics/duplicates.js";

/** Arguments of each topic. There are 20 topics to train on, and 3 to test on. */
const PER_TOPIC = { train: 12, test: 40 };

export interface RephraseOptions extends Omit<LlmOptions, "llmRows">, Monitor {
  /** The folder of data sets. */
  data: string;
  work: string;
}

function drawArguments(topics: readonly LabelledTopic[], perTopic: number): Omit<Paraphrase, "paraphrase">[] {
  const random = seededRandom(1);
  return topics.flatMap((own) =>
    drawSome(matchedTexts(own), perTopic, random).map((drawn) => ({ topic: own.topic, split: own.split, ...drawn })),
  );
}

/** Null if the folder has none and no language model is named. */
export async function paraphrasesOf(options: RephraseOptions): Promise<ParaphraseSet | null> {
  const { data, work, llmModel, onProgress } = options;
  if (existsSync(paraphraseFile(work))) {
    const kept = await readParaphrases(work);
    if (llmModel === undefined || llmModel === kept.model) return kept;
    throw new KpaError(
      `The paraphrases in ${work} are by ${kept.model}. Leave out --llm and --llm-model to use them, or give another --work.`,
    );
  }
  const llm = await openLlm({ ...options, cache: join(work, "replies") }, { sent: "some of ArgKP's arguments" });
  if (!llm) return null;
  const asked = [
    ...drawArguments(await readArgKp(data, "test"), PER_TOPIC.test),
    ...drawArguments(await readTrainingTopics(data), PER_TOPIC.train),
  ];
  const set: ParaphraseSet = { model: llm.usage.model, paraphrases: [] };
  const failed = (reason: string): KpaError =>
    new KpaError(`The language model wrote too few paraphrases, since ${reason}. Check its server, or use another.`);
  const refusals: string[] = [];
  try {
    for (const [i, argument] of asked.entries()) {
      const answer = await llm.ask(rephrase(argument.text));
      if (typeof answer === "string") refusals.push(answer);
      else set.paraphrases.push({ ...argument, paraphrase: answer.rephrased });
      onProgress?.({ stage: "verify", label: "Asking the language model", done: i + 1, total: asked.length });
    }
    if (refusals.length > set.paraphrases.length) throw failed(refusals[0]!);
    if (refusals.length > 0) llm.tell(`Arguments left without a paraphrase: ${refusals.length}, since ${refusals[0]}.`);
  } catch (error) {
    throw error instanceof LlmFault ? failed(error.message) : error;
  } finally {
    llm.close();
  }
  await replaceFile(paraphraseFile(work), `${JSON.stringify(set, null, 2)}\n`);
  return set;
}

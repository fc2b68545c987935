import { UsageError } from "../core/errors.js";
import { modelText } from "../text/tidy.js";
import type { RunContext } from "./run.js";
import type { PreparedTopic } from "./topics.js";

/** A response gets a side only if the model is this sure. One with no side can match key points of either. */
const SURE = 0.7;

export function requireMotions(topics: readonly PreparedTopic[]): void {
  if (topics.some(({ topic, responses }) => topic === null && responses.length > 0)) {
    throw new UsageError('To find each response\'s side, give the motion, as in --topic "We should ban zoos".');
  }
}

/** With `stance: "auto"`, gives a side to the responses that have none. */
export async function addStances(
  topic: PreparedTopic,
  { options, scorer, monitor }: RunContext,
): Promise<PreparedTopic> {
  if (!options.stance) return topic;
  const stance = await scorer("stance");
  const open = topic.responses.filter((response) => response.stance === null);
  const scores = await stance.score(
    open.map(({ text }) => modelText(text)),
    topic.topic,
    monitor,
  );
  const sides = new Map(
    scores.map((pro, i) => [open[i]!, pro >= SURE ? "pro" : 1 - pro >= SURE ? "con" : null] as const),
  );
  return {
    ...topic,
    responses: topic.responses.map((response) => ({
      ...response,
      stance: response.stance ?? sides.get(response) ?? null,
    })),
  };
}

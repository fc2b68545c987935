// Rewords quoted key points. A rewording is only ever shown: the quote is still what responses are matched against.

import type { Survey } from "../../assign/survey.js";
import type { KeyPoint } from "../../core/result.js";
import type { Llm } from "../../models/llm/llm.js";
import { LlmFault } from "../../models/llm/options.js";
import { rewordKeyPoint } from "../../models/llm/requests.js";
import { scorePairs } from "../../models/score-pairs.js";
import { comparable } from "../../text/visible.js";

export const MOST_REWORDED = 100;
const MOST_UNANSWERED = 4;

export async function rewordKeyPoints(llm: Llm, survey: Survey, keyPoints: readonly KeyPoint[]): Promise<KeyPoint[]> {
  const { models, monitor, topic } = survey;
  // Supplied key points are a person's words already.
  const quoted = keyPoints.filter(({ source, label }) => source && !label).slice(0, MOST_REWORDED);
  if (quoted.length === 0) return [...keyPoints];
  if (!models.verifier) throw new LlmFault(`the ${models.name} models have no verifier to check its words`);
  const proposed: { point: KeyPoint; label: string }[] = [];
  const failures: string[] = [];
  const report = (done: number): void =>
    monitor.onProgress?.({ stage: "select", label: "Rewording with the language model", done, total: quoted.length });
  for (const [done, point] of quoted.entries()) {
    report(done);
    const answer = await llm.ask(rewordKeyPoint(topic, point.text));
    if (typeof answer !== "string") proposed.push({ point, label: answer.keyPoint.replace(/\.$/, "") });
    else if (failures.push(answer) >= Math.min(MOST_UNANSWERED, quoted.length)) throw new LlmFault(answer);
  }
  report(quoted.length);

  // The quote must support the rewording, and the rewording must not be so vague that it loses the quote's point.
  const pairs = proposed.flatMap(({ point: { text }, label }) => [
    { text, keyPoint: label },
    { text: label, keyPoint: text },
  ]);
  const scores = await scorePairs(pairs, models, { signal: monitor.signal });
  // A weak model restates the motion, which any argument for it supports.
  const motions = topic ? proposed.map(({ label }) => ({ text: topic, keyPoint: label })) : [];
  const restated = await scorePairs(motions, models, { signal: monitor.signal });
  const { strict, loose } = models.calibration.thresholds;
  const taken = new Set(keyPoints.map(({ text, label }) => comparable(label ?? text)));
  const labels = new Map<KeyPoint, string>();
  for (const [index, { point, label }] of proposed.entries()) {
    // The verifier is poor at telling one figure from another.
    const keepsFigures = figuresIn(label).every((figure) => figuresIn(point.text).includes(figure));
    const isSupported = scores[2 * index]! >= strict && scores[2 * index + 1]! >= loose && keepsFigures;
    if (!isSupported || (restated[index] ?? 0) >= strict || taken.has(comparable(label))) continue;
    taken.add(comparable(label));
    labels.set(point, label);
  }
  llm.tell(`Key points reworded: ${labels.size} of ${quoted.length}. The rest stay as they were quoted.`);
  return keyPoints.map((point) =>
    labels.has(point) ? { ...point, label: labels.get(point), modelWritten: true } : point,
  );
}

const figuresIn = (text: string): string[] => text.match(/\d+/g) ?? [];

import { addShares } from "../../src/assign/groups/shares.js";
import { tally } from "../../src/assign/tally.js";
import type { KeyPoint, Result } from "../../src/core/result.js";

/** A small result with nesting, a response under two key points, a repeated id, and unmatched and skipped rows. */
export function sampleResult(): Result {
  const texts = ["Fix the traffic. Lower the rent.", "Traffic is awful", "Time the lights", "I like owls"];
  const ids = ["007", "007#2", "c", "d"];
  const keyPoint = (id: string, text: string, spans: [string, number, number][], more = {}): KeyPoint => ({
    id,
    text,
    stance: null,
    parent: null,
    source: null,
    count: spans.length,
    share: spans.length / 4,
    subtreeCount: spans.length,
    matches: spans.map(([responseId, start, end]) => ({ responseId, start, end, score: 0.9 })),
    ...more,
  });
  const traffic = ids.slice(0, 2).map((id): [string, number, number] => [id, 0, 16]);
  return {
    format: "kpa-result",
    version: 1,
    run: {
      version: "0.1.0",
      command: "match",
      method: "default",
      options: { k: null, strictness: "normal", model: "standard", keepNonAnswers: false },
      models: [{ role: "encoder", id: "some/model", revision: null }],
      runtime: { backend: "native", precision: "int8" },
      verified: true,
      threshold: 0.5,
    },
    topics: [
      {
        topic: "What should change?",
        denominator: 4,
        responses: texts.map((text, index) => ({
          id: ids[index]!,
          ...(index === 1 && { originalId: "007" }),
          row: index === 0 ? 2 : index + 3,
          text,
          stance: null,
          fields: { district: `${index}` },
        })),
        skipped: [{ id: "b", row: 3, text: "n/a", reason: "non-answer" }],
        keyPoints: [
          keyPoint("kp1", "Fix the traffic", traffic, { subtreeCount: 3 }),
          keyPoint("kp2", "Lower the rent", [["007", 17, 32]]),
          keyPoint("kp3", "Time the lights", [["c", 0, 15]], { parent: "kp1" }),
        ],
        unmatched: [{ responseId: "d", nearest: { keyPointId: "kp2", score: 0.1 } }],
      },
    ],
    warnings: [],
  };
}

/** The sample with one text in every place that a user controls. */
export function resultWith(text: string): Result {
  const result = sampleResult();
  const topic = result.topics[0]!;
  topic.topic = text;
  topic.keyPoints[0]!.text = text;
  topic.responses[0]!.text = text;
  topic.responses[0]!.fields = { [text]: text };
  topic.skipped[0]!.reason = text;
  result.warnings = [text];
  return result;
}

export const USERS_TEXTS = [
  "<script>alert(1)</script>",
  "</script><!--<img src=x>",
  "=SUM(A1)",
  "a \\| b",
  "\x1B[2Jgone",
  "__proto__",
];

/** One key point, compared by district. Each district has a size, and a number of responses that make the point. */
export function groupedResult(districts: Record<string, [size: number, matches: number]>): Result {
  const responses = Object.entries(districts)
    .flatMap(([district, [size, matches]]) =>
      Array.from({ length: size }, (_, at) => ({ district, makes: at < matches })),
    )
    .map(({ district, makes }, at) => ({
      ...{ id: `person-${at}`, row: at + 2, stance: null, fields: { district } },
      text: makes ? `More buses on route ${at}. My own story is private.` : `Unrelated remark ${at}`,
    }));
  const hits = responses.map(({ text }) => (text.startsWith("More") ? [[0, 0.9, 0, text.indexOf(".")]] : []));
  const counted = tally(
    responses,
    [{ id: null, label: null, wordings: ["More buses"], stance: null, parent: null, source: null }],
    hits,
    0.5,
  );
  const topic = { topic: "What should change?", denominator: responses.length, responses, skipped: [], ...counted };
  const { run, ...rest } = sampleResult();
  return {
    ...rest,
    run: { ...run, options: { ...run.options, by: ["district"] } },
    topics: [addShares(topic, ["district"])],
  };
}

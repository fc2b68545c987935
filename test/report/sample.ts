import { addShares } from "../../src/assign/groups/shares.js";
import { tally } from "../../src/assign/tally.js";
import type { KeyPoint, Result, Stance } from "../../src/core/result.js";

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

export interface Person {
  text?: string;
  fields?: Record<string, string>;
  stance?: Stance;
  weight?: number;
  /** The ids of its themes, each with "+" for praise or "-" for a complaint, and of its key points. */
  codes: string[];
}

const THEMES = [
  { id: "100", label: "Transport", parent: null },
  { id: "101", label: "Buses", parent: "100", description: "Routes and fares", examples: ["More buses", "A | B"] },
  { id: "102", label: "Roads", parent: "100" },
  { id: "200", label: "Rent", parent: null },
];
const POINTS = [
  { id: "kp1", text: "More buses", theme: "101", parent: null },
  { id: "kp2", text: "Run them at night", theme: "101", parent: "kp1", label: "Night service" },
  { id: "kp3", text: "Plant trees", theme: null, parent: null },
];

/** A net of two themes, a theme of its own, and three key points, of which one is nested and one has no theme. */
export function themedResult(people: Person[]): Result {
  const responses = people.map(({ text, fields = {}, stance = null, weight }, at) => ({
    ...{ id: `r${at}`, row: at + 2, text: text ?? `Response number ${at} on what should change`, stance, fields },
    ...(weight !== undefined && { weight }),
  }));
  const matchesOf = (has: (code: string) => boolean) =>
    people.flatMap(({ codes }, at) => {
      const code = codes.find(has);
      return code
        ? [{ code, match: { responseId: `r${at}`, start: 0, end: responses[at]!.text.length, score: 0.9 } }]
        : [];
    });
  const figures = (count: number) => ({ count, share: count / people.length });
  const themes = THEMES.map((theme) => {
    const matches = matchesOf((code) => code.startsWith(theme.id === "100" ? "10" : theme.id)).map(
      ({ code, match }) => ({
        ...match,
        sentiment: code.endsWith("+") ? "positive" : code.endsWith("-") ? "negative" : "neutral",
        ...(theme.id === "100" && { inherited: true }),
      }),
    );
    const tones = ["positive", "negative", "neutral"].map((tone) => [
      tone,
      matches.filter((own) => own.sentiment === tone).length,
    ]);
    return { description: null, ...theme, ...figures(matches.length), sentiment: Object.fromEntries(tones), matches };
  });
  const keyPoints = POINTS.map((point) => {
    const matches = matchesOf((code) => code === point.id).map(({ match }) => match);
    const subtreeCount = matchesOf((code) => code === point.id || (point.id === "kp1" && code === "kp2")).length;
    return { ...point, stance: null, source: null, ...figures(matches.length), subtreeCount, matches };
  });
  const without = (pattern: RegExp) =>
    responses.filter((_, at) => !people[at]!.codes.some((code) => pattern.test(code)));
  const topic = {
    ...{ topic: "What should change?", denominator: people.length, responses, skipped: [], themes, keyPoints },
    unmatched: without(/^kp/).map(({ id }) => ({ responseId: id, nearest: null })),
    uncoded: without(/^\d/).map(({ id }) => id),
  };
  return { ...sampleResult(), topics: [addShares(topic, Object.keys(people[0]!.fields ?? {}))] };
}

export const several = (count: number, person: Person): Person[] => Array(count).fill(person);

/** Two years of 30 responses. With `weighted`, the second year's praise of buses weighs three times as much. */
export function wavesResult(weighted = false): Result {
  const people = (year: string, count: number, codes: string[], weight = 1) =>
    several(count, { fields: { year }, codes, ...(weighted && { weight }) });
  return themedResult([
    ...people("2017", 14, ["101+", "kp1"], 3),
    ...people("2017", 8, ["101-", "102-", "kp2"]),
    ...people("2017", 8, ["kp3"]),
    ...people("2016", 5, ["101-", "kp1"]),
    ...people("2016", 19, ["200-"]),
    ...people("2016", 6, []),
  ]);
}

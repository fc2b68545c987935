// A small result with themes, a net and a catch-all, for tests of the review. The responses are model-written.
import { tally } from "../../src/assign/tally.js";
import { tallyThemes } from "../../src/assign/themes/tally.js";
import type { Result } from "../../src/core/result.js";
import { sampleResult } from "../report/sample.js";

const TEXTS = [
  "More buses please",
  "The buses are late and the roads are rough",
  "Fix the potholes",
  "Rent is too high",
  "My landlord ignores repairs",
  "The tram is lovely",
  "I like owls",
  "I like owls",
];

/** Responses have the ids "1" to "8". Buses (t2) and Roads (t3) are in the net t1; then Housing (t4) and Other (t5). */
export function themedResult(): Result {
  const responses = TEXTS.map((text, at) => ({ id: `${at + 1}`, row: at + 2, text, stance: null, fields: {} }));
  const point = (id: string, text: string, theme: string) => ({
    ...{ id, label: null, wordings: [text], stance: null, parent: null, source: null, theme },
  });
  const drafts = [
    point("kp1", "More buses", "t2"),
    point("kp2", "Fix the potholes", "t3"),
    point("kp3", "Lower the rent", "t4"),
  ];
  const hits = [[0], [0, 1], [1], [2], [], [], [], []].map((places) => places.map((place) => [place, 0.9, 0, 4]));
  const { keyPoints, unmatched } = tally(responses, drafts, hits, 0.5);
  const theme = (id: string, label: string, parent: string | null, ...ids: string[]) => ({
    ...{ id, label, description: null, parent },
    matches: ids.map((responseId) => ({ responseId, start: 0, end: 4, score: 0.8, sentiment: "negative" })),
  });
  const own = [
    theme("t1", "Transport", null),
    theme("t2", "Buses", "t1", "1", "2"),
    theme("t3", "Roads", "t1", "3"),
    theme("t4", "Housing", null, "4", "5"),
    { ...theme("t5", "Other", null), catchAll: true },
  ];
  const counted = { keyPoints, unmatched, ...tallyThemes(own, { responses, keyPoints }) };
  return {
    ...sampleResult(),
    topics: [{ topic: "What should change?", denominator: 8, responses, skipped: [], ...counted }],
  };
}

import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  formatCsv,
  formatJson,
  formatMarkdown,
  formatTable,
  KpaError,
  match,
  parseKeyPoints,
  parseResult,
} from "../../src/index.js";
import { nextToJudge } from "../../src/review/audit.js";
import { withCount } from "../../src/review/counts.js";
import { formatDecisions, formatKeyPointList } from "../../src/review/reuse.js";
import { reviewedResult, STALE_WARNING } from "../../src/review/review.js";
import { groupedResult, sampleResult } from "../report/sample.js";

const reviewOf = (edits, count = null, draft = sampleResult()) => ({
  draft,
  counts: [count],
  edits: edits.map((edit) => ({ topic: 0, ...edit })),
});
const after = (...args) => reviewedResult(reviewOf(...args));
const points = (...args) => Object.fromEntries(after(...args).topics[0].keyPoints.map((point) => [point.id, point]));
const hit = (responseId, score = 0.8) => ({ responseId, start: 0, end: 4, score });
const counted = (id, text, ...ids) => ({ id, text, stance: null, matches: ids.map((own) => hit(own)) });
const reject = (keyPointId, responseId) => ({ type: "reject", keyPointId, responseId });

test("with no edits, the result is the draft", () => {
  for (const draft of [sampleResult(), groupedResult({ North: [9, 2], South: [4, 4] })])
    expect(after([], null, draft)).toEqual(draft);
});

test("a merge counts a response once, and takes the sub-points along", () => {
  const { kp1, kp2, kp3 } = points([{ type: "merge", keyPointId: "kp1", into: "kp2" }]);
  expect(kp1).toBeUndefined();
  expect(kp2).toMatchObject({ count: 2, subtreeCount: 3, merged: ["Fix the traffic"] });
  expect(kp3.parent).toBe("kp2");
});

test("a response rejected from one key point still counts when that is merged into another of its own", () => {
  const merge = { type: "merge", keyPointId: "kp1", into: "kp2" };
  expect(points([reject("kp1", "007"), merge]).kp2).toMatchObject({ count: 2 });
  expect(points([merge, reject("kp2", "007")]).kp2).toMatchObject({ count: 1, rejected: ["007"] });
});

test("a response rejected from a key point stays rejected when another that it matches is merged into that", () => {
  const edits = [reject("kp1", "007"), { type: "merge", keyPointId: "kp2", into: "kp1" }];
  expect(points(edits).kp1).toMatchObject({ count: 1, rejected: ["007"] });
  expect(points([...edits, { type: "merge", keyPointId: "kp1", into: "kp3" }]).kp3.rejected).toEqual(["007"]);
  expect(points([{ type: "accept", keyPointId: "kp2", responseId: "007" }, ...edits]).kp1.count).toBe(2);
  // Nobody judged it against the other wording, so that pair teaches nothing.
  expect(parse(formatDecisions(reviewOf(edits))).map((row) => row[2])).toEqual(["key_point", "Fix the traffic"]);
});

test("renaming changes no count, and leaves nothing to count", () => {
  const renamed = after([{ type: "label", keyPointId: "kp1", label: "Congestion" }]);
  const [first, ...rest] = sampleResult().topics[0].keyPoints;
  expect(renamed.warnings).toEqual([]);
  expect(renamed.topics[0].keyPoints).toEqual([{ ...first, label: "Congestion" }, ...rest]);
  expect(parseKeyPoints(Buffer.from(formatKeyPointList(renamed))).keyPoints[0]).toMatchObject({
    text: "Fix the traffic",
    label: "Congestion",
  });
});

test("after two rewordings that were each counted, an undo brings back the first one's responses", () => {
  const reword = (text) => ({ type: "rename", keyPointId: "kp1", text });
  const others = sampleResult().topics[0].keyPoints.slice(1);
  const countOf = (...own) => ({ keyPoints: [counted("kp1", ...own), ...others], unmatched: [] });
  const counts = withCount(withCount(null, countOf("First", "c")), countOf("Second", "d"));
  const shown = (...texts) => {
    const { matches, stale } = points(texts.map(reword), counts).kp1;
    return [matches.map(({ responseId }) => responseId), stale];
  };
  expect(shown("First", "Second")).toEqual([["d"], undefined]);
  expect(shown("First")).toEqual([["c"], undefined]);
  expect(shown("First", "Third")).toEqual([["c"], true]);
});

test("wordings that were merged before the review are kept, and are not stale", () => {
  const draft = sampleResult();
  draft.topics[0].keyPoints[0].merged = ["Too many cars"];
  expect(after([], null, draft)).toEqual(draft);
});

test("a deletion frees its responses and its sub-points, and is recorded", () => {
  const [topic] = after([{ type: "delete", keyPointId: "kp1" }]).topics;
  expect(topic.unmatched.map(({ responseId }) => responseId)).toEqual(["007#2", "d"]);
  expect(topic.keyPoints.map(({ parent }) => parent)).toEqual([null, null]);
  expect(topic.deleted).toEqual(["Fix the traffic"]);
});

test("decisions outlive a rewording and a recount, and the counts are flagged until it is done", () => {
  const edits = [
    reject("kp1", "007"),
    { type: "accept", keyPointId: "kp1", responseId: "d" },
    { type: "rename", keyPointId: "kp1", text: "Less traffic" },
  ];
  expect(after(edits).warnings).toEqual([STALE_WARNING]);
  const count = { keyPoints: [counted("kp1", "Less traffic", "007", "c")], unmatched: [] };
  expect(after(edits, count).warnings).toEqual([]);
  expect(points(edits, count).kp1).toMatchObject({
    edited: true,
    rejected: ["007"],
    matches: [{ responseId: "d", accepted: true, end: 11 }, { responseId: "c" }],
  });
  // Undoing the rewording brings its old matches back with no further count.
  expect(points([], count).kp1.matches.map(({ responseId }) => responseId)).toEqual(["007", "007#2"]);
});

test("a key point added after an undo does not inherit the undone one's matches", () => {
  const count = { keyPoints: [counted("kp4", "Owls", "d")], unmatched: [] };
  expect(points([{ type: "add", text: "Owls", stance: null }], count).kp4.count).toBe(1);
  expect(points([{ type: "add", text: "Parks", stance: null }], count).kp4.count).toBe(0);
});

test("group shares follow the edits", () => {
  const { kp1 } = points([reject("kp1", "person-0")], null, groupedResult({ North: [4, 2] }));
  expect(kp1.groups).toMatchObject([{ count: 1, share: 0.25 }]);
});

test.each([
  [[{ type: "nest", keyPointId: "kp1", parent: "kp3" }], "its own sub-points"],
  [[{ type: "merge", keyPointId: "kp1", into: "kp1" }], "itself"],
  [[{ type: "add", text: "lower the rent", stance: null }], "Merge the two"],
  [
    [
      { type: "add", text: "No", stance: "con" },
      { type: "merge", keyPointId: "kp4", into: "kp1" },
    ],
    "different sides",
  ],
  [[reject("kp9", "007")], "no key point"],
  [[reject("kp1", "b")], "no response"],
])("%j is refused", (edits, cause) => expect(() => after(edits)).toThrow(cause));

test("after any edits, the result is whole and every response is accounted for", () => {
  const id = fc.constantFrom("kp1", "kp2", "kp3", "kp4");
  const edit = fc.record({
    type: fc.constantFrom("rename", "merge", "nest", "delete", "add", "accept", "reject", "judge"),
    ...{ keyPointId: id, into: id, parent: fc.option(id), keyPointIds: fc.array(id, { maxLength: 2 }) },
    ...{
      responseId: fc.constantFrom("007", "c", "d"),
      text: fc.constantFrom("a", "b", "c"),
      stance: fc.constant(null),
    },
  });
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 12 }), (tried) => {
      const edits = [];
      for (const next of tried) {
        try {
          after([...edits, next]);
          edits.push(next);
        } catch (error) {
          if (!(error instanceof KpaError)) throw error;
        }
      }
      expect(parseResult(Buffer.from(formatJson(after(edits))))).toEqual(after(edits));
    }),
    { seed: 9, numRuns: 200 },
  );
});

describe("exports", () => {
  const edits = [
    reject("kp1", "007"),
    { type: "accept", keyPointId: "kp2", responseId: "d" },
    { type: "merge", keyPointId: "kp3", into: "kp2" },
  ];

  test("every format marks the decisions", () => {
    for (const format of [formatTable, formatMarkdown]) expect(format(after(edits))).toContain("in review: 1 rejected");
    const rows = parse(formatCsv(after(edits)), { columns: true });
    expect(rows[0]).toMatchObject({
      id: "007",
      rejected_from: "kp1",
      key_point_review: "merged with “Time the lights”, 1 accepted",
    });
    expect(rows.at(-1)).toMatchObject({ id: "d", decision: "accepted" });
  });

  test("decisions are pairs of the matched span and the wording that was judged", () => {
    const renamed = [...edits, { type: "rename", keyPointId: "kp1", text: "Something else" }];
    expect(formatCsv(after(renamed))).toContain("not counted since");
    expect(parse(formatDecisions(reviewOf(renamed))).map((row) => row.slice(1))).toEqual([
      ["text", "key_point", "label"],
      ["Fix the traffic.", "Fix the traffic", "different"],
      ["I like owls", "Lower the rent", "match"],
    ]);
  });

  test.each(["-10% off is too little", "=more", "+1 for buses", "@council listen"])(
    "%j reads back as it was",
    (text) => {
      const list = formatKeyPointList(after([{ type: "rename", keyPointId: "kp1", text }]));
      expect(list).toContain(`'${text}`);
      expect(parseKeyPoints(Buffer.from(list)).keyPoints[0].text).toBe(text);
    },
  );

  test.each([formatKeyPointList, formatJson])("the list carries the settings that change its counts: %o", (format) => {
    const draft = sampleResult();
    expect(parseKeyPoints(Buffer.from(format(draft))).settings).toBeUndefined();
    const settings = { strictness: "strict", model: "fast", keepNonAnswers: true };
    Object.assign(draft.run.options, settings);
    expect(parseKeyPoints(Buffer.from(format(draft))).settings).toEqual(settings);
    draft.run.options.model = "./a-folder";
    expect(parseKeyPoints(Buffer.from(format(draft))).settings.model).toBeUndefined();
  });

  test("a list of two questions, one of which is reworded next year, is refused with both wordings", async () => {
    const [topic] = sampleResult().topics;
    const list = formatKeyPointList({ ...sampleResult(), topics: [topic, { ...topic, topic: "What else?" }] });
    const nextYear = ["What should change?", "Anything else?"].map((own) => ({ topic: own, text: "Lower the rent" }));
    await expect(match(nextYear, parseKeyPoints(Buffer.from(list)).keyPoints)).rejects.toThrow(
      /"What else\?".*"Anything else\?"/,
    );
  });

  test("a list whose rows disagree about a setting is refused", () => {
    const list = "key_point,strictness\nMore buses,strict\nLess rent,loose\n";
    expect(() => parseKeyPoints(Buffer.from(list))).toThrow('"strict", "loose"');
  });

  test.each([formatKeyPointList, formatJson])(
    "the list counts new responses under its merged wordings: %o",
    async (format) => {
      const { keyPoints } = parseKeyPoints(Buffer.from(format(after(edits))));
      const { topics } = await match(
        ["Time the lights", "Lower the rent. Time the lights.", "I like owls"],
        keyPoints,
        { model: "fast" },
      );
      expect(topics[0].keyPoints[0]).toMatchObject({ id: "kp2", count: 2, merged: ["Time the lights"] });
    },
  );
});

describe("the audit", () => {
  const judge = (responseId, ...keyPointIds) => ({ type: "judge", responseId, keyPointIds });

  test("scores the matches against the judgements, and changes no count", () => {
    const [topic] = after([judge("007", "kp2"), judge("007#2", "kp3"), judge("c", "kp1"), judge("d", "kp2")]).topics;
    // Right: rent for 007, and traffic for 007#2 through its sub-point. Found: rent for 007, and traffic for c.
    expect(topic.audit).toMatchObject({
      responses: 4,
      precision: { hits: 2, total: 4 },
      recall: { hits: 2, total: 4 },
    });
    expect(topic.keyPoints).toEqual(sampleResult().topics[0].keyPoints);
  });

  test("with a match a response, the interval is Wilson's", () => {
    const edits = Array.from({ length: 10 }, (_, at) => judge(`person-${at}`, ...(at < 8 ? ["kp1"] : [])));
    const { precision } = after(edits, null, groupedResult({ North: [20, 10] })).topics[0].audit;
    expect([precision.low, precision.high].map((end) => end.toFixed(3))).toEqual(["0.490", "0.943"]);
  });

  test("a key point added later is not held against earlier judgements", () => {
    const count = { keyPoints: [counted("kp4", "Owls", "d")], unmatched: [] };
    expect(
      after([judge("d"), { type: "add", text: "Owls", stance: null }], count).topics[0].audit.precision.total,
    ).toBe(0);
  });

  test("adding a key point and merging it leaves the figures as they were", () => {
    const judged = [judge("007", "kp2"), judge("007#2"), judge("c", "kp3")];
    const add = { type: "add", text: "Owls", stance: null };
    const { audit } = after(judged).topics[0];
    expect(audit.precision).toMatchObject({ hits: 2, total: 4 });
    for (const [keyPointId, into] of [
      ["kp4", "kp1"],
      ["kp1", "kp4"],
    ])
      expect(after([...judged, add, { type: "merge", keyPointId, into }]).topics[0].audit).toEqual(audit);
  });

  test("draws every response once, in an order that is not the rows'", () => {
    const [topic] = groupedResult({ North: [20, 10] }).topics;
    const drawn = new Set<string>();
    for (let id = nextToJudge(topic, drawn); id !== null; id = nextToJudge(topic, drawn)) drawn.add(id);
    expect(drawn.size).toBe(20);
    expect([...drawn]).not.toEqual([...drawn].sort());
    expect(nextToJudge({ ...topic, responses: topic.responses.toReversed() }, new Set())).toBe([...drawn][0]);
  });
});

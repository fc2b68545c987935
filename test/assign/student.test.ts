// Large surveys, with models that know only words.
import { expect, test } from "vitest";
import { jobSchema } from "../../src/apps/workers/protocol.js";
import { createCounter } from "../../src/assign/count.js";
import { findTrust } from "../../src/assign/student/margins.js";
import { LARGE_SURVEY } from "../../src/assign/student/teach.js";
import { seededRandom } from "../../src/core/random.js";
import { formatHtml, formatMarkdown, match } from "../../src/index.js";
import { wordModels } from "../support/word-models.js";

const SUBJECTS = ["parking", "library", "buses"];
const KEY_POINTS = ["parking spaces", "library hours", "rare roosts"];
const FILLERS = ["today", "again", "here", "lately", "frankly", "often", "still", "always"];

function survey(size) {
  const random = seededRandom(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: size }, (_, id) => {
    const subject = id % 700 === 0 ? "rare roosts" : `${pick(SUBJECTS)} ${pick(["spaces", "hours", "prices"])}`;
    // Short words are nothing to these models, so the number makes each text differ and changes no answer.
    return { id, text: `${subject} ${pick(["good", "bad as ever"])} ${pick(FILLERS)} x${id}` };
  });
}

async function run(rows, options = {}, change = (models) => models) {
  const models = change(wordModels());
  const read = { pairs: 0, tasks: 0 };
  const coder = await models.coder();
  const counting = (key, answer) => (items) => {
    read[key] += items.length;
    return answer(items);
  };
  const model = {
    ...models,
    verifier: { verify: counting("pairs", models.verifier.verify) },
    coder: async () => ({ ...coder, code: counting("tasks", coder.code) }),
  };
  const result = await match(rows, KEY_POINTS, { model, codebook: SUBJECTS, ...options });
  return { result, topic: result.topics[0], read };
}

const members = (lines) =>
  new Set(lines.flatMap(({ id, matches }) => matches.map((own) => `${id} ${own.responseId} ${own.sentiment}`)));
function agreement(ours, theirs) {
  const [a, b] = [members(ours), members(theirs)];
  return (2 * [...a].filter((item) => b.has(item)).length) / (a.size + b.size);
}

const rows = survey(LARGE_SURVEY + 1000);
const quick = await run(rows);
const full = await run(rows, { verifyAll: true });

test("students spare the slow models most of a large survey, and agree with them", () => {
  expect(quick.read.pairs).toBeLessThan(full.read.pairs / 2);
  expect(quick.read.tasks).toBeLessThan(full.read.tasks / 2);
  expect(agreement(quick.topic.keyPoints, full.topic.keyPoints)).toBeGreaterThan(0.95);
  expect(agreement(quick.topic.themes, full.topic.themes)).toBeGreaterThan(0.95);
});

test("a rare key point keeps its responses", () => {
  const rare = ({ keyPoints }) => keyPoints.find(({ text }) => text === "rare roosts");
  expect(rare(quick.topic).count).toBe(9);
  expect(members([rare(quick.topic)])).toEqual(members([rare(full.topic)]));
});

test("the result and its reports say that students counted, and only then", async () => {
  expect(quick.topic.students.keyPoints.share).toBeGreaterThan(0.5);
  for (const format of [formatMarkdown, formatHtml]) {
    expect(format(quick.result)).toContain("quick model");
    expect(format(full.result)).not.toContain("quick model");
  }
  expect(full.topic.students).toBeUndefined();
  expect(full.result.run.options.verifyAll).toBe(true);
  expect((await run(rows.slice(0, LARGE_SURVEY))).topic.students).toBeUndefined();
});

test("the order of the rows changes nothing", async () => {
  const { topic } = await run(rows.toReversed());
  expect([topic.keyPoints, topic.themes]).toEqual([quick.topic.keyPoints, quick.topic.themes]);
});

test("workers that get the students as JSON count the same", async () => {
  const counter = createCounter(wordModels());
  const count = (job) => counter.count(jobSchema.parse(JSON.parse(JSON.stringify(job))));
  const workers = { connect: async () => ({ ...counter, count, jobSize: 777, close: async () => {} }) };
  expect((await run(rows, { workers })).result).toEqual(quick.result);
});

test("a verdict that the vectors can't foretell is left to the verifier", async () => {
  const byNumber = (models) => ({
    ...models,
    verifier: {
      verify: async (pairs) =>
        pairs.map(({ text }) => {
          const match = /[02468]$/.test(text) ? 0.998 : 0.001;
          return { match, different: 0.001, opposite: 0.999 - match };
        }),
    },
  });
  const [own, all] = [await run(rows, {}, byNumber), await run(rows, { verifyAll: true }, byNumber)];
  expect(agreement(own.topic.keyPoints, all.topic.keyPoints)).toBeGreaterThan(0.95);
});

test("trust ends where the errors would cost too much agreement, and a case weighs as those it stands for", () => {
  const right = Array.from({ length: 98 }, () => ({ sureness: 5, weight: 1, matches: 1, errors: 0 }));
  const wrong = (sureness, weight) => ({ sureness, weight, matches: 0, errors: 1 });
  expect(findTrust([...right, wrong(3, 1), wrong(2, 1)])).toMatchObject({ from: 2, share: 1 });
  expect(findTrust([...right, wrong(3, 1), wrong(2, 20)])).toMatchObject({ from: 3, agreement: 1 - 1 / 196 });
  expect(findTrust([{ sureness: 0.1, weight: 1, matches: 1, errors: 0 }])).toBeNull();
});

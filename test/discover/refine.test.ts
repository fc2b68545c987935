import { expect, test } from "vitest";
import { refine } from "../../src/discover/refine.js";

/** A key point that the responses from `from` up to `to` match, all with one score. */
function point(name, from, to, score) {
  const ids = Array.from({ length: to - from }, (_, i) => `${from + i}`);
  return {
    name,
    draft: { wordings: [name] },
    voices: new Set(ids),
    matched: new Map(ids.map(() => [{ text: name }, score])),
  };
}

test("a large key point gets its best wording and its real parts", () => {
  const points = [
    point("large", 0, 100, 0.7),
    point("other", 200, 250, 0.9),
    point("better wording", 0, 90, 0.9),
    point("worse wording", 0, 85, 0.6),
    point("part", 0, 40, 0.9),
    point("Fix wording", 0, 50, 0.9),
    point("sliver", 0, 5, 0.9),
    point("repeats the other", 60, 100, 0.9),
  ];
  const implies = (a, b) => Number([a, b].sort().join() === "1,7");
  const kept = refine(points, [0, 0, 0, 0, 0, 0], { implies, says: implies, opposed: [] });
  expect(kept.map(({ name }) => name)).toEqual(["better wording", "other", "part"]);
});

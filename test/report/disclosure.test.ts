// Takes a reader's part: tries to work out a count under five from all that a published page holds.
import fc from "fast-check";
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { expect, test } from "vitest";
import { formatHtml } from "../../src/report/html.js";
import { type Person, several, themedResult } from "./sample.js";

const published = (result) =>
  JSON.parse(/id="data">(.*?)<\/script>/s.exec(formatHtml(result, { publish: true }))[1]).topics[0];

/** The sizes of the sets of under five people that are sums and differences of `known`, by trying every such set. */
function recoverable(people: Person[], known: ((person: Person) => boolean)[]): number[] {
  const kinds = new Map<string, number>();
  for (const person of people) {
    const kind = known.map((isIn) => Number(isIn(person))).join("");
    kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
  }
  const sizes = [...kinds.values()];
  const { leftSingularVectors, rank } = new SingularValueDecomposition(
    new Matrix([...kinds.keys()].map((kind) => [...kind].map(Number))),
    { autoTranspose: true },
  );
  const rows = leftSingularVectors.to2DArray().map((row) => row.slice(0, rank));
  // A set is in the span if projecting it there loses none of its length.
  const search = (from: number, projected: number[], count: number, size: number): number[] => [
    ...(size > 0 && Math.abs(projected.reduce((sum, value) => sum + value ** 2, 0) - count) < 1e-7 ? [size] : []),
    ...sizes.flatMap((own, at) =>
      at >= from && size + own < 5
        ? search(
            at + 1,
            projected.map((value, i) => value + rows[at][i]),
            count + 1,
            size + own,
          )
        : [],
    ),
  ];
  return search(0, Array(rank).fill(0), 0, 0);
}

const inGroup = (field, value) => (person) => person.fields[field] === value;
const isUnder = (prefix) => (person) => person.codes.some((code) => code.startsWith(prefix));
const LINES = { Transport: isUnder("10"), Buses: isUnder("101"), Roads: isUnder("102"), Rent: isUnder("200") };

const count = fc.oneof(fc.integer({ min: 1, max: 2 }), fc.integer({ min: 5, max: 20 }));

/** Wards nest in districts. `codes` gives the number of people of one kind under each theme. */
const surveys = (codes: fc.Arbitrary<Record<string, number>>) =>
  fc
    .array(
      fc.record({
        ward: fc.nat(5),
        age: fc.constantFrom("young", "young", "old"),
        stance: fc.constantFrom("pro", "pro", "pro", "con"),
        codes,
      }),
      { minLength: 4, maxLength: 16, size: "max" },
    )
    .map((kinds) =>
      kinds.flatMap(({ ward, age, stance, codes }) =>
        Object.entries(codes).flatMap(([code, count]) =>
          several(count, { stance, codes: [code], fields: { district: `D${ward >> 1}`, ward: `W${ward}`, age } }),
        ),
      ),
    );

const groupsIn = ({ banners }) =>
  banners.flatMap(({ field, groups }) => groups.map(({ value }) => inGroup(field, value)));

test("no group of under five can be had by subtraction across columns and sides", () => {
  let exposed = 0;
  fc.assert(
    fc.property(surveys(fc.record({ 200: count })), (people) => {
      const { table, sideSizes } = published(themedResult(people));
      const sides = ["pro", "con"]
        .filter((side) => sideSizes[side] > 0)
        .map((side) => (person) => person.stance === side);
      expect(recoverable(people, [() => true, ...sides, ...groupsIn(table)])).toEqual([]);

      // The same search succeeds where only the small groups themselves are hidden.
      const large = people.flatMap(({ fields }) => Object.entries(fields).map((entry) => entry.join()));
      const naive = [...new Set(large)]
        .map((entry) => inGroup(...entry.split(",")))
        .filter((isIn) => people.filter(isIn).length >= 5);
      exposed += Number(recoverable(people, [() => true, ...naive]).length > 0);
    }),
    { seed: 17, numRuns: 100 },
  );
  expect(exposed).toBeGreaterThan(20);
});

// Every kind of person has every theme, or the search would use an overlap that no reader could know to be empty.
test("nor can a count of under five be had from the cells of the table", () => {
  let shownCells = 0;
  fc.assert(
    fc.property(surveys(fc.record({ 101: count, 102: count, 200: count })), (people) => {
      const { table } = published(themedResult(people));
      const groups = groupsIn(table);
      const rowOf = (text) => table.rows.find((row) => row.text === text);
      const cellsOf = (text) => {
        const cells = rowOf(text).across.flatMap((own) => own.cells);
        return groups.filter((_, at) => cells[at]).map((isIn) => (person) => isIn(person) && LINES[text](person));
      };
      for (const names of [["Transport", "Rent"], ["Buses"], ["Roads"], ["Transport", "Buses"]]) {
        const shown = names.filter((text) => rowOf(text).total);
        const cells = shown.flatMap(cellsOf);
        shownCells += cells.length;
        expect(recoverable(people, [() => true, ...groups, ...shown.map((text) => LINES[text]), ...cells])).toEqual([]);
      }
    }),
    { seed: 17, numRuns: 100 },
  );
  expect(shownCells).toBeGreaterThan(200);
});

test("a hidden ward is not its district less the others", () => {
  const ward = (district, name, count) => several(count, { fields: { district, ward: name }, codes: ["200"] });
  const { table } = published(
    themedResult([
      ...ward("A", "A1", 20),
      ...ward("A", "A2", 3),
      ...ward("B", "B1", 12),
      ...ward("B", "B2", 9),
      ...ward("C", "C1", 15),
      ...ward("C", "C2", 3),
    ]),
  );
  expect(table.banners.map(({ groups }) => groups.map(({ value }) => value))).toEqual([
    ["A", "B", "C"],
    ["B1", "B2"],
  ]);
});

test("a side of under five is hidden, with its key points and the other side's size", () => {
  const result = themedResult([
    ...several(20, { stance: "pro", codes: ["kp1"] }),
    ...several(3, { stance: "con", text: "A rare view", codes: ["kp3"] }),
  ]);
  const [topic] = result.topics;
  topic.themes = undefined;
  for (const point of topic.keyPoints) point.stance = point.id === "kp3" ? "con" : "pro";
  const page = published(result);
  expect(page.sideSizes).toEqual({ pro: 0, con: 0 });
  expect(JSON.stringify(page)).toContain("More buses");
  expect(JSON.stringify(page)).not.toMatch(/Plant trees|rare view|20 responses/);
});

test("a count under five is not in the source, as a line's, a sentiment's or a remainder's", () => {
  const page = published(
    themedResult([
      ...several(12, { codes: ["101-"] }),
      ...several(6, { codes: ["101"] }),
      ...several(2, { codes: ["101+", "kp1"] }),
      ...several(3, { codes: ["200-"] }),
      { codes: [] },
    ]),
  );
  const counts = [];
  JSON.stringify(page, (key, value) => {
    if (/count|size|positive|negative|neutral/i.test(key) && typeof value === "number" && value > 0) counts.push(value);
    return value;
  });
  expect([...new Set(counts)].sort((a, b) => a - b)).toEqual([12, 20, 24]);
});

test("a small theme is not its net less the others, nor a small sub-point the whole less the rest", () => {
  const page = published(
    themedResult([...several(20, { codes: ["101-", "kp1"] }), ...several(4, { codes: ["102", "kp2"] })]),
  );
  const totals = Object.fromEntries(page.table.rows.map(({ text, total }) => [text, total?.count ?? null]));
  expect(totals).toMatchObject({ Transport: 24, Buses: null, Roads: null, "More buses": null, "Night service": null });
  expect(page.themes[1]).toMatchObject({ label: "Buses", count: 0, sentiment: { negative: 0 } });
  expect(page.keyPoints[0]).toMatchObject({ text: "More buses", count: 20, subtreeCount: 0 });
});

test("the number of a line's quotes doesn't tell its small count", () => {
  const quotes = (count) =>
    published(themedResult([...several(count, { codes: ["kp3"] }), ...several(9, { codes: [] })])).keyPoints.find(
      ({ text }) => text === "Plant trees",
    ).matches.length;
  expect([1, 2, 3, 4, 5].map(quotes)).toEqual([1, 1, 1, 1, 3]);
});

test("complaints that leave a small remainder are given as a bound, which is the same for any such remainder", () => {
  const rent = (praise) =>
    published(
      themedResult([...several(43 - praise, { codes: ["200-"] }), ...several(praise, { codes: ["200+"] })]),
    ).themes.find(({ label }) => label === "Rent");
  for (const praise of [1, 4]) {
    expect(rent(praise)).toMatchObject({
      sentiment: { positive: 0, negative: 35 },
      withheld: ["negative", "positive"],
    });
  }
  expect(rent(5)).toMatchObject({ sentiment: { positive: 5, negative: 38 }, withheld: [] });
});

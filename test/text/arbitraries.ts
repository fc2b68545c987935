import fc from "fast-check";

const FRAGMENTS = [
  ..."rent RENT Buses is too high fix the and but don't I it Dr. e.g. U.S. etc. İ ß ǆ é 3.5 公车 ไทย 👍🏽 \ud83d".split(
    " ",
  ),
  ...[
    " ",
    " ",
    " ",
    "\n",
    "\r\n",
    "\t",
    "\u00a0",
    "\u0000",
    ".",
    "...",
    "!",
    "?",
    ";",
    ",",
    ":",
    "。",
    "(",
    ")",
    '"',
    "-",
    "•",
  ],
  ...["&amp;", "https://example.org/a.b?c"],
];

/** Text made of the pieces that the rules react to, now and then long enough to be cut. */
export const messyText = fc.oneof(
  fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 40, size: "max" }).map((parts) => parts.join("")),
  fc
    .array(fc.constantFrom("rent", "is", "high,", "and", "(the", "公车"), { maxLength: 150, size: "max" })
    .map((words) => words.join(" ")),
  fc.string({ unit: "binary" }),
);

export const SEEDED = { seed: 20, numRuns: 300 };

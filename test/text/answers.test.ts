import { describe, expect, test } from "vitest";
import { skipReason } from "../../src/text/non-answers.js";
import { countWords } from "../../src/text/words.js";

describe("skipReason", () => {
  test.each(["", " \n", "&nbsp;", "\u200b"])("%j is blank", (text) => expect(skipReason(text)).toBe("blank"));

  test.each(["-", "?", "N/A", "n.a.", "#N/A", "No comment.", "Did not answer", "null", "42", "-9.5", "Don’t know"])(
    "%j is a non-answer",
    (text) => expect(skipReason(text)).toBe("non-answer"),
  );

  test.each(["Nothing", "None", "No", "Price", "No comment was ever answered", "24h buses", "贵", "👍"])(
    "%j is an answer",
    (text) => expect(skipReason(text)).toBeNull(),
  );
});

test.each([
  ["Don't widen I-35 - it's $1,500 a foot!", 7],
  ["房租太贵了", 3],
  ["Uber很方便", 3],
  ["👍 ...", 0],
])("countWords(%j) is %d", (text, count) => expect(countWords(text)).toBe(count));

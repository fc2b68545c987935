// One pass over the text, a piece at a time, that refuses what is past a limit before a parser builds it.
// It only counts. It never overstates a length, and leaves syntax errors to the parsers.
import { checkCell, checkColumns, checkNesting, LIMITS } from "./limits.js";

const [LF, CR, SPACE, QUOTE, COMMA, COLON, BACKSLASH, LETTER_U] = [10, 13, 32, 34, 44, 58, 92, 117];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];
/** The levels of `{"responses": [ … ]}`, which are not a record's own. */
const WRAPPERS = 2;

/** Whole records, with the number of the line on which they start. */
export interface Block {
  text: string;
  line: number;
}

/**
 * Gives the text back in blocks that can be parsed one at a time. With no delimiter a line is one cell. With `quoting`,
 * a cell that opens with a quote runs to the closing one.
 */
export function* screenCells(
  pieces: Iterable<string>,
  delimiter: string | undefined,
  quoting: boolean,
): Generator<Block> {
  let block: Block = { text: "", line: 1 };
  const separator = delimiter?.length === 1 ? delimiter.charCodeAt(0) : -1;
  let [line, cellLine, columns, length, previous] = [1, 1, 1, 0, 0];
  let state: "start" | "plain" | "quoted" | "closed" = "start";
  for (const piece of pieces) {
    let [cut, cutLine] = [-1, line];
    for (let at = 0; at < piece.length; at++) {
      const code = piece.charCodeAt(at);
      if (state === "start" && (previous === LF || (previous === CR && code !== LF))) {
        cut = at;
        cutLine = line;
      }
      if (code === CR || (code === LF && previous !== CR)) line++;
      previous = code;
      if (state === "quoted") {
        if (code === QUOTE) state = "closed";
        else length++;
      } else if (code === separator || code === CR || code === LF) {
        columns = code === separator ? columns + 1 : 1;
        if (columns > LIMITS.columns) checkColumns(columns);
        state = "start";
        length = 0;
        cellLine = line;
      } else {
        const opens: boolean = quoting && code === QUOTE && state !== "plain";
        if (!opens || state === "closed") length++;
        state = opens ? "quoted" : "plain";
      }
      if (length > LIMITS.cellCharacters) checkCell(length, `line ${cellLine}`);
    }
    if (cut >= 0) yield { text: block.text + piece.slice(0, cut), line: block.line };
    block = cut >= 0 ? { text: piece.slice(cut), line: cutLine } : { text: block.text + piece, line: block.line };
  }
  if (block.text !== "") yield block;
}

/** For JSON and JSON Lines: the depth of brackets, the keys of each object, and the length of each string or number. */
export function screenJson(pieces: Iterable<string>): void {
  const keys: number[] = [];
  let [line, length, previous] = [1, 0, 0];
  let state: "outside" | "string" | "escape" = "outside";
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at++) {
      const code = piece.charCodeAt(at);
      if (code === CR || code === LF) {
        if (code === CR || previous !== CR) line++;
        state = "outside";
        length = 0;
      } else if (state === "escape") {
        length += code === LETTER_U ? -3 : 1;
        state = "string";
      } else if (state === "string") {
        if (code === BACKSLASH) state = "escape";
        else if (code === QUOTE) state = "outside";
        else length++;
      } else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
        checkNesting(keys.push(0) - WRAPPERS);
      } else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) {
        keys.pop();
      } else if (code === QUOTE || code === COMMA || code === COLON) {
        if (code === QUOTE) state = "string";
        if (code === COLON && keys.length > 0) checkColumns(++keys[keys.length - 1]!);
        length = 0;
      } else if (code > SPACE) {
        length++;
      }
      previous = code;
      if (length > LIMITS.cellCharacters) checkCell(length, `line ${line}`);
    }
  }
}

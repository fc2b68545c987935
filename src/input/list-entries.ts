// Lists inside one cell of a codebook, written and read in one place so that an exported codebook reads back whole.
//
// A cell of key points has one on each line. "> " puts it under the one above, and "(pro) " or "(con) " gives its side.
// A line "also: …" is another wording of the key point above, and "shown as: …" is its label, or "model-written: …" if a
// language model wrote that. A backslash before a bar, or at the start of a key point, keeps what follows it as text.
import type { KeyPointInput } from "../core/inputs.js";
import type { Stance } from "../core/result.js";
import { splitEntries } from "./list-cells.js";

const POINT = /^((?:> )*)(?:\((pro|con)\) )?\\?(.*)$/s;
const DETAIL = /^(also|shown as|model-written): (.*)$/s;

const oneLine = (text: string): string =>
  text.replace(/\s+/g, (spaces) => (/[\r\n\u2028\u2029]/.test(spaces) ? " " : spaces)).trim();

export const writeEntries = (entries: readonly string[]): string =>
  entries.map((entry) => oneLine(entry).replaceAll("|", "\\|")).join("\n");

/** Each key point follows its parent, and `depth` counts its ancestors in this list. */
export function writeKeyPoints(points: readonly (KeyPointInput & { depth: number })[]): string {
  return writeEntries(
    points.flatMap(({ text, depth, stance, merged = [], label, modelWritten }) => {
      const own = oneLine(text);
      const isAmbiguous = POINT.exec(own)![3] !== own || DETAIL.test(own);
      return [
        `${"> ".repeat(depth)}${stance ? `(${stance}) ` : ""}${isAmbiguous ? "\\" : ""}${own}`,
        ...merged.map((wording) => `also: ${wording}`),
        ...(label ? [`${modelWritten ? "model-written" : "shown as"}: ${label}`] : []),
      ];
    }),
  );
}

/** A key point that is only text is a string. */
export function readKeyPointCell(cell: string): (string | KeyPointInput)[] {
  const points: KeyPointInput[] = [];
  const ancestors: string[] = [];
  for (const entry of splitEntries(cell)) {
    const [last, detail] = [points.at(-1), DETAIL.exec(entry)];
    if (last && detail?.[1] === "also") last.merged = [...(last.merged ?? []), detail[2]!];
    else if (last && detail)
      Object.assign(last, { label: detail[2] }, detail[1] === "model-written" && { modelWritten: true });
    else {
      const [, marks, stance, text] = POINT.exec(entry)!;
      ancestors.splice(marks!.length / 2);
      const parent = ancestors.at(-1);
      points.push({ text: text!, ...(stance && { stance: stance as Stance }), ...(parent && { parent }) });
      ancestors.push(text!);
    }
  }
  return points.map((point) => (Object.keys(point).length === 1 ? point.text : point));
}

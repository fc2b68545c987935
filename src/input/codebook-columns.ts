// What each column of a codebook is for. "Code" and "Theme" mean different things in different trades, so
// their values decide: in "Code, Theme" the code is a number, and in "Theme, Code" the theme is a net.
import { KpaError } from "../core/errors.js";
import { conventionalColumn, listColumns } from "./columns.js";
import { headerWords } from "./headers.js";
import { SETTINGS_COLUMNS } from "./list-settings.js";
import { filledValues, type Messages, type Table } from "./table.js";
import { listSome, quote } from "./wording.js";

const names = (list: string): string[] => list.split(", ");

const LABEL = names(
  "label, code label, theme label, category label, code name, theme name, category name, subtheme, sub theme, " +
    "subcode, sub code, subcategory, sub category, subtopic, sub topic, child code, name, code text, title, labels",
);
const CODE = names("code, codes");
const SUBJECT = names("theme, category, themes, categories, tag, subject");
const DESCRIPTION = names(
  "description, definition, code description, code definition, theme description, desc, meaning, when to use, " +
    "inclusion criteria, includes, guidance, explanation, details, memo, notes",
);
const TOPIC = names("topic, question");
const OTHERS = {
  id: names("code id, theme id, code number, code no, code value, id, number, no, value, key, ref"),
  net: names(
    "net, nets, net label, net name, net code, net id, parent, parent code, parent id, parent label, parent theme, " +
      "parent category, main theme, main category, main code, group, code group, family",
  ),
  subnet: names("subnet, sub net"),
  examples: names(
    "examples, example, example responses, example response, example quotes, example quote, example verbatims, " +
      "example comments, sample responses, sample quotes, quotes, verbatims",
  ),
  stance: names("stance, side"),
  wordings: names("wordings, wording"),
  searches: names("searches, search"),
  keyPoints: names("key points, key point, keypoints"),
  catchAll: names("catch all, catchall"),
  modelWritten: names("model written"),
};

/** Names that prove a row to be a codebook's header. */
export const CODEBOOK_NAMES = [...LABEL.slice(0, 13), ...CODE, "theme", "net", "description", "definition"];

export type CodebookColumns = { label: number } & Partial<
  Record<keyof typeof OTHERS | "description" | "topic", number>
>;

export const isListHeader = (name: string): boolean =>
  [...LABEL, ...CODE, ...SUBJECT, "text", "topic", "topics", "codebook", "code frame"].includes(headerWords(name));

export function findCodebookColumns(table: Table, messages: Messages): CodebookColumns {
  const used = new Set<number>();
  const take = (...list: string[]): number | undefined => {
    const column = list.map((name) => conventionalColumn(table, name)).find((at) => at !== undefined && !used.has(at));
    if (column !== undefined) used.add(column);
    return column;
  };
  const label = take(...LABEL, ...(codesAreLabels(table) ? CODE : []), ...SUBJECT, "text", "topic", ...DESCRIPTION);
  if (label === undefined) {
    throw new KpaError(`There is no column of labels. Name one "label". The columns are ${listColumns(table)}.`);
  }
  const columns: CodebookColumns = {
    label,
    id: take(...OTHERS.id.slice(0, 5), ...CODE, ...OTHERS.id),
    net: take(...OTHERS.net, ...SUBJECT, ...(/^sub ?topic$/.test(headerWords(table.columns[label]!)) ? ["topic"] : [])),
    description: take(...DESCRIPTION),
    topic: take(...TOPIC),
  };
  for (const role of [
    "subnet",
    "examples",
    "stance",
    "wordings",
    "searches",
    "keyPoints",
    "catchAll",
    "modelWritten",
  ] as const) {
    columns[role] = take(...OTHERS[role]);
  }
  const unused = table.columns.filter(
    (name, at) => !used.has(at) && !SETTINGS_COLUMNS.includes(headerWords(name)) && filledValues(table, at).length > 0,
  );
  if (unused.length > 0) {
    const listed = listSome(
      unused.map((name) => quote(name)),
      20,
    );
    messages.notes.push(`Not used: ${listed}. The columns that count are label, code, net, description and examples.`);
  }
  return columns;
}

/** Whether the codes are words, and are not short names for a column of subjects that has one for each. */
function codesAreLabels(table: Table): boolean {
  const [code, subject] = [conventionalColumn(table, ...CODE), conventionalColumn(table, ...SUBJECT)];
  if (code === undefined) return false;
  const codes = filledValues(table, code);
  const areWords =
    codes.filter((value) => /\p{L}{2}/u.test(value) && !/^\S{0,12}\d$/.test(value)).length > codes.length / 2;
  return (
    areWords && (subject === undefined || subject < code || new Set(filledValues(table, subject)).size < codes.length)
  );
}

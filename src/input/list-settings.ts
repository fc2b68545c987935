// The settings that a list of key points or themes was counted with. They travel with the list, so that it gives the
// same counts again.
import { z } from "zod";
import { KpaError } from "../core/errors.js";
import type { Run } from "../core/result.js";
import { conventionalColumn } from "./columns.js";
import type { Document } from "./document.js";
import { filledValues, type Table } from "./table.js";
import { quote } from "./wording.js";

/** Each has its column, and its values other than the default. A list can name only a preset, never a folder or a download. */
const SETTINGS = {
  strictness: { column: "strictness", usual: "normal", values: ["loose", "strict"] },
  model: { column: "model preset", usual: "standard", values: ["accurate", "fast", "multilingual"] },
  keepNonAnswers: { column: "keep non answers", usual: false, values: [true] },
} as const;

export type ListSettings = { [Name in keyof typeof SETTINGS]?: (typeof SETTINGS)[Name]["values"][number] };

const ENTRIES = Object.entries(SETTINGS) as [
  keyof ListSettings,
  { column: string; usual: unknown; values: readonly unknown[] },
][];

export const SETTINGS_COLUMNS: readonly string[] = ENTRIES.map(([, { column }]) => column);

const unusual = (options: Record<string, unknown>): ListSettings =>
  Object.fromEntries(
    ENTRIES.flatMap(([name, { values }]) => (values.includes(options[name]) ? [[name, options[name]]] : [])),
  );

/** The headers to add to an exported list, each with the value that all its rows get. Defaults are left out. */
export function settingsColumns(options: Run["options"]): Map<string, string> {
  const settings = Object.entries(unusual(options)) as [keyof ListSettings, unknown][];
  return new Map(settings.map(([name, value]) => [SETTINGS[name].column.replaceAll(" ", "_"), String(value)]));
}

const withRun = z.object({ run: z.object({ options: z.record(z.string(), z.unknown()) }) });

/** Those of a table's columns, or of an earlier result's run. */
export function settingsIn(document: Document): { settings?: ListSettings } {
  const options =
    "table" in document ? fromTable(document.table) : withRun.safeParse(document.result[0]?.value).data?.run.options;
  const settings = unusual(options ?? {});
  return Object.keys(settings).length > 0 ? { settings } : {};
}

function fromTable(table: Table): Record<string, unknown> {
  const found = ENTRIES.map(([name, { column, usual, values }]) => {
    const at = conventionalColumn(table, column);
    const given = new Set(at === undefined ? [] : filledValues(table, at).map((value) => value.toLowerCase()));
    const allowed = [usual, ...values];
    const value = allowed.find((own) => given.has(String(own)));
    if (given.size > (value === undefined ? 0 : 1)) {
      throw new KpaError(
        `The column ${quote(table.columns[at!]!)} holds ${[...given].map((own) => quote(own)).join(", ")}. Give all rows the same one of ${allowed.join(", ")}.`,
      );
    }
    return [name, value];
  });
  return Object.fromEntries(found);
}

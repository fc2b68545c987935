// Codebooks name their nets in two ways. In one, each net has a row like any code, and a name with no row is a
// mistake. In the other, nets appear only in the net column. A file is of the second kind if no net in it has a row.
import { distance } from "fastest-levenshtein";
import { KpaError } from "../core/errors.js";
import type { ThemeInput } from "../core/inputs.js";
import { foldName } from "./columns.js";
import type { Messages } from "./table.js";
import { listSome, quote } from "./wording.js";

export interface CodebookRow {
  /** Its label is empty if the row only names a net. */
  theme: ThemeInput;
  /** The net, then the subnet, where they are filled in. */
  nets: string[];
}

const MAX_NETS_COMPARED = 200;

const keyOf = ({ topic }: ThemeInput, name: string | number): string => `${topic ?? ""}\n${foldName(String(name))}`;

/** Sets each theme's parent, and adds the nets that have no row. `netsLead` says that their column comes first. */
export function addImpliedNets(given: readonly CodebookRow[], netsLead: boolean, messages: Messages): ThemeInput[] {
  const filled = netsLead && namesNetsOnce(given) ? fillDown(given, messages) : given;
  const rows = filled.map(({ theme, nets }): CodebookRow => {
    if (theme.label !== "") return { theme, nets };
    if (nets.length === 0) throw new KpaError(`Row ${theme.row} has no label. Give it one, or delete the row.`);
    return { theme: { ...theme, label: nets.at(-1)! }, nets: nets.slice(0, -1) };
  });
  if (!netsAreImplied(rows)) {
    warnOfEmptyNets(rows, messages);
    return rows.map(({ theme, nets }) => (nets.length > 0 ? { ...theme, parent: nets.at(-1) } : theme));
  }
  // A row under a net of its own name, such as "Other" under "Other", stands for that net.
  const own = rows.map(({ theme, nets }) => ({ theme, nets: nets.filter((net) => !isOwn(theme, net)) }));
  const known = new Set(
    rows.filter(({ nets }, at) => nets.length > own[at]!.nets.length).map(({ theme }) => keyOf(theme, theme.label)),
  );
  const added: ThemeInput[] = [];
  const themes = own.flatMap(({ theme, nets }) => {
    const from = added.length;
    for (const [level, label] of nets.entries()) {
      if (known.has(keyOf(theme, label))) continue;
      known.add(keyOf(theme, label));
      const { row, topic } = theme;
      added.push({ label, row, ...(topic && { topic }), ...(level > 0 && { parent: nets[level - 1] }) });
    }
    return [...added.slice(from), nets.length > 0 ? { ...theme, parent: nets.at(-1) } : theme];
  });
  messages.notes.push(`Nets with no row of their own: ${listSome(added.map(({ label }) => quote(label)))}.`);
  warnOfNearNames(added, messages);
  return themes;
}

const isOwn = (theme: ThemeInput, net: string): boolean => foldName(net) === foldName(theme.label);

function rowKeys(rows: readonly CodebookRow[]): Set<string> {
  return new Set(
    rows
      .filter(({ theme, nets }) => theme.label !== "" && !nets.some((net) => isOwn(theme, net)))
      .flatMap(({ theme }) => [keyOf(theme, theme.label), keyOf(theme, theme.id ?? "")]),
  );
}

/** One stray name, or a number, which can't serve as a label, is a missing row and not a layout. */
function netsAreImplied(rows: readonly CodebookRow[]): boolean {
  const keys = rowKeys(rows);
  const named = rows.flatMap(({ theme, nets }) => nets.map((net) => ({ net, key: keyOf(theme, net), theme })));
  const isLayout =
    new Set(named.map(({ key }) => key)).size < named.length ||
    (rows.length > 1 && rows.every(({ nets }) => nets.length > 0));
  return (
    isLayout &&
    named.some(({ net, theme }) => !isOwn(theme, net)) &&
    named.every(({ net, key }) => !keys.has(key) && /\p{L}/u.test(net))
  );
}

/** Each net is written once, at the top of its codes, as merged cells come out in a CSV. */
function namesNetsOnce(rows: readonly CodebookRow[]): boolean {
  const keys = rowKeys(rows);
  const named = rows.flatMap(({ theme, nets }) => nets.map((net) => keyOf(theme, net)));
  return (
    (rows[0]?.nets.length ?? 0) > 0 &&
    named.length >= 2 &&
    rows.some(({ nets }) => nets.length === 0) &&
    rows.every(({ nets }) => nets.length <= 1) &&
    new Set(named).size === named.length &&
    !named.some((key) => keys.has(key))
  );
}

function fillDown(rows: readonly CodebookRow[], messages: Messages): CodebookRow[] {
  messages.notes.push("Each net is written once, so it holds the rows below it, up to the next net.");
  let above: string[] = [];
  return rows.map(({ theme, nets }) => {
    if (nets.length > 0) above = nets;
    return { theme, nets: above };
  });
}

function warnOfNearNames(nets: readonly ThemeInput[], messages: Messages): void {
  for (const [at, net] of nets.slice(0, MAX_NETS_COMPARED).entries()) {
    const name = foldName(net.label);
    const similar = nets.slice(0, at).find(({ label, topic }) => {
      const differsInNumber = label.replace(/\D/g, "") !== net.label.replace(/\D/g, "");
      return topic === net.topic && !differsInNumber && distance(foldName(label), name) <= Math.min(2, name.length / 4);
    });
    if (!similar) continue;
    messages.warnings.push(
      `Row ${net.row} names the net ${quote(net.label)}, and row ${similar.row} ${quote(similar.label)}. If they are one, spell them alike.`,
    );
  }
}

function warnOfEmptyNets(rows: readonly CodebookRow[], messages: Messages): void {
  const net = rows.find(({ theme }) => /^NET\b|\((?:NET|Net|net)\)$|^Net:/.test(theme.label))?.theme;
  if (!net || rows.some(({ nets }) => nets.length > 0)) return;
  messages.warnings.push(
    `Row ${net.row}, ${quote(net.label)}, looks like a net but holds no code. Name each code's net in a column "net".`,
  );
}

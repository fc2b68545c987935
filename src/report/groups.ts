// How every format writes groups, their shares and their tests.
import { formatCount } from "../core/printable.js";
import type { ResponseGroup, Share } from "../core/result.js";
import type { Banner, Change, Crosstab, Row, Test } from "./crosstab.js";
import { formatShare } from "./summary.js";

export const GROUPS_NOTE =
  "Ranges are 95% intervals. ▲ and ▼ mark a group whose share differs from everyone else's, after Holm's correction for all the comparisons of themes, or of key points. A line that holds others counts their responses too.";

export const groupName = ({ value }: Pick<ResponseGroup, "value">): string => value || "(blank)";

export const describeGroup = (group: Pick<ResponseGroup, "value" | "size">): string =>
  `${groupName(group)} (n = ${formatCount(group.size)})`;

export const formatRange = ({ low, high }: Omit<Share, "share">): string =>
  `${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)}`;

export const formatInterval = (share: Share): string => `${formatShare(share.share)} (${formatRange(share)})`;

export const markOf = ({ differs }: Test): string => (differs === null ? "" : differs === "higher" ? " ▲" : " ▼");

export const formatGroupShare = (share: Share & Test): string => formatInterval(share) + markOf(share);

/** In percentage points. */
export function formatChange(change: Change): string {
  const points = Math.abs(100 * change.difference).toFixed(1);
  return `${points === "0.0" ? "" : change.difference < 0 ? "−" : "+"}${points}${markOf(change)}`;
}

export const changeHeading = ({ groups, waves }: Banner): string =>
  `Change, ${waves!.map((place) => groupName(groups[place]!)).join(" to ")} (points)`;

const formatP = (p: number): string => (p < 0.001 ? "<0.001" : p.toFixed(3));

export const formatTest = ({ p, unadjustedP }: Test): string =>
  p === undefined || unadjustedP === undefined ? "" : `p ${formatP(p)}, unadjusted ${formatP(unadjustedP)}`;

/** The rows of bases under a table's header. */
export const baseRows = ({ weighted }: Pick<Crosstab, "weighted">) =>
  weighted
    ? ([
        ["Unweighted base", "size"],
        ["Weighted base", "weightedSize"],
        ["Effective base", "effectiveSize"],
      ] as const)
    : ([["Base", "size"]] as const);

export const rowText = ({ text, stance }: Pick<Row, "text" | "stance">): string =>
  stance ? `(${stance}) ${text}` : text;

/** "Council_District" as a reader would write it. */
export const fieldName = (field: string): string => field.replace(/(?<=[^_])_(?=[^_])/g, " ");

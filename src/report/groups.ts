// What the terminal table and Markdown both say about groups.
import { formatCount } from "../core/printable.js";
import type { GroupShare, KeyPoint, ResponseGroup, Share, TopicResult } from "../core/result.js";
import { formatShare } from "./summary.js";

export const GROUPS_NOTE =
  "Ranges are 95% intervals. ▲ and ▼ mark a group whose share differs from everyone else's, after Holm's correction for all the comparisons made.";

export const groupName = ({ value }: Pick<ResponseGroup, "value">): string => value || "(blank)";

export const describeGroup = (group: ResponseGroup): string => `${groupName(group)} (n = ${formatCount(group.size)})`;

export const formatInterval = ({ share, low, high }: Share): string =>
  `${formatShare(share)} (${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)})`;

export const formatGroupShare = (share: GroupShare): string =>
  formatInterval(share) + (share.differs === null ? "" : share.differs === "higher" ? " ▲" : " ▼");

export interface Comparison {
  field: string;
  groups: ResponseGroup[];
  rows: { keyPoint: KeyPoint; shares: GroupShare[] }[];
}

export function comparisons({ groups = [], keyPoints }: TopicResult): Comparison[] {
  return [...new Set(groups.map(({ field }) => field))].map((field) => ({
    field,
    groups: groups.filter((group) => group.field === field),
    rows: keyPoints.map((keyPoint) => ({
      keyPoint,
      shares: (keyPoint.groups ?? []).filter((share) => share.field === field),
    })),
  }));
}

/** "Council_District" as a reader would write it. */
export const fieldName = (field: string): string => field.replace(/(?<=[^_])_(?=[^_])/g, " ");

import { createContext, type VNode } from "preact";
import type { Match, Response } from "../../core/result.js";
import type { PagePoint, PageTheme } from "../../report/page-data.js";

/** The places where the review app adds its controls to the report. `topic` is the topic's index. */
export interface Tools {
  topic(topic: number): VNode;
  /** For the top of an open theme. */
  theme(topic: number, theme: PageTheme): VNode;
  /** For the top of a theme that the codebook lacks. */
  suggested(topic: number, theme: { label: string; description: string | null }): VNode;
  point(topic: number, point: PagePoint): VNode;
  /** `point` is the key point that the response is listed under, as a match or as rejected. Under a theme there is none. */
  response(topic: number, response: Response, point?: PagePoint, match?: Match): VNode;
  /** For the results of a search. */
  found(topic: number, query: string, responses: readonly Response[]): VNode;
}

export const ToolsContext = createContext<Tools | null>(null);

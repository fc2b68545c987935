import { createContext, type VNode } from "preact";
import type { Match, Response, ThemeMatch } from "../../core/result.js";
import type { PagePoint, PageTheme } from "../../report/page-data.js";

/** The places where the review app adds its controls to the report. `topic` is the topic's index. */
export interface Tools {
  topic(topic: number): VNode;
  point(topic: number, point: PagePoint): VNode;
  /** `point` is the key point that the response is listed under, as a match or as rejected. */
  response(topic: number, response: Response, point?: PagePoint, match?: Match): VNode;
  theme?(topic: number, theme: PageTheme): VNode;
  /** For a response that is listed under a theme. */
  themeResponse?(topic: number, response: Response, theme: PageTheme, match: ThemeMatch): VNode;
}

export const ToolsContext = createContext<Tools | null>(null);

// The API's routes. Requests are checked against these, and the OpenAPI description is made from them.
import { createRoute, z } from "@hono/zod-openapi";
import { resultSchema } from "../../core/schema.js";
import { editSchema } from "../../review/edits.js";
import { DOWNLOADS, type Download } from "./downloads.js";
import {
  countsSchema,
  inspectionSchema,
  listingSchema,
  settingsSchema,
  stateSchema,
  themeCountSchema,
  themeCountsSchema,
} from "./schemas.js";

type JsonContent<Schema> = { description: string; content: { "application/json": { schema: Schema } } };
const json = <Schema extends z.ZodType>(description: string, schema: Schema): JsonContent<Schema> => ({
  description,
  content: { "application/json": { schema } },
});

const bytes = { schema: { type: "string", format: "binary" } } as const;
const failure = { default: json("What went wrong, and the remedy", z.object({ error: z.string() })) };
const params = z.object({ id: z.string() });
const state = { 200: json("The project", stateSchema), ...failure };
const started = { 202: json("The project. Ask for it until `running` is null", stateSchema), ...failure };
const settings = { params, body: { ...json("Settings", settingsSchema), required: true } };
const wholeNumber = z.string().regex(/^\d{1,9}$/, "Give a whole number.");
const query = z.object({
  revision: wholeNumber.optional().describe("If given, the request is refused unless the project is at this revision."),
});

const named = z.object({
  name: z
    .string()
    .min(1)
    .max(255)
    .describe("A label, whose extension hints at the format. It is never used as a path."),
});
const ofTopic = params.extend({ topic: wholeNumber });
const howMany = z.int().min(1).max(100).default(10);
const among = z.enum(["uncoded", "others"]).default("uncoded").describe("Those with no theme, or with other themes.");
const responseIds = z.array(z.string());
const effect = z
  .object({
    rows: z.int(),
    changed: z.number().describe("The share of the other responses' themes that they changed."),
  })
  .nullable()
  .describe("What the latest coded rows did. Null until there are enough.");

export const ROUTES = {
  llm: createRoute({
    method: "get",
    path: "/api/llm",
    summary: "Say what an analysis sends to a language model",
    responses: { 200: json("Null if the server has none", z.object({ notice: z.string().nullable() })), ...failure },
  }),
  list: createRoute({
    method: "get",
    path: "/api/projects",
    summary: "List the projects, newest first",
    responses: { 200: json("The projects", listingSchema), ...failure },
  }),
  create: createRoute({
    method: "post",
    path: "/api/projects",
    summary: "Upload a file of responses",
    request: {
      query: named.extend({
        after: z
          .string()
          .optional()
          .describe("A reviewed project's id. The file is its next wave, counted against its themes and key points."),
      }),
      body: { content: { "*/*": bytes } },
    },
    responses: { 201: json("The new project", stateSchema), ...failure },
  }),
  state: createRoute({
    method: "get",
    path: "/api/projects/{id}",
    summary: "Get a project's edits and progress",
    request: { params },
    responses: state,
  }),
  delete: createRoute({
    method: "delete",
    path: "/api/projects/{id}",
    summary: "Delete a project and its files",
    request: { params },
    responses: { 204: { description: "Deleted" }, ...failure },
  }),
  copy: createRoute({
    method: "post",
    path: "/api/projects/{id}/copies",
    summary: "Start another project from the same upload and settings, to analyse it again",
    request: {
      params,
      query: z.object({ keep: z.literal("themes").optional().describe("Starts from the reviewed themes and coding.") }),
    },
    responses: { 201: json("The new project", stateSchema), ...failure },
  }),
  setCodebook: createRoute({
    method: "put",
    path: "/api/projects/{id}/codebook",
    summary: "Upload a codebook, or a reviewed result, for the analysis to count against",
    request: { params, query: named, body: { content: { "*/*": bytes } } },
    responses: state,
  }),
  removeCodebook: createRoute({
    method: "delete",
    path: "/api/projects/{id}/codebook",
    summary: "Remove the codebook, so that the analysis finds the themes",
    request: { params },
    responses: state,
  }),
  configure: createRoute({
    method: "put",
    path: "/api/projects/{id}/settings",
    summary: "Save the settings without starting the analysis",
    request: settings,
    responses: state,
  }),
  inspect: createRoute({
    method: "post",
    path: "/api/projects/{id}/preview",
    summary: "See how the file would be read",
    request: settings,
    responses: { 200: json("As `kpa inspect` gives it", inspectionSchema), ...failure },
  }),
  languages: createRoute({
    method: "post",
    path: "/api/projects/{id}/languages",
    summary: "Check that the model can read the languages of the responses",
    request: settings,
    responses: { 200: json("Null if it can", z.object({ warning: z.string().nullable() })), ...failure },
  }),
  analyse: createRoute({
    method: "post",
    path: "/api/projects/{id}/analysis",
    summary: "Start the analysis",
    request: settings,
    responses: started,
  }),
  recount: createRoute({
    method: "post",
    path: "/api/projects/{id}/count",
    summary: "Start counting the edited list",
    request: { params },
    responses: started,
  }),
  cancel: createRoute({
    method: "delete",
    path: "/api/projects/{id}/run",
    summary: "Cancel the analysis or count",
    request: { params },
    responses: state,
  }),
  draft: createRoute({
    method: "get",
    path: "/api/projects/{id}/draft",
    summary: "Get the result before any edit",
    request: { params },
    responses: { 200: json("The result", resultSchema), ...failure },
  }),
  counts: createRoute({
    method: "get",
    path: "/api/projects/{id}/count",
    summary: "Get the models' matches from the last recount",
    request: { params },
    responses: { 200: json("For each topic, or null where it was never recounted", countsSchema), ...failure },
  }),
  themeCounts: createRoute({
    method: "get",
    path: "/api/projects/{id}/themes",
    summary: "Get the models' matches from the last count of the themes",
    request: { params },
    responses: {
      200: json("For each topic, or null where they were never counted again", themeCountsSchema),
      ...failure,
    },
  }),
  countThemes: createRoute({
    method: "post",
    path: "/api/projects/{id}/themes/{topic}/count",
    summary: "Learn from the coded responses and count a topic's themes. It is slow only when the themes have changed",
    request: { params: ofTopic },
    responses: { 200: json("The models' matches, which are also saved", themeCountSchema), ...failure },
  }),
  toCode: createRoute({
    method: "post",
    path: "/api/projects/{id}/themes/{topic}/to-code",
    summary: "Choose the responses that would teach most",
    request: {
      params: ofTopic,
      body: {
        ...json("How many, and which not", z.object({ count: howMany, skipped: responseIds.default([]) })),
        required: true,
      },
    },
    responses: { 200: json("Empty when none is left", z.object({ responseIds, effect })), ...failure },
  }),
  similar: createRoute({
    method: "post",
    path: "/api/projects/{id}/themes/{topic}/similar",
    summary: "Find the responses that lack a theme and are most like its own",
    request: {
      params: ofTopic,
      body: { ...json("The theme", z.object({ themeId: z.string(), count: howMany, among })), required: true },
    },
    responses: { 200: json("Nearest first", z.object({ responseIds })), ...failure },
  }),
  edit: createRoute({
    method: "post",
    path: "/api/projects/{id}/edits",
    summary: "Make an edit. It is on disk when the answer comes",
    request: { params, query, body: { ...json("The edit", editSchema), required: true } },
    responses: state,
  }),
  undo: createRoute({
    method: "delete",
    path: "/api/projects/{id}/edits/last",
    summary: "Undo the last edit",
    request: { params, query },
    responses: state,
  }),
  redo: createRoute({
    method: "post",
    path: "/api/projects/{id}/edits/redo",
    summary: "Make the last undone edit again",
    request: { params, query },
    responses: state,
  }),
  audit: createRoute({
    method: "get",
    path: "/api/projects/{id}/audit/{topic}",
    summary: "Draw the next response to judge",
    request: { params: ofTopic, query: z.object({ of: z.enum(["keyPoints", "themes"]).default("keyPoints") }) },
    responses: { 200: json("Null when all are judged", z.object({ responseId: z.string().nullable() })), ...failure },
  }),
  download: createRoute({
    method: "get",
    path: "/api/projects/{id}/exports/{file}",
    summary: "Export the result, with every edit",
    request: { params: params.extend({ file: z.enum(Object.keys(DOWNLOADS) as Download[]) }) },
    responses: { 200: { description: "The file", content: { "*/*": bytes } }, ...failure },
  }),
};

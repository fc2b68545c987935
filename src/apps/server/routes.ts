// The API's routes. Requests are checked against these, and the OpenAPI description is made from them.
import { createRoute, z } from "@hono/zod-openapi";
import { resultSchema } from "../../core/schema.js";
import { editSchema } from "../../review/edits.js";
import { DOWNLOADS, type Download } from "./downloads.js";
import { countsSchema, inspectionSchema, listingSchema, settingsSchema, stateSchema } from "./schemas.js";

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

export const ROUTES = {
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
      query: z.object({
        name: z
          .string()
          .min(1)
          .max(255)
          .describe("A label, whose extension hints at the format. It is never used as a path."),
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
    request: { params },
    responses: { 201: json("The new project", stateSchema), ...failure },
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
    request: { params: params.extend({ topic: wholeNumber }) },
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

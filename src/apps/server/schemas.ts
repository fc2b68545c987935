// The shapes of the API, which are also those of the files that it keeps.
import { z } from "zod";
import { resultSchema } from "../../core/schema.js";
import { INPUT_FORMATS } from "../../input/file-options.js";
import { editSchema } from "../../review/edits.js";

const name = z.string().max(10_000);
const wave = z.string().trim().min(1).max(100);
const names = z.array(name).max(100);

/** The model is a preset's name or nothing, so no request can name a path. */
export const settingsSchema = z
  .strictObject({
    inputFormat: z.enum(INPUT_FORMATS),
    encoding: name,
    separator: name,
    sheet: name,
    headerRow: z.int().min(0),
    headerRows: z.int().min(1),
    textColumns: names,
    idColumn: name,
    topic: name,
    topicColumn: name,
    stanceColumn: name,
    weightColumn: name,
    autoColumns: z.boolean(),
    by: names,
    where: names,
    keepNonAnswers: z.boolean(),
    keepModerated: z.boolean(),
    k: z.int().min(1),
    themes: z.int().min(0),
    waves: z.tuple([wave, wave]).describe("After an earlier project: the name of its wave, and of this one."),
    pairs: z
      .array(z.object({ topic: name.nullable(), earlier: z.int().min(0).nullable() }))
      .describe(
        "After an earlier project: the place there of each question whose wording differs, or null to leave it out.",
      ),
    strictness: z.enum(["loose", "normal", "strict"]),
    stance: z.literal("auto"),
    model: z.enum(["standard", "accurate", "fast", "multilingual"]),
  })
  .partial()
  .meta({ id: "Settings", description: "As the flags of `kpa analyze`. What is left out is detected." });
export type Settings = z.infer<typeof settingsSchema>;

const step = z.enum(["analysis", "count"]);
export type Step = z.infer<typeof step>;

/** What a project starts from, besides its upload. */
const sources = {
  codebook: z
    .object({
      name: z.string(),
      themes: z.int(),
      coded: z.int().describe("How many coded responses came with it, as they do with a reviewed result."),
      notes: z.array(z.string()),
    })
    .optional(),
  earlier: z
    .object({ name: z.string(), topics: z.array(z.string().nullable()), waves: z.array(z.string()) })
    .optional()
    .describe("The reviewed project whose themes and key points this file is counted against."),
};

export const PROJECT_VERSION = 1;

/** `project.json`. */
export const projectSchema = z.object({
  format: z.literal("kpa-project"),
  version: z.literal(PROJECT_VERSION),
  name: z.string(),
  created: z.string(),
  settings: settingsSchema,
  ...sources,
  /** The step that was started and has not ended. */
  pending: step.nullable(),
  /** Why the last step failed. */
  problem: z.string().nullable(),
  revision: z.int(),
  edits: z.array(editSchema),
  /** The edits that were undone since the last new one. The last is the first to redo. */
  undone: z.array(editSchema).default([]),
});
export type Project = z.infer<typeof projectSchema>;

const topic = resultSchema.shape.topics.element.shape;
const keyPointCount = z.object({
  keyPoints: z.array(topic.keyPoints.element.pick({ id: true, text: true, stance: true, matches: true })),
  unmatched: topic.unmatched,
});

/** `counts.json`. */
export const countsSchema = z.array(
  keyPointCount
    .extend({ earlier: z.array(keyPointCount).optional().describe("The counts before it, newest first.") })
    .nullable(),
);

const theme = topic.themes.unwrap().element;
export const themeCountSchema = z.object({
  themes: z.array(theme.pick({ matches: true, reliability: true }).extend({ keys: z.array(z.string()) })),
  coded: topic.coded.unwrap(),
  reliability: topic.reliability,
});

/** `theme-counts.json`. */
export const themeCountsSchema = z.array(themeCountSchema.nullable());

const progress = z.object({ label: z.string(), done: z.number(), total: z.number() });

export const stateSchema = z
  .object({
    id: z.string(),
    name: z.string().describe("The name of the uploaded file."),
    created: z.string(),
    settings: settingsSchema,
    ...sources,
    analysed: z.boolean(),
    running: progress.extend({ step }).nullable(),
    reading: progress
      .nullable()
      .describe("How far the models are with the responses, while a request about themes waits."),
    problem: z.string().nullable().describe("Why the last analysis or count failed."),
    revision: z.int().describe("Rises with every edit, undo and redo."),
    edits: z.array(editSchema),
    undone: z.array(editSchema).describe("The edits that can be redone, the last one first."),
  })
  .meta({ id: "Project" });
export type State = z.infer<typeof stateSchema>;

export const listingSchema = z.array(
  stateSchema
    .pick({
      id: true,
      name: true,
      created: true,
      settings: true,
      codebook: true,
      earlier: true,
      analysed: true,
      running: true,
      problem: true,
    })
    .extend({ edits: z.int() }),
);
export type Listing = z.infer<typeof listingSchema>;

const count = z.int();
export const inspectionSchema = z
  .object({
    format: z.enum(INPUT_FORMATS),
    encoding: z.string().nullable(),
    separator: z.string().nullable(),
    sheet: z.string().nullable(),
    sheets: z.array(z.object({ name: z.string(), hidden: z.boolean() })),
    headerRows: z.array(count),
    rows: count,
    columns: z.array(
      z.object({
        name: z.string(),
        code: z.string().nullable(),
        role: z.enum(["text", "id", "topic", "stance", "weight", "kept", "unused"]),
        examples: z.array(z.string()),
      }),
    ),
    questions: z.array(
      z.object({
        column: z.string(),
        topics: z.array(z.string().nullable()),
        responses: count,
        skipped: z.array(z.object({ reason: z.string(), rows: count, first: z.array(count) })),
      }),
    ),
    preview: z.array(z.object({ row: count, cells: z.array(z.string()) })),
    notes: z.array(z.string()),
    warnings: z.array(z.string()),
    problem: z.string().nullable().describe("Why an analysis would stop."),
  })
  .meta({ id: "Inspection" });

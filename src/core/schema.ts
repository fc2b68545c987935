// The one definition of the result format, version 1. Later versions add fields and never change these.

import { z } from "zod";

const count = z.int().min(0);
const score = z.number().min(0).max(1);
const stance = z.enum(["pro", "con"]).nullable();
const row = {
  id: z.string().describe("Unique in its topic: the user's own id, or the row. A repeated id gets a suffix."),
  originalId: z.string().optional().describe("The id as the user wrote it, present only when id has a suffix."),
  row: z.int().describe("The number that a spreadsheet shows."),
  text: z.string(),
};
const span = {
  responseId: z.string(),
  start: count.describe("An offset into the response's text, in UTF-16 code units."),
  end: count.describe("The offset just past the span."),
};

const interval = { share: score, low: score, high: score };
const mark = z.literal(true).optional();
const audited = z.object({ hits: count, total: count, ...interval });
const audit = z.object({ responses: count, precision: audited, recall: audited });
const group = { field: z.string(), value: z.string().describe("Empty for the responses that have none.") };

/** What a key point and a theme both get where responses are sampled, weighted or grouped. */
const estimates = {
  interval: z
    .object({ low: score, high: score })
    .optional()
    .describe("The 95% interval of the share, if a sample of the topic's responses was counted."),
  distinctCount: count.optional().describe("The count with each campaign counted once."),
  weighted: z.object(interval).optional().describe("The weighted share, with its 95% interval."),
  groups: z
    .array(
      z.object({
        ...group,
        count,
        ...interval,
        p: score,
        unadjustedP: score.optional(),
        differs: z.enum(["higher", "lower"]).nullable(),
      }),
    )
    .optional()
    .describe(
      "The share in each group. p compares it with all other responses, corrected for every test of the topic's key points, or of its themes.",
    ),
};
const match = { ...span, score, accepted: mark.describe("A person confirmed or made this match.") };
const agreement = z.object({ precision: score.nullable(), recall: score.nullable() });

const student = z
  .object({
    share: score.describe("The estimated share of the decisions that it made."),
    agreement: score.describe("The estimated F1 of all the matches, against verifying every one."),
  })
  .nullable();

const run = z.object({
  version: z.string().describe("The version of the package."),
  command: z.enum(["analyze", "match"]),
  method: z.string(),
  parameters: z
    .record(z.string(), z.union([z.string().min(1), z.number(), z.null()]))
    .optional()
    .describe("For a paper's method, the value of each of its parameters."),
  options: z.object({
    k: z.int().min(1).nullable(),
    strictness: z.enum(["loose", "normal", "strict"]),
    model: z.string(),
    keepNonAnswers: z.boolean(),
    verifyAll: mark,
    by: z.array(z.string()).optional(),
    stance: z.literal("auto").optional(),
    waves: z.array(z.string()).optional().describe("The surveys that a review has put side by side, oldest first."),
    sample: z.int().min(1).optional(),
    themes: count.optional().describe("How many themes were asked for."),
    where: z.array(z.string()).optional().describe("The conditions that rows had to meet, each as NAME=VALUE."),
  }),
  models: z.array(
    z.object({
      role: z.string(),
      id: z.string(),
      revision: z.string().nullable().describe("The hub commit; null for a folder."),
      adapter: z
        .object({ name: z.string(), hash: z.string() })
        .optional()
        .describe("The adapter that was applied, with the SHA-256 of its weights."),
    }),
  ),
  runtime: z.object({ backend: z.enum(["native", "wasm"]), precision: z.enum(["int8", "fp32"]) }),
  verified: z.boolean().describe("Whether a verifier gave the scores. If not, the counts are rougher."),
  threshold: z.number().describe("The lowest score that counts as a match."),
  llm: z
    .object({ model: z.string(), requests: count, promptTokens: count, completionTokens: count })
    .optional()
    .describe("The user's language model, if one was asked. Replies that came from the cache are counted too."),
});

const keyPoint = z.object({
  id: z.string(),
  text: z
    .string()
    .describe("The source span, changed at most in case, spacing and end punctuation, unless it is edited."),
  stance,
  parent: z.string().nullable().describe("The id of a more general key point."),
  theme: z.string().nullable().optional().describe("The id of the theme that it sits under, if there are themes."),
  label: z.string().nullable().optional().describe("Words to show instead of text. They are never matched against."),
  modelWritten: mark.describe("A language model wrote its label."),
  source: z.object(span).nullable().describe("Where the text is quoted from; null for a supplied key point."),
  count: count.describe("Responses, not sentences, that match this key point itself."),
  share: score.describe("The count over the topic's denominator."),
  subtreeCount: count.describe("Responses that match this key point or one below it, each counted once."),
  ...estimates,
  opposes: z.array(z.string()).optional().describe("The ids of key points that say the opposite."),
  edited: mark.describe("A person wrote or reworded the text."),
  stale: mark.describe("Its figures are from before it was reworded or added."),
  moved: mark.describe("A person set its parent."),
  merged: z.array(z.string()).optional().describe("The wordings of key points that were merged into it."),
  mergedInReview: mark.describe("A person merged another key point into it, in the review of this result."),
  rejected: z.array(z.string()).optional().describe("The ids of responses that a person took out of it."),
  matches: z.array(z.object(match)).describe("One for each response, best first."),
});

const theme = z.object({
  id: z.string().describe("The codebook's code, if it has one."),
  label: z.string(),
  description: z.string().nullable(),
  modelWritten: mark.describe("A language model wrote its label, and any description."),
  parent: z.string().nullable().describe("The id of the net that holds it."),
  stance: stance.optional().describe("In a debate, the side whose responses it counts."),
  examples: z.array(z.string()).optional(),
  wordings: z.array(z.string()).optional().describe("The labels that are matched against, if not label itself."),
  searches: z.array(z.string()).optional().describe("Every response that has one of these texts in it is a match."),
  stale: mark.describe("Its figures are from before it was reworded or added."),
  catchAll: mark.describe("It takes the responses that no other theme does."),
  count: count.describe("Its own responses, and those of the themes and key points that it holds, each counted once."),
  share: score.describe("The count over the topic's denominator."),
  sentiment: z
    .object({ positive: count, negative: count, neutral: count })
    .optional()
    .describe("They add up to the count. Absent if the models can't read sentiment."),
  ...estimates,
  reliability: agreement
    .extend({ coded: count.describe("How many of the coded rows have this theme.") })
    .optional()
    .describe("Cross-validated on the rows that a person coded."),
  matches: z
    .array(
      z.object({
        ...match,
        sentiment: z.enum(["positive", "negative", "neutral"]).optional(),
        searched: mark.describe("It is here only because one of the theme's searches found it."),
        inherited: mark.describe("It is here only through a theme or key point that this one holds."),
      }),
    )
    .describe("One for each response, best first."),
});

const codedTexts = z.array(
  z.object({ text: z.string(), codes: z.array(z.string()).describe("The ids of all its themes.") }),
);

const topic = z.object({
  topic: z.string().nullable().describe("The question or motion; null when none was given."),
  denominator: count.describe("The number of responses, of both sides. Skipped rows are not in it."),
  responses: z.array(
    z.object({
      ...row,
      stance,
      fields: z.record(z.string(), z.string()).describe("Only the columns that the user asked to keep."),
      weight: z.number().min(0).optional().describe("Its survey weight, if weights were given."),
    }),
  ),
  skipped: z.array(
    z.object({
      ...row,
      reason: z.string().describe('"blank", "non-answer", "not in the sample", or the reason that the caller gave.'),
    }),
  ),
  students: z
    .object({ keyPoints: student, themes: student })
    .optional()
    .describe("In a large survey, the quick models that learned from a sample of it, and settled the clear cases."),
  themes: z.array(theme).optional().describe("Found themes are sorted by count. Supplied ones keep their order."),
  keyPoints: z.array(keyPoint).describe("Sorted by count, then by text and id."),
  unmatched: z.array(
    z.object({
      responseId: z.string(),
      nearest: z
        .object({ keyPointId: z.string(), score })
        .nullable()
        .describe("The key point that came closest; null when none could match."),
    }),
  ),
  uncoded: z.array(z.string()).optional().describe("The ids of the responses that are in no theme."),
  suggestedThemes: z
    .array(z.object({ label: z.string(), description: z.string().nullable(), count, responseIds: z.array(z.string()) }))
    .optional()
    .describe("Themes that the codebook lacks, found among the responses that it left uncoded or in a catch-all."),
  reliability: agreement
    .extend({ f1: score.nullable(), coded: count.describe("How many coded rows were learned from.") })
    .optional()
    .describe("Over all themes: cross-validated on the coded rows, and weighted to stand for the others."),
  campaigns: z
    .array(z.object({ id: z.string(), count, distinct: count, responseIds: z.array(z.string()) }))
    .optional()
    .describe("Letters that were sent many times, with their responses and their distinct wordings."),
  effectiveSize: z.number().optional().describe("How many responses of equal weight would tell as much."),
  groups: z.array(z.object({ ...group, size: count, effectiveSize: z.number() })).optional(),
  deleted: z.array(z.string()).optional().describe("The wordings of key points that a person deleted."),
  audit: audit.optional().describe("How the key points' matches compare with a person's judgement of a random sample."),
  themeAudit: audit.optional().describe("The same for the themes."),
  coded: codedTexts
    .optional()
    .describe("The texts that a person coded in review, and that were learned from. Some may be from an earlier file."),
  modelCoded: codedTexts.optional().describe("The texts that a language model coded, and that were learned from."),
});

/** Accepts fields that it doesn't know, and leaves them out of its output. */
export const resultSchema = z
  .object({
    format: z.literal("kpa-result"),
    version: z.literal(1),
    run: run.describe(
      "What is needed to repeat the run. It holds no clock time and no thread count, so equal runs give equal bytes.",
    ),
    topics: z.array(topic),
    warnings: z.array(z.string()).describe("What a reader of the counts should know, a sentence each."),
  })
  .meta({
    title: "kpa result",
    description: "Key points with counts. Later versions add fields and never change these.",
  });

/** The published JSON Schema. It describes what is accepted, so added fields stay valid. */
export const resultJsonSchema = (): object => z.toJSONSchema(resultSchema, { io: "input" });

// A folder for each project. Every file is written beside its place, flushed and renamed, so a kill or a power cut
// leaves the old file or the whole new one. Saves are synchronous, so two requests can't interleave.
import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { z } from "zod";
import { KpaError } from "../../core/errors.js";
import { replaceFileSync } from "../../core/replace-file.js";
import type { Result } from "../../core/result.js";
import { checkResult } from "../../input/result-file.js";
import { listOf, type Review } from "../../review/review.js";
import { countsSchema, PROJECT_VERSION, type Project, projectSchema, themeCountsSchema } from "./schemas.js";

const PROJECT_ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
const UNFINISHED = ".unfinished";
/** write-file-atomic adds a number to the name of the file that it is writing. */
const HALF_WRITTEN = /^(?:[a-z-]+\.json|codebook)\.\d+$/;

type File =
  "project.json" | "upload" | "codebook" | "earlier.json" | "draft.json" | "counts.json" | "theme-counts.json";

export type Files = Partial<Record<File, string | Uint8Array>>;

const SAVE_CAUSES: Record<string, string> = { ENOSPC: "the disk is full", EDQUOT: "the disk is full" };

export class SaveError extends Error {
  constructor(folder: string, cause: NodeJS.ErrnoException) {
    const reason = SAVE_CAUSES[cause.code ?? ""] ?? `it can't be written to (${cause.code})`;
    super(`Nothing was saved in ${folder}, because ${reason}. Put that right, and try again.`, { cause });
  }
}

export class Store {
  private lastDraft: { key: string; draft: Result } | undefined;

  constructor(readonly folder: string) {}

  /** Makes the folder, and clears away what a kill left half done. */
  prepare(): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const isLeftOver = (name: string) =>
      HALF_WRITTEN.test(name) || (name.endsWith(UNFINISHED) && PROJECT_ID.test(name.slice(0, -UNFINISHED.length)));
    for (const folder of [this.folder, ...this.ids().map((id) => join(this.folder, id))]) {
      for (const name of readdirSync(folder).filter(isLeftOver)) rmSync(join(folder, name), { recursive: true });
    }
    const probe = unfinishedIn(this.folder);
    writeFileSync(probe, "");
    rmSync(probe);
  }

  ids(): string[] {
    return readdirSync(this.folder).filter((id) => this.has(id, "project.json"));
  }

  has(id: string, file: File): boolean {
    return PROJECT_ID.test(id) && existsSync(join(this.folder, id, file));
  }

  create(start: Pick<Project, "name" | "settings" | "codebook" | "earlier">, files: Files): string {
    const project: Project = {
      ...{ format: "kpa-project", version: PROJECT_VERSION, created: new Date().toISOString() },
      ...{ ...start, pending: null, problem: null, revision: 0, edits: [], undone: [] },
    };
    const id = randomUUID();
    const path = unfinishedIn(this.folder);
    try {
      mkdirSync(path, { mode: 0o700 });
      for (const [file, content] of Object.entries(files)) writeWhole(path, file, content);
      writeWhole(path, "project.json", JSON.stringify(project));
      renameSync(path, join(this.folder, id));
    } finally {
      rmSync(path, { recursive: true, force: true });
    }
    flushNames(this.folder);
    return id;
  }

  delete(id: string): void {
    const doomed = unfinishedIn(this.folder);
    renameSync(join(this.folder, id), doomed);
    rmSync(doomed, { recursive: true });
  }

  read(id: string, file: File): Buffer {
    if (!this.has(id, file)) throw unusable(id, file, "missing");
    return readFileSync(join(this.folder, id, file));
  }

  write(id: string, file: File, content: string | Uint8Array): void {
    writeWhole(join(this.folder, id), file, content);
  }

  project(id: string): Project {
    const stored = this.json(id, "project.json") as { version?: number } | null;
    if ((stored?.version ?? 0) > PROJECT_VERSION)
      throw new KpaError("This project was saved by a later version of kpa. Upgrade to open it.");
    return checked(id, "project.json", projectSchema, stored);
  }

  update(id: string, change: Partial<Project>): void {
    this.write(id, "project.json", JSON.stringify({ ...this.project(id), ...change }));
  }

  /** The last one that was read is kept, since every edit is checked against it. */
  draft(id: string): Result {
    const { mtimeMs, size } = statSync(join(this.folder, id, "draft.json"));
    const key = `${id} ${mtimeMs} ${size}`;
    if (this.lastDraft?.key !== key) {
      const stored = this.json(id, "draft.json");
      this.lastDraft = { key, draft: orDamaged(id, "draft.json", () => checkResult(stored)) };
    }
    return this.lastDraft.draft;
  }

  counts(id: string): Review["counts"] {
    return this.has(id, "counts.json") ? checked(id, "counts.json", countsSchema, this.json(id, "counts.json")) : [];
  }

  themeCounts(id: string): NonNullable<Review["themeCounts"]> {
    const file = "theme-counts.json";
    return this.has(id, file) ? checked(id, file, themeCountsSchema, this.json(id, file)) : [];
  }

  earlier(id: string): Result {
    const stored = this.json(id, "earlier.json");
    return orDamaged(id, "earlier.json", () => checkResult(stored));
  }

  remove(id: string, file: File): void {
    rmSync(join(this.folder, id, file), { force: true });
  }

  /** Throws if the edits don't fit the draft. */
  edited(id: string): Pick<Review, "draft" | "edits"> {
    const edited = { draft: this.draft(id), edits: this.project(id).edits };
    orDamaged(id, "project.json", () => edited.draft.topics.map((_, index) => listOf(edited, index)));
    return edited;
  }

  review(id: string): Review {
    return { ...this.edited(id), counts: this.counts(id), themeCounts: this.themeCounts(id) };
  }

  private json(id: string, file: File): unknown {
    const text = this.read(id, file).toString();
    return orDamaged(id, file, () => JSON.parse(text));
  }
}

const unusable = (id: string, file: File, state: "damaged" | "missing"): KpaError =>
  new KpaError(`The file ${id}/${file} is ${state}. Restore it from a backup, or delete the project.`);

function orDamaged<Content>(id: string, file: File, read: () => Content): Content {
  try {
    return read();
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof KpaError ? unusable(id, file, "damaged") : error;
  }
}

function checked<Content>(id: string, file: File, schema: z.ZodType<Content>, stored: unknown): Content {
  const { success, data } = schema.safeParse(stored);
  if (!success) throw unusable(id, file, "damaged");
  return data;
}

const unfinishedIn = (folder: string): string => join(folder, randomUUID() + UNFINISHED);

function writeWhole(folder: string, name: string, content: string | Uint8Array): void {
  try {
    replaceFileSync(join(folder, name), content, 0o600);
  } catch (error) {
    throw new SaveError(folder, error as NodeJS.ErrnoException);
  }
  flushNames(folder);
}

/** Makes a rename outlast a power cut. Windows can't open a folder. */
function flushNames(folder: string): void {
  if (process.platform === "win32") return;
  const handle = openSync(folder, "r");
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

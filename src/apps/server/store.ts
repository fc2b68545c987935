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
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { KpaError } from "../../core/errors.js";
import { replaceFileSync } from "../../core/replace-file.js";
import type { Result } from "../../core/result.js";
import type { Review } from "../../review/review.js";
import { PROJECT_VERSION, type Project, projectSchema } from "./schemas.js";

const PROJECT_ID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
const UNFINISHED = ".unfinished";
/** write-file-atomic adds a number to the name of the file that it is writing. */
const HALF_WRITTEN = /^(?:project|draft|counts)\.json\.\d+$/;

type File = "project.json" | "upload" | "draft.json" | "counts.json";

export class Store {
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

  create(name: string, upload: Uint8Array): string {
    const project: Project = {
      ...{ format: "kpa-project", version: PROJECT_VERSION, name, created: new Date().toISOString() },
      ...{ settings: {}, pending: null, problem: null, revision: 0, edits: [] },
    };
    const id = randomUUID();
    const path = unfinishedIn(this.folder);
    try {
      mkdirSync(path, { mode: 0o700 });
      writeWhole(path, "upload", upload);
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
    return readFileSync(join(this.folder, id, file));
  }

  write(id: string, file: File, content: string): void {
    writeWhole(join(this.folder, id), file, content);
  }

  project(id: string): Project {
    const stored = this.json<{ version?: number } | null>(id, "project.json");
    if ((stored?.version ?? 0) > PROJECT_VERSION)
      throw new KpaError("This project was saved by a later version of kpa. Upgrade to open it.");
    const { data } = projectSchema.safeParse(stored);
    if (!data) throw damaged(id, "project.json");
    return data;
  }

  update(id: string, change: Partial<Project>): void {
    this.write(id, "project.json", JSON.stringify({ ...this.project(id), ...change }));
  }

  draft(id: string): Result {
    return this.json(id, "draft.json");
  }

  review(id: string): Review {
    const counts = this.has(id, "counts.json") ? this.json<Review["counts"]>(id, "counts.json") : [];
    return { draft: this.draft(id), counts, edits: this.project(id).edits };
  }

  private json<Content>(id: string, file: File): Content {
    try {
      return JSON.parse(this.read(id, file).toString());
    } catch (error) {
      throw error instanceof SyntaxError ? damaged(id, file) : error;
    }
  }
}

const damaged = (id: string, file: File): KpaError =>
  new KpaError(`The file ${id}/${file} is damaged. Restore it from a backup, or delete the project.`);

const unfinishedIn = (folder: string): string => join(folder, randomUUID() + UNFINISHED);

function writeWhole(folder: string, name: string, content: string | Uint8Array): void {
  replaceFileSync(join(folder, name), content, 0o600);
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

// What can be done to a project, apart from how it is asked for.
import { HTTPException } from "hono/http-exception";
import { compare } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import type { Monitor } from "../../core/progress.js";
import type { Inspection } from "../../input/inspect.js";
import { nextToJudge } from "../../review/audit.js";
import type { Edit } from "../../review/edits.js";
import { checkEdit, listOf, type Review } from "../../review/review.js";
import type { Among, Teacher } from "../../review/teaching.js";
import type { ThemeCount } from "../../review/theme-counts.js";
import { CodingProcesses } from "./coding-processes.js";
import type { Download } from "./downloads.js";
import { runTask } from "./run-task.js";
import type { Listing, Settings, State, Step } from "./schemas.js";
import type { Files, Store } from "./store.js";
import type { Machine, Place, Tasks } from "./tasks.js";

interface Run {
  progress: NonNullable<State["running"]>;
  controller: AbortController;
}

const INTERRUPTED = "The server stopped during the last run. Your edits are safe. Start it again to carry on.";

const conflict = (message: string): HTTPException => new HTTPException(409, { message });

/** Puts the file's name before a message about it. */
const naming = <Value>(name: string, reading: Promise<Value>): Promise<Value> =>
  reading.catch((error) => {
    throw error instanceof KpaError ? new KpaError(`${name}: ${error.message}`) : error;
  });

export class Projects {
  private readonly coding = new CodingProcesses();
  private readonly runs = new Map<string, Run>();
  /** Runs take turns, since each uses every core. */
  private queue: Promise<void> = Promise.resolve();

  constructor(
    readonly store: Store,
    private readonly machine: Machine,
  ) {}

  list(): Listing {
    const describe = (id: string): Listing[number] => {
      try {
        const { revision, edits, undone, reading, ...state } = this.state(id);
        return { ...state, edits: edits.length };
      } catch (error) {
        if (!(error instanceof KpaError)) throw error;
        return {
          id,
          name: id,
          created: "",
          settings: {},
          analysed: false,
          running: null,
          edits: 0,
          problem: error.message,
        };
      }
    };
    return this.store
      .ids()
      .map(describe)
      .sort((a, b) => compare(b.created, a.created));
  }

  state(id: string): State {
    const { format, version, pending, problem, ...project } = this.store.project(id);
    const running = this.runs.get(id)?.progress ?? null;
    const reading = this.coding.progress(id);
    const analysed = this.store.has(id, "draft.json");
    const isCut = !running && (pending === "count" || (pending === "analysis" && !analysed));
    return { id, ...project, analysed, running, reading, problem: isCut ? INTERRUPTED : problem };
  }

  /** A file that can't be read at all is refused, and not kept. With `after`, it is that project's next wave. */
  async create(name: string, bytes: Uint8Array, after?: string): Promise<State> {
    await naming(name, runTask("inspect", { bytes, name, settings: {} }));
    if (after === undefined) return this.state(this.store.create({ name, settings: {} }, { upload: bytes }));
    const { json, topics, waves } = await this.reviewed(after);
    const earlier = { name: this.store.project(after).name, topics, waves };
    return this.state(this.store.create({ name, settings: {}, earlier }, { upload: bytes, "earlier.json": json }));
  }

  /**
   * Edits name the key points of one draft, so that is never replaced: other settings make another project. With
   * `keepsThemes`, the reviewed result is its codebook.
   */
  async copy(id: string, keepsThemes: boolean): Promise<State> {
    const { name, settings, codebook, earlier } = this.store.project(id);
    const files: Files = { upload: this.store.read(id, "upload") };
    if (keepsThemes && !earlier) {
      const bytes = Buffer.from((await this.reviewed(id)).json);
      const read = await runTask("codebook", { bytes, name: "reviewed-themes.json" });
      const start = { name, settings: { ...settings, ...read.settings }, codebook: read.codebook };
      return this.state(this.store.create(start, { ...files, codebook: bytes }));
    }
    if (codebook) files.codebook = this.store.read(id, "codebook");
    if (earlier) files["earlier.json"] = this.store.read(id, "earlier.json");
    return this.state(this.store.create({ name, settings, codebook, earlier }, files));
  }

  /** Null removes it. The settings that it was counted with become the project's. */
  async setCodebook(id: string, file: { name: string; bytes: Uint8Array } | null): Promise<State> {
    const read = file && (await naming(file.name, runTask("codebook", file)));
    this.requireNew(id);
    const { settings, earlier } = this.store.project(id);
    if (earlier) throw conflict("This file is counted against an earlier project's themes, so it takes no codebook.");
    if (file) this.store.write(id, "codebook", file.bytes);
    this.store.update(id, { codebook: read?.codebook, settings: { ...settings, ...read?.settings } });
    if (!file) this.store.remove(id, "codebook");
    return this.state(id);
  }

  configure(id: string, settings: Settings): State {
    this.requireNew(id);
    this.store.update(id, { settings });
    return this.state(id);
  }

  delete(id: string): void {
    this.stop(id);
    this.coding.close(id);
    this.store.delete(id);
  }

  inspect(id: string, settings: Settings, signal: AbortSignal): Promise<Inspection> {
    const { name } = this.store.project(id);
    return runTask("inspect", { bytes: this.store.read(id, "upload"), name, settings }, { signal });
  }

  languageWarning(id: string, settings: Settings, signal: AbortSignal): Promise<string | null> {
    return runTask("languages", { ...this.place(id), settings }, { signal });
  }

  analyse(id: string, settings: Settings): State {
    this.requireNew(id);
    return this.start(id, "analysis", settings);
  }

  recount(id: string): State {
    this.edited(id);
    return this.start(id, "count", this.store.project(id).settings);
  }

  cancel(id: string): State {
    this.stop(id);
    this.store.update(id, { pending: null });
    return this.state(id);
  }

  /** `revision` is the one that the caller last saw, which keeps two tabs from editing each other's work unseen. */
  edit(id: string, change: Edit | "undo" | "redo", revision?: number): State {
    const edited = this.edited(id);
    const { edits, undone, revision: current } = this.store.project(id);
    if (revision !== undefined && revision !== current)
      throw conflict("This project was changed in another window. Reload the page.");
    if (change === "undo" || change === "redo") {
      const [from, to] = change === "undo" ? [edits, undone] : [undone, edits];
      if (from.length === 0) throw conflict(`There is nothing to ${change}.`);
      to.push(from.pop()!);
      this.store.update(id, { edits, undone, revision: current + 1 });
    } else {
      checkEdit(edited, change);
      this.store.update(id, { edits: [...edits, change], undone: [], revision: current + 1 });
    }
    return this.state(id);
  }

  /** The next response of a topic's audit. */
  next(id: string, topic: number, of: "keyPoints" | "themes"): string | null {
    const edited = this.edited(id);
    const list = listOf(edited, topic);
    const { audited } = of === "themes" ? list.codebook : list;
    return nextToJudge(edited.draft.topics[topic]!, audited);
  }

  /** Learns from the coded responses, and counts the topic's themes as they now stand. */
  async countThemes(id: string, topic: number, monitor?: Monitor): Promise<ThemeCount> {
    const { draft } = this.edited(id);
    const count = await this.coding.of(id)("countThemes", { ...this.place(id), topic }, monitor);
    const before = this.store.themeCounts(id);
    const counts = draft.topics.map((_, index) => (index === topic ? count : (before[index] ?? null)));
    this.store.write(id, "theme-counts.json", JSON.stringify(counts));
    return count;
  }

  toCode(
    id: string,
    request: { topic: number; count: number; skipped: string[] },
  ): Promise<ReturnType<Teacher["next"]>> {
    this.edited(id);
    return this.coding.of(id)("toCode", { ...this.place(id), ...request });
  }

  similar(id: string, request: { topic: number; themeId: string; count: number; among: Among }): Promise<string[]> {
    this.edited(id);
    return this.coding.of(id)("similar", { ...this.place(id), ...request });
  }

  download(id: string, file: Download, signal: AbortSignal): Promise<Uint8Array> {
    this.edited(id);
    return runTask("download", { ...this.place(id), file }, { signal });
  }

  /** Throws unless the project has been analysed and its files are whole. */
  edited(id: string): Pick<Review, "draft" | "edits"> {
    if (!this.store.has(id, "draft.json")) throw conflict("This file has not been analysed yet. Analyse it first.");
    return this.store.edited(id);
  }

  private place(id: string): Place {
    return { folder: this.store.folder, id, machine: this.machine };
  }

  private reviewed(id: string): ReturnType<Tasks["reviewed"]> {
    if (!this.store.has(id, "project.json")) throw new KpaError("There is no such project to start from.");
    this.edited(id);
    return runTask("reviewed", this.place(id));
  }

  private requireNew(id: string): void {
    if (this.state(id).analysed) throw conflict("This file has been analysed. To use other settings, make a copy.");
    this.requireIdle(id);
  }

  private requireIdle(id: string): void {
    if (this.runs.has(id)) throw conflict("This project is already running. Wait for it, or cancel it.");
  }

  private stop(id: string): void {
    this.runs.get(id)?.controller.abort();
    this.runs.delete(id);
  }

  private start(id: string, step: Step, settings: Settings): State {
    this.requireIdle(id);
    this.store.update(id, { settings, pending: step, problem: null });
    const run: Run = {
      progress: { step, label: "Waiting for another run", done: 0, total: 0 },
      controller: new AbortController(),
    };
    this.runs.set(id, run);
    this.queue = this.queue.then(() => this.carryOut(id, run)).catch(console.error);
    return this.state(id);
  }

  private async carryOut(id: string, run: Run): Promise<void> {
    const { signal } = run.controller;
    const { step } = run.progress;
    run.progress.label = "Loading the models";
    let problem: string | null = null;
    const monitor: Monitor = {
      signal,
      onProgress: ({ label, done, total }) => Object.assign(run.progress, { label, done, total }),
    };
    try {
      if (step === "analysis") {
        const draft = await runTask("analysis", this.place(id), monitor);
        if (!signal.aborted) this.store.write(id, "draft.json", draft);
      } else {
        const { counts, topics } = await runTask("count", this.place(id), monitor);
        if (!signal.aborted) this.store.write(id, "counts.json", counts);
        for (const topic of topics) await this.countThemes(id, topic, monitor);
      }
    } catch (error) {
      problem = (error as Error).message;
    }
    if (signal.aborted) return;
    this.runs.delete(id);
    this.store.update(id, { pending: null, problem });
  }
}

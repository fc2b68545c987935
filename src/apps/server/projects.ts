// What can be done to a project, apart from how it is asked for.
import { HTTPException } from "hono/http-exception";
import { compare } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import type { Result } from "../../core/result.js";
import type { Inspection } from "../../input/inspect.js";
import { nextToJudge } from "../../review/audit.js";
import type { Edit } from "../../review/edits.js";
import { listOf } from "../../review/review.js";
import type { Download } from "./downloads.js";
import { runTask } from "./run-task.js";
import type { Listing, Settings, State, Step } from "./schemas.js";
import type { Store } from "./store.js";
import type { Machine } from "./tasks.js";

interface Run {
  progress: NonNullable<State["running"]>;
  controller: AbortController;
}

const INTERRUPTED = "The server stopped during the last run. Your edits are safe. Start it again to carry on.";

const conflict = (message: string): HTTPException => new HTTPException(409, { message });

export class Projects {
  private readonly runs = new Map<string, Run>();
  /** Runs take turns, since each uses every core. */
  private queue: Promise<void> = Promise.resolve();
  private lastDraft: { id: string; draft: Result } | undefined;

  constructor(
    readonly store: Store,
    private readonly machine: Machine,
  ) {}

  list(): Listing {
    const describe = (id: string): Listing[number] => {
      try {
        const { name, created, edits, problem } = this.state(id);
        return { id, name, created, edits: edits.length, problem };
      } catch (error) {
        if (!(error instanceof KpaError)) throw error;
        return { id, name: id, created: "", edits: 0, problem: error.message };
      }
    };
    return this.store
      .ids()
      .map(describe)
      .sort((a, b) => compare(b.created, a.created));
  }

  state(id: string): State {
    const { name, created, settings, pending, problem, revision, edits } = this.store.project(id);
    const running = this.runs.get(id)?.progress ?? null;
    const analysed = this.store.has(id, "draft.json");
    const isCut = !running && (pending === "count" || (pending === "analysis" && !analysed));
    return { id, name, created, settings, analysed, running, problem: isCut ? INTERRUPTED : problem, revision, edits };
  }

  /** A file that can't be read at all is refused, and not kept. */
  async create(name: string, bytes: Uint8Array): Promise<State> {
    try {
      await runTask("inspect", { bytes, name, settings: {} });
    } catch (error) {
      throw error instanceof KpaError ? new KpaError(`${name}: ${error.message}`) : error;
    }
    return this.state(this.store.create(name, bytes));
  }

  delete(id: string): void {
    this.stop(id);
    this.store.delete(id);
  }

  inspect(id: string, settings: Settings, signal: AbortSignal): Promise<Inspection> {
    const { name } = this.store.project(id);
    return runTask("inspect", { bytes: this.store.read(id, "upload"), name, settings }, { signal });
  }

  analyse(id: string, settings: Settings): State {
    // Edits name the key points of one draft, so it is never replaced.
    if (this.state(id).analysed) throw conflict("This file has been analysed. Upload it again to use other settings.");
    return this.start(id, "analysis", settings);
  }

  recount(id: string): State {
    this.requireDraft(id);
    return this.start(id, "count", this.store.project(id).settings);
  }

  cancel(id: string): State {
    this.stop(id);
    this.store.update(id, { pending: null });
    return this.state(id);
  }

  /** `revision` is the one that the caller last saw, which keeps two tabs from editing each other's work unseen. */
  edit(id: string, edit: Edit | "undo", revision?: number): State {
    this.requireDraft(id);
    const project = this.store.project(id);
    if (revision !== undefined && revision !== project.revision)
      throw conflict("This project was changed in another window. Reload the page.");
    if (edit !== "undo") this.check(id, project.edits, edit);
    else if (project.edits.length === 0) throw conflict("There is nothing to undo.");
    this.store.update(id, {
      edits: edit === "undo" ? project.edits.slice(0, -1) : [...project.edits, edit],
      revision: project.revision + 1,
    });
    return this.state(id);
  }

  /** The next response of a topic's audit. */
  next(id: string, topic: number): string | null {
    const draft = this.draftWith(id, topic);
    return nextToJudge(draft.topics[topic]!, listOf({ draft, edits: this.store.project(id).edits }, topic).audited);
  }

  download(id: string, file: Download, signal: AbortSignal): Promise<Uint8Array> {
    this.requireDraft(id);
    return runTask("download", { place: { folder: this.store.folder, id }, file }, { signal });
  }

  requireDraft(id: string): void {
    if (!this.store.has(id, "draft.json")) throw conflict("This file has not been analysed yet. Analyse it first.");
  }

  private draftWith(id: string, topic: number): Result {
    this.requireDraft(id);
    if (this.lastDraft?.id !== id) this.lastDraft = { id, draft: this.store.draft(id) };
    if (!this.lastDraft.draft.topics[topic])
      throw new KpaError(`There is no topic ${topic}. They are numbered from 0.`);
    return this.lastDraft.draft;
  }

  private check(id: string, edits: readonly Edit[], edit: Edit): void {
    const draft = this.draftWith(id, edit.topic);
    // Throws if the edit can't be made.
    listOf({ draft, edits: [...edits, edit] }, edit.topic);
    if (edit.type !== "judge") return;
    const { audited } = listOf({ draft, edits }, edit.topic);
    if (!audited.has(edit.responseId) && edit.responseId !== nextToJudge(draft.topics[edit.topic]!, audited))
      throw new KpaError("An audit is of a random sample. Judge the response that it gives you.");
  }

  private stop(id: string): void {
    this.runs.get(id)?.controller.abort();
    this.runs.delete(id);
  }

  private start(id: string, step: Step, settings: Settings): State {
    if (this.runs.has(id)) throw conflict("This project is already running. Wait for it, or cancel it.");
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
    try {
      const content = await runTask(
        step,
        { place: { folder: this.store.folder, id }, machine: this.machine },
        { signal, onProgress: ({ label, done, total }) => Object.assign(run.progress, { label, done, total }) },
      );
      if (!signal.aborted) this.store.write(id, step === "analysis" ? "draft.json" : "counts.json", content);
    } catch (error) {
      problem = (error as Error).message;
    }
    if (signal.aborted) return;
    this.runs.delete(id);
    this.store.update(id, { pending: null, problem });
  }
}

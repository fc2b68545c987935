// What can be done to a project, apart from how it is asked for.
import { HTTPException } from "hono/http-exception";
import { compare } from "../../core/collections.js";
import { KpaError } from "../../core/errors.js";
import type { Inspection } from "../../input/inspect.js";
import { nextToJudge } from "../../review/audit.js";
import type { Edit } from "../../review/edits.js";
import { checkEdit, listOf, type Review } from "../../review/review.js";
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

  constructor(
    readonly store: Store,
    private readonly machine: Machine,
  ) {}

  list(): Listing {
    const describe = (id: string): Listing[number] => {
      try {
        const { revision, edits, undone, ...state } = this.state(id);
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
    const { name, created, settings, pending, problem, revision, edits, undone } = this.store.project(id);
    const running = this.runs.get(id)?.progress ?? null;
    const analysed = this.store.has(id, "draft.json");
    const isCut = !running && (pending === "count" || (pending === "analysis" && !analysed));
    return {
      id,
      name,
      created,
      settings,
      analysed,
      running,
      problem: isCut ? INTERRUPTED : problem,
      revision,
      edits,
      undone,
    };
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

  /** Edits name the key points of one draft, so that is never replaced: other settings make another project. */
  copy(id: string): State {
    const { name, settings } = this.store.project(id);
    return this.state(this.store.create(name, this.store.read(id, "upload"), settings));
  }

  configure(id: string, settings: Settings): State {
    this.requireNew(id);
    this.store.update(id, { settings });
    return this.state(id);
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
  next(id: string, topic: number): string | null {
    const edited = this.edited(id);
    const { audited } = listOf(edited, topic);
    return nextToJudge(edited.draft.topics[topic]!, audited);
  }

  download(id: string, file: Download, signal: AbortSignal): Promise<Uint8Array> {
    this.edited(id);
    return runTask("download", { place: { folder: this.store.folder, id }, file }, { signal });
  }

  /** Throws unless the project has been analysed and its files are whole. */
  edited(id: string): Pick<Review, "draft" | "edits"> {
    if (!this.store.has(id, "draft.json")) throw conflict("This file has not been analysed yet. Analyse it first.");
    return this.store.edited(id);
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

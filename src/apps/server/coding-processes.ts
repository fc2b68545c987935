// A project that is being coded keeps a process, which holds what the models made of its responses. Learning from a
// newly coded row then loads nothing.
import type { Progress } from "../../core/progress.js";
import { type RunTask, TaskProcess } from "./run-task.js";

/** More are kept only while they are at work. */
const MOST_PROCESSES = 3;
const IDLE_MILLISECONDS = 30 * 60_000;

interface Kept {
  process: TaskProcess;
  /** Those that are running or waiting. */
  tasks: number;
  progress: Progress | null;
  idleTimer?: NodeJS.Timeout;
}

export class CodingProcesses {
  private readonly kept = new Map<string, Kept>();

  /** How far the models have come with a project's responses. Null unless they are reading them. */
  progress(id: string): Progress | null {
    return this.kept.get(id)?.progress ?? null;
  }

  of(id: string): RunTask {
    return (name, input, monitor = {}) => {
      const own = this.open(id);
      const onProgress = (progress: Progress): void => {
        own.progress = progress;
        monitor.onProgress?.(progress);
      };
      clearTimeout(own.idleTimer);
      own.tasks++;
      return own.process.run(name, input, { ...monitor, onProgress }).finally(() => {
        own.progress = null;
        if (--own.tasks === 0) own.idleTimer = setTimeout(() => own.process.close(), IDLE_MILLISECONDS).unref();
      });
    };
  }

  close(id: string): void {
    this.kept.get(id)?.process.close();
    this.kept.delete(id);
  }

  private open(id: string): Kept {
    const own = this.kept.get(id);
    if (own?.process.isOpen) return own;
    for (const [other, { tasks, process }] of this.kept) {
      if (!process.isOpen || (tasks === 0 && this.kept.size >= MOST_PROCESSES)) this.close(other);
    }
    const started = { process: new TaskProcess(), tasks: 0, progress: null };
    this.kept.set(id, started);
    return started;
  }
}

// Runs tasks in another process, so that the server stays quick, a cancel is immediate, and a file that fills the
// memory takes only its own task down.
import { fork } from "node:child_process";
import { KpaError } from "../../core/errors.js";
import type { Monitor, Progress } from "../../core/progress.js";
import type { Tasks } from "./tasks.js";

export type Reply = { progress: Progress } | { value: unknown } | { failure: string; isUsers: boolean };

export type RunTask = <Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  monitor?: Monitor,
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

const PROGRAM = new URL("../../../dist/apps/server/task-process.js", import.meta.url);

/** A process that does tasks in turn, and keeps what they have loaded. A task's signal ends the process. */
export class TaskProcess {
  private readonly child = fork(PROGRAM, {
    serialization: "advanced",
    execArgv: [],
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  private readonly ended = new Promise<never>((_, reject) => {
    this.child.on("error", reject);
    this.child.on("exit", () =>
      reject(new KpaError("The work stopped, perhaps for lack of memory. Try a smaller file, or the command line.")),
    );
  });
  private queue: Promise<unknown> = Promise.resolve();
  isOpen = true;

  constructor() {
    this.ended.catch(() => this.close());
  }

  run: RunTask = (name, input, { signal, onProgress } = {}) => {
    const close = (): void => this.close();
    const done = this.queue.then(async () => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", close);
      const answered = new Promise<never>((resolve, reject) => {
        this.child.on("message", (reply: Reply) => {
          if ("progress" in reply) onProgress?.(reply.progress);
          else if ("value" in reply) resolve(reply.value as never);
          else reject(new (reply.isUsers ? KpaError : Error)(reply.failure));
        });
      });
      if (this.isOpen) this.child.send({ name, input });
      try {
        return await Promise.race([answered, this.ended]);
      } finally {
        this.child.removeAllListeners("message");
        signal?.removeEventListener("abort", close);
      }
    });
    this.queue = done.catch(() => {});
    return done;
  };

  close(): void {
    this.isOpen = false;
    this.child.kill("SIGKILL");
  }
}

/** In a process of its own. */
export const runTask: RunTask = (name, input, monitor) => {
  const process = new TaskProcess();
  return process.run(name, input, monitor).finally(() => process.close());
};

// Runs a task in another process, so that the server stays quick, a cancel is immediate, and a file that fills the
// memory takes only its own task down.
import { fork } from "node:child_process";
import { KpaError } from "../../core/errors.js";
import type { Monitor, Progress } from "../../core/progress.js";
import type { Tasks } from "./tasks.js";

export type Reply = { progress: Progress } | { value: unknown } | { failure: string; isUsers: boolean };

const PROGRAM = new URL("../../../dist/apps/server/task-process.js", import.meta.url);

export function runTask<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  { signal, onProgress }: Monitor = {},
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = fork(PROGRAM, {
      serialization: "advanced",
      execArgv: [],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      signal,
      killSignal: "SIGKILL",
    });
    child.on("error", reject);
    child.on("exit", () =>
      reject(new KpaError("The work stopped, perhaps for lack of memory. Try a smaller file, or the command line.")),
    );
    child.on("message", (reply: Reply) => {
      if ("progress" in reply) return onProgress?.(reply.progress);
      if ("value" in reply) resolve(reply.value as Awaited<ReturnType<Tasks[Name]>>);
      else reject(new (reply.isUsers ? KpaError : Error)(reply.failure));
      child.kill("SIGKILL");
    });
    child.send({ name, input });
  });
}

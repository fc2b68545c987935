// The process that a `TaskProcess` starts. It does the tasks that it is sent, and ends when the server does.
import { KpaError } from "../../core/errors.js";
import type { Progress } from "../../core/progress.js";
import type { Reply } from "./run-task.js";
import { TASKS, type Tasks } from "./tasks.js";

const reply = (message: Reply): void => void process.send?.(message);

process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.on("message", async ({ name, input }: { name: keyof Tasks; input: never }) => {
  try {
    reply({ value: await TASKS[name](input, { onProgress: (progress: Progress) => reply({ progress }) }) });
  } catch (error) {
    reply({ failure: error instanceof Error ? error.message : String(error), isUsers: error instanceof KpaError });
  }
});

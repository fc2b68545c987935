import type { Command } from "commander";
import { addJobFlags, type JobFlags } from "./flags.js";

export function addMatchCommand(program: Command): void {
  const command = program
    .command("match")
    .description("count responses against key points that you supply")
    .requiredOption("--key-points <file>", "a key point a line, a table with a key_point column, or an earlier result");
  addJobFlags(command).action(async (file: string | undefined, flags: JobFlags) => {
    const { startJob } = await import("./job.js");
    const job = await startJob(file, flags);
    const { match } = await import("../../pipeline/match.js");
    await job.finish(await match(job.responses, job.keyPoints!, job.options));
  });
}

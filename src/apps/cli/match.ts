import type { Command } from "commander";
import { UsageError } from "../../core/errors.js";
import { addJobFlags, type JobFlags } from "./flags.js";

export function addMatchCommand(program: Command): void {
  const command = program
    .command("match")
    .description("count responses against key points or a codebook that you supply")
    .option("--key-points <file>", "a key point a line, a table with a key_point column, or an earlier result");
  addJobFlags(command).action(async (file: string | undefined, flags: JobFlags) => {
    if (flags.keyPoints === undefined && flags.codebook === undefined) {
      throw new UsageError("Give --key-points or --codebook, to count the responses against.");
    }
    const { startJob } = await import("./job.js");
    const job = await startJob(file, flags);
    const { match } = await import("../../pipeline/match.js");
    await job.finish(await match(job.responses, job.keyPoints ?? [], job.options));
  });
}

import type { Command } from "commander";
import { addJobFlags, type JobFlags, positiveInteger } from "./flags.js";
import { wholeNumber } from "./input-flags.js";
import { addMethodFlags, type MethodFlags, methodOptions } from "./method-flags.js";

export function addAnalyzeCommand(program: Command): void {
  const command = program
    .command("analyze")
    .description("find themes and key points, and count the responses that make each")
    .option("-k <n>", "key points for each topic (default: automatic)", positiveInteger)
    .option("--themes <n>", "themes for each topic, or 0 for none (default: automatic)", wholeNumber)
    .option("--key-points <file>", "keep these key points, and add what they miss");
  addMethodFlags(addJobFlags(command)).action(
    async (file: string | undefined, flags: JobFlags & MethodFlags & { k?: number; themes?: number }) => {
      const method = methodOptions(flags);
      const { startJob } = await import("./job.js");
      const job = await startJob(file, flags);
      const { analyze } = await import("../../analyze.js");
      await job.finish(
        await analyze(job.responses, {
          ...job.options,
          ...method,
          k: flags.k,
          themes: flags.themes,
          keyPoints: job.keyPoints,
        }),
      );
    },
  );
}

import type { Command } from "commander";
import { UsageError } from "../errors.js";
import { addJobFlags, type JobFlags } from "./flags.js";

export function addMatchCommand(program: Command): void {
  const command = program
    .command("match")
    .description("count responses against key points that you supply")
    .requiredOption("--key-points <file>", "a key point a line, a table with a key_point column, or an earlier result");
  addJobFlags(command).action(async (file: string | undefined, flags: JobFlags & { keyPoints: string }) => {
    if ((file ?? "-") === "-" && flags.keyPoints === "-") {
      throw new UsageError("The responses and the key points can't both come from standard input.");
    }
    const [{ startJob }, { readKeyPoints }] = await Promise.all([import("./job.js"), import("../input/index.js")]);
    const job = await startJob(file, flags, [flags.keyPoints]);
    const { keyPoints, ...messages } = await readKeyPoints(flags.keyPoints);
    job.tell(messages, "Key points: ");
    const { match } = await import("../match.js");
    await job.finish(await match(job.responses, keyPoints, job.options));
  });
}

import type { Command } from "commander";
import { UsageError } from "../../core/errors.js";
import { addOutputFlags, type OutputFlags } from "./flags.js";

export function addReportCommand(program: Command): void {
  const command = program
    .command("report")
    .description("turn a result into a page, a workbook or any other format, without counting again")
    .argument("<result>", 'a result in JSON or JSON Lines; "-" for standard input');
  addOutputFlags(command, "html").action(async (path: string, flags: OutputFlags) => {
    if (flags.output === undefined && flags.format === undefined && process.stdout.isTTY) {
      throw new UsageError("Name the file to write, as in -o report.html.");
    }
    const [{ planOutput, writeResult }, { readResult }] = await Promise.all([
      import("./output.js"),
      import("../../input/result-file.js"),
    ]);
    const output = planOutput(flags, [path], "html");
    await writeResult(await readResult(path), output);
  });
}

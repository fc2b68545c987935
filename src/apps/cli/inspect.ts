import { type Command, Option } from "commander";
import { KpaError } from "../../core/errors.js";
import { addInputFlags, type InputFlags, inputPath, readOptions } from "./input-flags.js";
import { warn } from "./stderr.js";

export function addInspectCommand(program: Command): void {
  const command = program.command("inspect").description("show how a file would be read, without loading a model");
  addInputFlags(command)
    .optionsGroup("Output:")
    .addOption(new Option("--format <format>", "for reading, or for a program").choices(["table", "json"]))
    .action(async (file: string | undefined, flags: InputFlags & { format?: "table" | "json" }) => {
      const path = inputPath(file);
      const [{ readSourceOrFolder }, { inspectSource }, { formatInspection }] = await Promise.all([
        import("../../input/letters.js"),
        import("../../input/inspect.js"),
        import("../../report/inspection.js"),
      ]);
      const found = await readSourceOrFolder(path, flags.encoding, (source) =>
        inspectSource(source, { ...readOptions(flags), fileName: path }),
      );
      process.stdout.write(flags.format === "json" ? `${JSON.stringify(found, null, 2)}\n` : formatInspection(found));
      for (const warning of found.warnings) warn(warning);
      if (found.problem !== null) throw new KpaError(found.problem);
    });
}

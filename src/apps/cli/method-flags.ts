import { type Command, Option } from "commander";
import {
  checkMethodOptions,
  flagOf,
  METHOD_OPTIONS,
  type MethodOptions,
  OPTION_NAMES,
} from "../../research/papers/parameters.js";
import { PAPER_METHODS, type PaperMethod } from "../../research/papers/settings.js";

export interface MethodFlags extends MethodOptions {
  method: "default" | PaperMethod;
}

/** What isn't a number stays text, for the check to quote. */
const toNumber = (value: string): number | string => (/^-?(?:\d*\.)?\d+$/.test(value) ? Number(value) : value);

export function addMethodFlags(command: Command): Command {
  command
    .optionsGroup("Published methods (each has its paper's values as defaults):")
    .addOption(
      new Option("--method <name>", "how key points are chosen")
        .choices(["default", ...PAPER_METHODS])
        .default("default"),
    );
  for (const [name, [{ value }, help]] of Object.entries(METHOD_OPTIONS)) {
    const option = new Option(`${flagOf(name)} <${value}>`, help);
    command.addOption(value === "name" ? option : option.argParser(toNumber));
  }
  return command;
}

/** Checked here too, so that a mistake shows before the input is read. */
export function methodOptions(flags: MethodFlags): MethodFlags {
  checkMethodOptions(flags.method, flags);
  return { method: flags.method, ...Object.fromEntries(OPTION_NAMES.map((name) => [name, flags[name]])) };
}

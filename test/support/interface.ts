// What a built package offers to programs, as lists of lines that can be compared between two versions.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Runs in the package's folder, so that it imports the package by name and patches the package's own commander. */
function ask(root: string, script: string): string[] {
  const code = `const lines = []; ${script}; console.log(JSON.stringify(lines))`;
  return JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", code], { cwd: root, encoding: "utf8" }),
  );
}

export const listExports = (root: string, subpath = ""): string[] =>
  ask(
    root,
    `for (const [name, value] of Object.entries(await import("key-point-analysis${subpath}"))) {
      lines.push(name + ": " + typeof value);
    }`,
  );

/** Every command and flag, hidden ones too, with whether a flag takes a value and which values it accepts. */
export function listFlags(root: string): string[] {
  const { bin } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return ask(
    root,
    `const { Command } = await import("commander");
    const walk = (command, path) => {
      lines.push(path);
      for (const { long, short, required, argChoices, envVar } of command.options) {
        for (const name of [long, short, envVar].filter(Boolean)) lines.push(path + " " + name + (required ? " VALUE" : ""));
        for (const choice of argChoices ?? []) lines.push(path + " " + long + " " + choice);
      }
      for (const inner of command.commands) walk(inner, path + " " + inner.name());
    };
    Command.prototype.parseAsync = async function () { walk(this, "kpa") };
    await import("./${bin.kpa}")`,
  );
}

interface Described {
  enum?: string[];
  properties?: Record<string, Described>;
  oneOf?: Described[];
  anyOf?: Described[];
}
interface Operation {
  parameters?: { name: string; schema: Described }[];
  requestBody?: { content: Record<string, { schema: Described }> };
  responses: Record<string, { content?: Record<string, { schema: Described }> }>;
}

const namesIn = (schema: Described = {}): string[] => [
  ...(schema.enum ?? []),
  ...Object.entries(schema.properties ?? {}).flatMap(([name, inner]) => [
    name,
    ...(inner.enum ?? []).map((value) => `${name}=${value}`),
  ]),
  ...(schema.oneOf ?? schema.anyOf ?? []).flatMap(namesIn),
];

/** Every route of a running server, with its parameters, statuses, and the top fields of its request and reply. */
export async function listRoutes(url: string): Promise<string[]> {
  const reply = await fetch(new URL("api/openapi.json", url));
  const { paths } = (await reply.json()) as { paths: Record<string, Record<string, Operation>> };
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters = [], requestBody, responses }]) => {
      const parts = [
        ...parameters.flatMap(({ name, schema }) => [name, ...namesIn(schema).map((value) => `${name}=${value}`)]),
        ...namesIn(requestBody?.content["application/json"]?.schema).map((name) => `body ${name}`),
        ...Object.entries(responses).flatMap(([status, { content }]) =>
          status === "default"
            ? []
            : [status, ...namesIn(content?.["application/json"]?.schema).map((name) => `reply ${name}`)],
        ),
      ];
      return [...new Set(parts)].map((part) => `${method.toUpperCase()} ${path} ${part}`);
    }),
  );
}

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "./support/server.js";

/** From the top down. */
const ORDER = "apps train research review report pipeline discover assign input models text nn core".split(" ");

test("src holds the folders in that order, and two files", () => {
  expect(readdirSync("src").sort()).toEqual([...ORDER, "analyze.ts", "index.ts"].sort());
});

test("the lint refuses every upward import, at any depth, and no downward one", () => {
  const cwd = scratchFolder();
  cpSync("biome.json", join(cwd, "biome.json"));
  const upward: string[] = [];
  for (const [rank, from] of ORDER.entries()) {
    const targets = [...ORDER.map((folder) => `${folder}/some`), "index", "analyze"];
    for (const [place, target] of targets.entries()) {
      for (const [inner, up] of [
        ["", "../"],
        ["inner/", "../../"],
      ]) {
        const path = `src/${from}/${inner}to-${place}.ts`;
        mkdirSync(dirname(join(cwd, path)), { recursive: true });
        writeFileSync(join(cwd, path), `import { a } from "${up}${target}.js";\n\nexport const b = a;\n`);
        // The apps are the package's first users, so they may call it as any program does.
        if (place < rank || (place >= ORDER.length && from !== "apps")) upward.push(path);
      }
    }
  }
  const flags = ["lint", "--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none", "src"];
  const biome = resolve("node_modules/@biomejs/biome/bin/biome");
  const { status, stdout } = spawnSync(process.execPath, [biome, ...flags], { cwd, encoding: "utf8" });
  const refused = [...stdout.matchAll(/noRestrictedImports,file=(?:[^,]*\/)?(src\/[^,]+)/g)].map((found) => found[1]);
  expect(refused.sort()).toEqual(upward.sort());
  expect(status).toBe(1);
});

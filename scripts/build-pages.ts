// Bundles the report and the review app into dist/apps/page. Each script carries the licences of the packages in it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["report.tsx", "report.css", "app/app.tsx", "app/app.css"].map((file) => `src/apps/page/${file}`),
  entryNames: "[name]",
  outdir: "dist/apps/page",
  bundle: true,
  minify: true,
  metafile: true,
  target: ["chrome123", "firefox120", "safari17.5"],
  logLevel: "warning",
});

for (const [path, { inputs }] of Object.entries(metafile.outputs)) {
  const used = Object.keys(inputs).filter((input) => inputs[input]!.bytesInOutput > 0);
  const folders = new Set(used.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const licences = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file.`);
    return `${folder.split("node_modules/").at(-1)}\n${readFileSync(join(folder, file), "utf8").replaceAll("*/", "* /")}`;
  });
  // A page's policy holds its script's hash, which a browser takes after changing line ends to LF.
  const notice = licences.length > 0 ? `/*\n${licences.join("\n")}*/\n`.replace(/\r\n?/g, "\n") : "";
  writeFileSync(path, readFileSync(path, "utf8") + notice);
}

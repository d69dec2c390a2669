/** Fills dist/ with the extension, the schemas and a copy of the built skillpin. */
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;
const root = join(here, "../..");
const out = join(here, "dist");

if (!existsSync(join(root, "dist/cli.js"))) {
  console.error("skillpin is not built. Run `npm ci` in the repository's root first.");
  process.exit(1);
}

rmSync(out, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.cjs",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

// The server runs on the editor's own Node, which cannot use the code that the build's Node saved.
const savedCode = ["main.v8", "main.v8.json"];
const library = ["lib"];
const testParsers = ["javascript-parser.js", "python-parser.js"];
const unused = [...savedCode, ...library, ...testParsers].map((name) => join(root, "dist", name));
cpSync(join(root, "dist"), join(out, "server/dist"), {
  recursive: true,
  filter: (path) => !unused.includes(path),
});
for (const name of [
  "invariants.schema.json",
  "skillpin.schema.json",
  "skillpin-accepted.schema.json",
  "LICENSE",
])
  cpSync(join(root, name), join(out, name));

const bundled = new Set(
  Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  ),
);
const notices = [...bundled].sort().flatMap((folder) =>
  readdirSync(join(here, folder))
    .filter((name) => /^licen[cs]e/i.test(name))
    .map(
      (name) =>
        `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(here, folder, name), "utf8")}`,
    ),
);
writeFileSync(join(out, "THIRD-PARTY-NOTICES.txt"), notices.join("\n\n"));

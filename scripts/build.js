// Fills dist/ with the command, as one bundle, and dist/lib with the library's modules and types.
// `--readable` keeps names, for profiling.
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { bundleSatteri } from "./bundle-satteri.js";

const { values: options } = parseArgs({
  options: {
    out: { type: "string", default: "dist" },
    readable: { type: "boolean" },
    "no-types": { type: "boolean" },
  },
});
const { out } = options;

const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  logLevel: "warning",
  legalComments: "none",
  plugins: [bundleSatteri],
  // yaml's build for Node reads an environment variable for every token. Its other build does not.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
};

/** Few runs need these large packages, so each has a file that the others do not read. */
const APART = {
  "@babel/parser": "javascript-parser",
  "@lezer/python": "python-parser",
  "@clack/prompts": "prompts",
  "vscode-languageserver/node.js": "language-server",
  globby: "globby",
};

const leaveApart = {
  name: "leave-apart",
  setup({ onResolve }) {
    onResolve({ filter: /^[^.]/ }, ({ path }) =>
      Object.hasOwn(APART, path) ? { path: `./${APART[path]}.js`, external: true } : undefined,
    );
  },
};

/** Code that vm.Script runs cannot call import(), so the launcher lends its own. */
const lendImport = {
  name: "lend-import",
  setup({ onLoad }) {
    onLoad({ filter: /import-module\.ts$/ }, () => ({
      contents: "export const importModule = importFromLauncher;",
    }));
  },
};

async function buildApart() {
  const { metafile } = await build({
    ...common,
    entryPoints: Object.entries(APART).map(([name, file]) => ({ in: name, out: file })),
    format: "cjs",
    minify: !options.readable,
    metafile: true,
    outdir: out,
  });
  return Object.keys(metafile.inputs);
}

async function buildCommand() {
  const { metafile, outputFiles } = await build({
    ...common,
    plugins: [...common.plugins, leaveApart, lendImport],
    entryPoints: ["src/cli.ts"],
    format: "cjs",
    minify: !options.readable,
    metafile: true,
    write: false,
    define: { "import.meta.url": "__filename" },
    // A package that is kept apart is then loaded with `require`.
    supported: { "dynamic-import": false },
    banner: { js: '(function (require, __filename, importFromLauncher) {"use strict";' },
    footer: { js: "})" },
  });
  // One-byte text loads fastest. esbuild leaves other characters only in regular expressions, where an escape means the same.
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(`${out}/main.js`, outputFiles[0].text.replace(/[^\0-\x7f]/g, escape));
  // Node starts a CommonJS file sooner than a module.
  writeFileSync(`${out}/package.json`, '{ "type": "commonjs" }\n');
  copyFileSync("scripts/launcher.cjs", `${out}/cli.js`);
  chmodSync(`${out}/cli.js`, 0o755);
  // A sample run, so that the functions of a real one are saved already compiled. Most runs pass, and each saved function slows them.
  spawnSync(process.execPath, [`${out}/cli.js`, "skills-fixtures/passing"], {
    env: { ...process.env, SKILLPIN_BUILD_SAVES_CODE: "1" },
    stdio: "ignore",
  });
  return Object.keys(metafile.inputs);
}

/** One module for each source file that the library's entry points reach. */
async function buildLibrary() {
  const options = { platform: "node", target: "node20.20", format: "esm", outdir: `${out}/lib` };
  const { metafile } = await build({
    ...options,
    entryPoints: ["src/index.ts", "src/browser.ts", "src/remark.ts"],
    bundle: true,
    packages: "external",
    external: ["#path"],
    metafile: true,
    write: false,
  });
  await build({
    ...options,
    entryPoints: Object.keys(metafile.inputs),
    outbase: ".",
    loader: { ".json": "copy" },
  });
  // dist/package.json would otherwise make these CommonJS, and hide the package's `imports`.
  const { type, imports } = JSON.parse(readFileSync("package.json", "utf8"));
  writeFileSync(`${out}/lib/package.json`, `${JSON.stringify({ type, imports }, null, 2)}\n`);
}

function buildTypes() {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const args = ["--project", "tsconfig.build.json", "--outDir", `${out}/lib`];
  execFileSync(process.execPath, [tsc, ...args], { stdio: "inherit" });
}

/** The licences of the bundled packages ask to travel with their code. */
function writeLicences(inputs) {
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
  writeFileSync(`${out}/LICENSES.txt`, notices.join("\n\n"));
}

rmSync(out, { recursive: true, force: true });
await buildLibrary();
writeLicences([...(await buildApart()), ...(await buildCommand())]);
if (!options["no-types"]) buildTypes();

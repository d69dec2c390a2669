// Importing satteri's forty modules takes longer than linting a skill. This esbuild plugin bundles its JavaScript, and
// leaves only the binary to be found at run time. The version is pinned, so the two always match.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

const ENTRY = `
export function requireSatteri() {
  return require("satteri-parser");
}`;

// satteri's own loader knows every platform, but takes 9 ms to choose, and finding satteri itself takes 3 more.
// So the binary is first looked for where npm puts it, which may hold another version's.
const binaryLoader = (version) => `
const suffix = { linux: "-gnu", win32: "-msvc" }[process.platform] ?? "";
const name = "@bruits/satteri-" + process.platform + "-" + process.arch + suffix;

function hoisted() {
  try {
    return require(name + "/package.json").version === "${version}" ? require(name) : undefined;
  } catch {
    return undefined;
  }
}

function besideSatteri() {
  const { createRequire } = require("node:module");
  const fromSatteri = createRequire(createRequire(__filename).resolve("satteri"));
  try {
    return fromSatteri(name);
  } catch {
    return fromSatteri("../index.js");
  }
}

module.exports = hoisted() ?? besideSatteri();`;

export const bundleSatteri = {
  name: "bundle-satteri",
  setup(build) {
    if (!existsSync("node_modules/satteri/package.json")) return;
    const { version } = JSON.parse(readFileSync("node_modules/satteri/package.json", "utf8"));
    const resolveDir = resolve(".");
    build.onLoad({ filter: /node[\\/]satteri\.ts$/ }, () => ({ contents: ENTRY, resolveDir }));
    build.onResolve({ filter: /^satteri-parser$/ }, ({ path }) => ({ path, namespace: "satteri" }));
    build.onResolve({ filter: /^#binding$/ }, ({ path }) => ({ path, namespace: "satteri" }));
    // Leaves out the modules for HTML and MDX.
    build.onResolve({ filter: /^\./ }, (from) =>
      /satteri[\\/]dist/.test(from.importer)
        ? { path: resolve(from.resolveDir, from.path), sideEffects: false }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: "satteri" }, ({ path }) => ({
      contents:
        path === "#binding" ? binaryLoader(version) : 'export { markdownToMdast } from "satteri";',
      resolveDir,
    }));
  },
};

// Importing satteri's forty modules takes longer than linting a skill, so this esbuild plugin bundles them, as they
// are. Its own loader finds the binary, beside the installed package. The version is pinned, so the two always match.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { transform } from "esbuild";

const ON_FIRST_USE = 'export const requireSatteri = () => require("satteri-parser");';

// By its path, since a name would have Node load its resolver of `exports`, which takes 3 ms.
const LOADER_URL = `
import { createRequire as requireFrom } from "node:module";
import { pathToFileURL } from "node:url";
const { resolve } = requireFrom(__filename);
const loaderUrl = pathToFileURL(resolve("./satteri/index.js", { paths: resolve.paths("satteri") })).href;`;

export const bundleSatteri = {
  name: "bundle-satteri",
  setup(build) {
    if (!existsSync("node_modules/satteri/package.json")) return;
    const resolveDir = resolve(".");
    build.onLoad({ filter: /node[\\/]satteri\.ts$/ }, () => ({ contents: ON_FIRST_USE }));
    build.onResolve({ filter: /^satteri-parser$/ }, ({ path }) => ({ path, namespace: "satteri" }));
    build.onLoad({ filter: /./, namespace: "satteri" }, () => ({
      contents: 'export { markdownToMdast } from "satteri";',
      resolveDir,
    }));
    // Leaves out the modules for HTML and MDX.
    build.onResolve({ filter: /^\./ }, (from) =>
      /satteri[\\/]dist/.test(from.importer)
        ? { path: resolve(from.resolveDir, from.path), sideEffects: false }
        : undefined,
    );
    // In a bundle, `import.meta.url` would be the bundle's. The loader keeps the one that it has when installed.
    build.onLoad({ filter: /satteri[\\/]index\.js$/ }, async ({ path }) => {
      const define = { "import.meta.url": "loaderUrl" };
      const { code } = await transform(readFileSync(path, "utf8"), { define });
      return { contents: LOADER_URL + code };
    });
  },
};

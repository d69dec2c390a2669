// yaml's lexer and parser are generators nested five deep, so that they can stream. skillpin never streams, and resuming
// them is half the cost of a parse. This esbuild plugin runs the same code eagerly: each `yield` adds to a list instead.
// test/built.test.ts holds the result to the package as published.
import { readFileSync } from "node:fs";

/** Only the class's `entry` method can be called from outside. It returns all that it would have yielded. */
export function withoutGenerators(source, entry) {
  const eager = source
    .replace(/^ *\/\*\*[^]*?\*\//gm, "")
    .replace(
      new RegExp(`^ {4}\\*${entry}\\(`, "m"),
      `    ${entry}(...args) { this.yielded = []; this.run(...args); return this.yielded; }\n    run(`,
    )
    .replace(/^ {4}\*(?=\w+\()/gm, "    ")
    .replace(/\byield\* (?=this\.)/g, "")
    .replace(/^( +)yield ([^;]+);/gm, "$1this.yielded.push($2);");
  if (!eager.includes("this.run(") || /\byield[ *]|^ *\*\w+\(/m.test(eager))
    throw new Error("yaml's generators have changed. Update scripts/bundle-yaml.js.");
  return eager;
}

export const bundleYaml = {
  name: "bundle-yaml",
  setup(build) {
    // Its build for Node reads an environment variable for every token. Its other build is the same parser without that.
    build.onResolve({ filter: /^yaml$/ }, () =>
      build.resolve("./node_modules/yaml/browser/index.js", {
        kind: "import-statement",
        resolveDir: ".",
      }),
    );
    build.onLoad(
      { filter: /yaml[\\/]browser[\\/]dist[\\/]parse[\\/](lexer|parser)\.js$/ },
      ({ path }) => ({
        contents: withoutGenerators(
          readFileSync(path, "utf8"),
          path.endsWith("lexer.js") ? "lex" : "parse",
        ),
      }),
    );
  },
};

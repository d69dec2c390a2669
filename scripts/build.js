// Bundles the command and the library into dist/, with the library's types.
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const common = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "esm",
  logLevel: "warning",
};
// Bundled CommonJS packages call `require` for Node's own modules.
const REQUIRE = 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);';

rmSync("dist", { recursive: true, force: true });
await build({ ...common, entryPoints: ["src/cli.ts"], outfile: "dist/cli.js", banner: { js: `#!/usr/bin/env node\n${REQUIRE}` } });
await build({ ...common, entryPoints: ["src/index.ts"], outfile: "dist/index.js", banner: { js: REQUIRE } });
chmodSync("dist/cli.js", 0o755);

if (!process.argv.includes("--no-types")) {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--declaration", "--emitDeclarationOnly", "--noCheck", "--outDir", "dist/types"], {
    stdio: "inherit",
  });
}

// npm runs this after an install from a clone or a git URL. A global install, which is how pre-commit installs,
// leaves the devDependencies out, so the build tools are fetched first when they are missing.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (
  !["esbuild", "typescript", "commander"].every((name) =>
    existsSync(`node_modules/${name}/package.json`),
  )
) {
  execSync(
    "npm install --global=false --prefix . --include=dev --ignore-scripts --no-save --no-audit --no-fund",
    {
      stdio: ["ignore", 2, 2],
    },
  );
}
await import("./build.js");

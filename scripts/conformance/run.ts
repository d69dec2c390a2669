/**
 * Holds skillpin's verdicts to what the hosts really send to a model.
 * Exits 0 when every fact holds, 1 for a mismatch, and 2 for trouble.
 */
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { HOSTS } from "./hosts.js";
import { requireNamespaces, runIsolated } from "./isolation.js";

const DEFAULT_FOLDER = join(homedir(), ".cache", "skillpin-conformance");

/** With no install scripts, none of a host's code runs before it is isolated. */
function install(folder: string): void {
  const packages = HOSTS.map((host) => `${host.package}@${host.version}`);
  console.error(`Installing ${packages.join(" and ")} in ${folder}`);
  mkdirSync(folder, { recursive: true });
  const options = ["--ignore-scripts", "--save-exact", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", "--prefix", folder, ...options, ...packages], { cwd: folder });
}

function main(): number {
  const { values } = parseArgs({ options: { "install-in": { type: "string" } } });
  const folder = resolve(process.env.INIT_CWD ?? ".", values["install-in"] ?? DEFAULT_FOLDER);
  requireNamespaces();
  install(folder);
  return runIsolated(join(import.meta.dirname, "compare.ts"), [join(folder, "node_modules")]);
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 2;
}

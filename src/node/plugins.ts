/** Finds a plugin by Node's own rules, and runs its code. */
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { importModule } from "./import-module.js";

const runNode = (cwd: string, ...args: string[]): { stdout: string; stderr: string } =>
  spawnSync(process.execPath, args, { cwd, encoding: "utf8" });

/** Undefined when there is no such file or package. */
export function findPlugin(name: string, from: string): string | undefined {
  try {
    const path = createRequire(from).resolve(name);
    return isAbsolute(path) ? path : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_PACKAGE_PATH_NOT_EXPORTED") return undefined;
    // The package may be for `import` alone, which Node resolves only from the module that asks.
    const code = "process.stdout.write(import.meta.resolve(process.argv[1]))";
    const { stdout } = runNode(dirname(from), "--input-type=module", "-e", code, "--", name);
    return stdout ? fileURLToPath(stdout) : undefined;
  }
}

/** The line of a plugin's file that an error's stack names first. */
export function lineIn(path: string, stack = ""): number | undefined {
  const after = stack.replaceAll(pathToFileURL(path).href, path).split(`${path}:`)[1];
  return Number.parseInt(after ?? "") || undefined;
}

/** What a plugin's file exports by default, or else why it could not be loaded. */
export type Imported =
  { readonly exported: unknown } | { readonly cause: string; readonly line?: number };

export async function importPlugin(path: string): Promise<Imported> {
  let giveUp = (): void => {};
  const stalled = new Promise<never>((_, reject) => {
    giveUp = () => reject(new Error("it waits for something that never happens"));
  });
  // Node would otherwise end with status 0, having linted nothing.
  process.once("beforeExit", giveUp);
  try {
    const module = await Promise.race([importModule(pathToFileURL(path).href), stalled]);
    // That is how a compiler writes a default export in CommonJS.
    const compiled = module.default as { __esModule?: boolean; default?: unknown } | undefined;
    return { exported: compiled?.__esModule ? compiled.default : module.default };
  } catch (error) {
    if (!(error instanceof Error)) return { cause: String(error) };
    // A module's syntax error does not say where it is.
    const checked = error instanceof SyntaxError && runNode(dirname(path), "--check", path).stderr;
    return { cause: error.message.split("\n")[0]!, line: lineIn(path, checked || error.stack) };
  } finally {
    process.off("beforeExit", giveUp);
  }
}

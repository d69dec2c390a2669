import { createRequire } from "node:module";
import type { Files } from "../files/files.js";
import { Workspace } from "../project/workspace.js";
import type { GlobOptions, Runtime } from "../text/runtime.js";
import { NativeParser } from "./native-parser.js";
import { Timer } from "./timer.js";

async function glob(pattern: string, { cwd, followsLinks }: GlobOptions): Promise<string[]> {
  const { globby } = await import("globby");
  return globby(pattern, {
    cwd,
    dot: true,
    onlyFiles: false,
    expandDirectories: false,
    followSymbolicLinks: followsLinks,
    suppressErrors: true,
    ignore: ["**/node_modules/**", "**/.git/**"],
  });
}

function resolve(request: string, from: string): string | undefined {
  try {
    return createRequire(from).resolve(request);
  } catch {
    return undefined;
  }
}

function createRuntime(): Runtime {
  const timer = new Timer();
  const parser = new NativeParser();
  return {
    withinTime: (milliseconds, work) => timer.within(milliseconds, work),
    mapWithinTime: (items, work) => timer.map(items, work),
    parseNatively: (text) => parser.parse(text),
    glob,
    resolve,
  };
}

/** One serves every run, since a process loads the parser once and times one thing at once. It keeps nothing of any file. */
export const NODE: Runtime = createRuntime();

/** A workspace with Node's time limits, parser and globs. */
export const openWorkspace = (
  files: Files,
  cwd: string,
  config?: string,
  isPast = false,
): Workspace => new Workspace(files, cwd, config, isPast, NODE);

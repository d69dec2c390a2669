import { statSync } from "node:fs";
import paths from "node:path";
import { FileSystem } from "./file-system.js";
import { environmentFor } from "./git-environment.js";
import { findGit } from "./git-program.js";
import { checkoutsAround } from "../files/worktrees.js";

export class GitError extends Error {}

function programOutside(files: FileSystem, projects: readonly string[]): string {
  const isWindows = process.platform === "win32";
  const machine = {
    paths,
    searchPath: process.env.PATH ?? "/usr/bin:/bin",
    home: process.env[isWindows ? "USERPROFILE" : "HOME"] ?? paths.sep,
    isProgram: (path: string): boolean =>
      files.kind(path) === "file" && (isWindows || (statSync(path).mode & 0o111) !== 0),
  };
  const program = findGit(machine, projects);
  if (program === undefined)
    throw new GitError("git could not be run (the PATH has none outside this project)");
  return program;
}

/** Runs git, or throws a GitError. `core.fsmonitor` is off because it would run a program that the linted project names. */
export function git(cwd: string, args: readonly string[], input?: string): Buffer {
  // Loaded here because it adds milliseconds to the start of a run that may never need git.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const files = new FileSystem();
  const checkouts = checkoutsAround(files, files.realPath(cwd));
  const program = programOutside(files, [cwd, ...checkouts]);
  const result = spawnSync(program, ["-c", "core.fsmonitor=false", ...args], {
    cwd,
    env: environmentFor(cwd, checkouts),
    input,
    maxBuffer: 2 ** 31 - 1,
    windowsHide: true,
  });
  if (result.error) throw new GitError(`git could not be run (${result.error.message})`);
  if (result.status !== 0)
    throw new GitError(
      result.stderr
        .toString()
        .trim()
        .replace(/^fatal: /, "")
        .split("\n")[0],
    );
  return result.stdout;
}

export function unlessGitFails<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** The records of output that was asked for with `-z`. */
export const records = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);

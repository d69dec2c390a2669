export class GitError extends Error {}

/** Runs git, or throws a GitError. `core.fsmonitor` is off because it would run a program that the linted project names. */
export function git(cwd: string, args: readonly string[], input?: string): Buffer {
  // Loaded here because it adds milliseconds to the start of a run that may never need git.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const result = spawnSync("git", ["-c", "core.fsmonitor=false", ...args], {
    cwd,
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

/** The records of output that was asked for with `-z`. */
export const records = (output: Buffer): string[] => output.toString().split("\0").slice(0, -1);

/** Finds git on the PATH. The system's own search may try the working folder, and so start a file of the linted project. */
import type { PlatformPath } from "node:path";

export interface Machine {
  /** `path.win32` or `path.posix`. */
  readonly paths: PlatformPath;
  readonly searchPath: string;
  readonly home: string;
  isProgram(path: string): boolean;
}

/** The first git that lies in none of the `projects`. */
export function findGit(machine: Machine, projects: readonly string[]): string | undefined {
  const { paths, searchPath, home } = machine;
  const holds = (folder: string, path: string): boolean => {
    const from = paths.relative(folder, path);
    return from.split(paths.sep)[0] !== ".." && !paths.isAbsolute(from);
  };
  // A home folder may be a repository of dotfiles, and still hold the user's own programs. So may a whole drive.
  const untrusted = projects.filter(
    (project) => !holds(project, home) && paths.dirname(project) !== project,
  );
  return searchPath
    .split(paths.delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => paths.isAbsolute(folder))
    .filter((folder) => !untrusted.some((project) => holds(project, folder)))
    .map((folder) => paths.join(folder, paths.sep === "/" ? "git" : "git.exe"))
    .find((program) => machine.isProgram(program));
}

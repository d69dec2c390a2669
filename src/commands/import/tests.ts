/** From the TESTs that the user gave to the test files that they mean. */
import { basename, resolve } from "node:path";
import { child } from "../../files/files.js";
import { walk } from "../../files/walk.js";
import { expand } from "../../project/globs.js";
import type { Workspace } from "../../project/workspace.js";
import { SkillpinError } from "../../text/errors.js";

const SOURCE = /\.(?:[cm]?[jt]s|[jt]sx|py)$/;
/** The names that the runners look for: `a.test.ts`, `a.spec.js`, `test_a.py`, `a_test.py`, `test.js`. */
const TEST_NAME = /^test[._-]|[._-](?:test|spec)\.\w+$/;

function testsIn({ files }: Workspace, root: string): string[] {
  return [...walk(files, root)].flatMap(({ path, entries }) =>
    entries
      .filter(({ name, kind }) => kind === "file" && SOURCE.test(name))
      .filter(({ name }) => TEST_NAME.test(name) || basename(path) === "__tests__")
      .map(({ name }) => child(path, name)),
  );
}

/** Throws a SkillpinError for a TEST that does not exist or holds no test file. */
export async function findTests(workspace: Workspace, given: readonly string[]): Promise<string[]> {
  const { files, cwd } = workspace;
  const byRealPath = new Map<string, string>();
  for (const written of given) {
    const found = (await expand(workspace, written)).flatMap((path) => {
      const kind = files.kind(path);
      if (kind === undefined) throw new SkillpinError(`${written} does not exist.`);
      if (kind === "folder") return testsIn(workspace, path);
      return SOURCE.test(path) || path === resolve(cwd, written) ? [path] : [];
    });
    if (found.length === 0)
      throw new SkillpinError(
        `No test files found in ${written === "." ? "this folder" : written}. Name the files, if they are not called like a.test.ts or test_a.py.`,
      );
    for (const path of found) byRealPath.set(files.realPath(path), path);
  }
  return [...byRealPath.values()].sort();
}

import { dirname, join, posix, resolve, sep } from "#path";
import { isInside } from "../files/files.js";
import { isGlob } from "../pins/scope.js";
import { SkillpinError } from "../text/errors.js";
import type { Workspace } from "./workspace.js";

/**
 * The absolute paths that a PATH stands for. One that exists is never taken for a glob.
 * @param separator The system's. Where it is `/`, a backslash in a glob is an escape.
 */
export async function expand(
  workspace: Workspace,
  written: string,
  separator: string = sep,
): Promise<string[]> {
  const path = resolve(workspace.cwd, written);
  if (workspace.files.kind(path) !== undefined) return [path];
  const slashed = resolve(workspace.cwd, written.replaceAll("\\", "/"));
  if (workspace.files.kind(slashed) !== undefined) return [slashed];
  const wanted = written.replaceAll(separator, "/");
  if (!isGlob(wanted)) return [slashed];
  // Under `**` a link could loop, so there links are only looked into, one level deep.
  const isDeep = written.includes("**");
  const options = { cwd: workspace.cwd, followsLinks: !isDeep };
  const glob = async (pattern: string): Promise<string[]> =>
    (await workspace.runtime.glob(pattern, options)).map((match) => resolve(workspace.cwd, match));
  const matches = await glob(wanted);
  for (const folder of isDeep ? await glob(posix.dirname(wanted)) : []) {
    const inside = join(folder, posix.basename(wanted));
    if (workspace.files.kind(inside) !== undefined) matches.push(inside);
  }
  if (matches.length === 0 && /[*?]/.test(written))
    throw new SkillpinError(`Nothing matches ${written}.`);
  const isIgnored = (each: string): boolean =>
    isInside(workspace.cwd, dirname(each)) &&
    each !== workspace.cwd &&
    (workspace.files.isIgnored(each) || isIgnored(dirname(each)));
  return matches.length > 0 ? matches.filter((match) => !isIgnored(match)).sort() : [path];
}

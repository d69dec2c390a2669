import { causeOf, child, isInside, type Entry, type Files } from "./files.js";
import { isOtherWorktree } from "./worktrees.js";

export interface Folder {
  readonly path: string;
  /** Those that git does not ignore. */
  readonly entries: readonly Entry[];
  /** Why it could not be listed. */
  readonly error?: string;
}

export const isSkipped = (name: string): boolean => name === ".git" || name === "node_modules";

/**
 * Every folder from `root` down that `enters` accepts, each once however many links lead to it. Links come last, so a
 * folder goes by its own path where it can. A link to a folder above the root would be a loop, and is not followed.
 * Nor is another worktree entered, which would give every skill twice.
 */
export function* walk(
  files: Files,
  root: string,
  enters: (path: string) => boolean = () => true,
): Generator<Folder> {
  const realRoot = files.realPath(root);
  const seen = new Set<string>();
  const pending = [{ path: root, real: realRoot }];
  const links: typeof pending = [];
  for (let next; (next = pending.pop() ?? links.shift());) {
    const { path, real } = next;
    if (seen.has(real)) continue;
    seen.add(real);
    let entries: readonly Entry[];
    try {
      const all = files.list(path);
      const isCheckout = path !== root && all.some(({ name }) => name === ".git");
      if (isCheckout && isOtherWorktree(files, path)) continue;
      entries = all.filter(
        (entry) => !isSkipped(entry.name) && !files.isIgnored(child(path, entry.name)),
      );
    } catch (error) {
      yield { path, entries: [], error: causeOf(error) };
      continue;
    }
    yield { path, entries };
    for (const { name, kind, link } of entries.toReversed()) {
      const inner = child(path, name);
      if (kind !== "folder" || !enters(inner)) continue;
      const target = link ? files.realPath(inner) : child(real, name);
      if (!link) pending.push({ path: inner, real: target });
      else if (!isInside(target, realRoot)) links.push({ path: inner, real: target });
    }
  }
}

/** The names that `update` prints for `--accept` and `--retire`. None depends on a line, or needs quotes in a shell. */
import { contentOf } from "../../engine/fingerprint.js";
import { relativePath } from "../../files/files.js";
import type { Pin } from "../../pins/schema.js";
import type { Pinned } from "../../upkeep/pinned.js";

export type HandleOf = (skill: Pinned, pin: Pin) => string;

/** An id such as `3` would be read as a line once its entry is gone. */
const PLAIN_ID = /^[a-z][\w.-]*$/i;

/** Made from what the entry says and the file that it is in, so it is the same in every checkout. */
export function digestHandle({ workspace, project, folder }: Pinned, pin: Pin): string {
  const root = workspace.gitRootOf(folder) ?? project.root;
  const parts = [relativePath(root, pin.origin.at.source.path), pin.kind, contentOf(pin)];
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  return `pin-${hash.update(parts.join("\n")).digest("hex").slice(0, 10)}`;
}

/**
 * An id serves only if it can name no other pin: the phrases of an `all_of` share one, and so may two skills.
 * @param isAll Whether these are all the skills that `update` sees when it is given no path.
 */
export function handlesAmong(skills: readonly Pinned[], { isAll }: { isAll: boolean }): HandleOf {
  const ids = skills.flatMap(({ pins }) => pins.flatMap(({ id }) => id ?? []));
  const serves = (id: string): boolean =>
    isAll && PLAIN_ID.test(id) && ids.filter((each) => each === id).length === 1;
  return (skill, pin) =>
    pin.id !== undefined && serves(pin.id) ? pin.id : digestHandle(skill, pin);
}

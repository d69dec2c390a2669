import { skillIn } from "../project/discovery.js";
import { Skill } from "../project/skill.js";
import { openWorkspace } from "../node/runtime.js";
import type { Workspace } from "../project/workspace.js";
import { attempt } from "../text/errors.js";
import { reopened, type Pinned } from "../upkeep/pinned.js";
import { baseOf } from "./repository.js";

/** Undefined when there is no git, or no commit yet. */
const headOf = (root: string, now: Workspace, config: string | undefined): Workspace | undefined =>
  attempt(() => openWorkspace(baseOf(root, "HEAD", now.files).tree, now.cwd, config, true));

/** Gives a way to find a skill or a document as it is at HEAD, if it is there. Each repository is read once. */
export function committedVersions(
  config: string | undefined,
): (subject: Pinned) => Pinned | undefined {
  const heads = new Map<string, Workspace | undefined>();
  return (subject) => {
    const { workspace, folder, mainPath } = subject;
    const root = workspace.gitRootOf(folder);
    if (root === undefined) return undefined;
    if (!heads.has(root)) heads.set(root, headOf(root, workspace, config));
    const head = heads.get(root);
    if (!(subject instanceof Skill))
      return head?.files.kind(mainPath) ? reopened(subject, head) : undefined;
    const ref = head && skillIn(head, folder);
    return head && ref && new Skill(head, ref);
  };
}

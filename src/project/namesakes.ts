/** The skills that share a name under one `skills` folder. */
import { basename, dirname } from "#path";
import { ancestors, relativePath } from "../files/files.js";
import { groupBy } from "../text/groups.js";
import type { Source } from "../text/source.js";
import { discover, peekName, peekNameIn, type SkillRef } from "./discovery.js";
import { isSkippedSkill } from "./fixtures.js";
import { perKey } from "./per-key.js";
import type { Workspace } from "./workspace.js";

/** By `skills` folder, and then by name. It is plain data, so one thread can work it out for another. */
export type Namesakes = Map<string, Map<string, SkillRef[]>>;

function skillsFolderOf(workspace: Workspace, folder: string): string | undefined {
  const gitRoot = workspace.gitRootOf(folder);
  for (const each of folder === gitRoot ? [] : ancestors(dirname(folder))) {
    if (basename(each) === "skills") return each;
    if (each === gitRoot) break;
  }
  return undefined;
}

interface Residents {
  readonly skills: readonly SkillRef[];
  /** Those whose folder's name no other has, by that name. */
  readonly byFolderName: ReadonlyMap<string, SkillRef>;
}

/** Every skill of the folder counts, selected or not, so that linting one gives the same answer as linting all. */
const residentsOf = perKey((workspace: Workspace, root: string): Residents => {
  // Claude Code loads only the direct children of its folder, so a deeper one hides nothing.
  const isLoaded = ({ folder }: SkillRef): boolean =>
    basename(dirname(root)) === ".claude"
      ? dirname(folder) === root
      : skillsFolderOf(workspace, folder) === root;
  const skills = discover(workspace, root).skills.filter(
    (ref) => isLoaded(ref) && !isSkippedSkill(workspace, ref),
  );
  const alone = groupBy(skills, ({ folder }) => basename(folder)).filter((all) => all.length === 1);
  return { skills, byFolderName: new Map(alone.map(([ref]) => [basename(ref.folder), ref])) };
});

function sharedNames(workspace: Workspace, root: string): Map<string, SkillRef[]> {
  const byName = new Map<string, SkillRef[]>();
  const { skills } = residentsOf(workspace, root);
  for (const ref of skills.length > 1 ? skills : []) {
    const name = peekName(workspace, ref) ?? basename(ref.folder).normalize("NFKC");
    const others = byName.get(name) ?? [];
    const hasBestClaim =
      basename(ref.folder) === name && !others.some(({ folder }) => basename(folder) === name);
    byName.set(name, hasBestClaim ? [ref, ...others] : [...others, ref]);
  }
  return new Map([...byName].filter(([, holders]) => holders.length > 1));
}

const HOST_NAMES = [
  "claude",
  "codex",
  "copilot",
  "cursor",
  "gemini",
  "kiro",
  "opencode",
  "windsurf",
];

/** The hosts that a skill's folders are named for, as in `skills/for-codex/review`. Empty for none. */
export function hostVariantOf(workspace: Workspace, folder: string): string {
  const path = relativePath(skillsFolderOf(workspace, folder) ?? folder, folder);
  const words = path.toLowerCase().split(/[^a-z]+/);
  return HOST_NAMES.filter((host) => words.includes(host)).join();
}

/** The names that are shared in this skill's `skills` folder. The holder in a folder of that name comes first. */
export function namesakesAround(
  workspace: Workspace,
  folder: string,
): ReadonlyMap<string, SkillRef[]> | undefined {
  const root = skillsFolderOf(workspace, folder);
  if (root === undefined) return undefined;
  if (!workspace.namesakes.has(root)) workspace.namesakes.set(root, sharedNames(workspace, root));
  return workspace.namesakes.get(root);
}

/**
 * The holders of a skill's name, in order. It may be empty if the skill would come first, as one does that alone
 * has a folder of its name. Most skills are such, and no other need then be read.
 */
export function rivalsOf(
  workspace: Workspace,
  ref: SkillRef,
  main: Source,
  name: string,
): readonly SkillRef[] {
  const root = skillsFolderOf(workspace, ref.folder);
  if (root === undefined) return [];
  if (!workspace.namesakes.has(root) && peekNameIn(main) === name) {
    const owner = residentsOf(workspace, root).byFolderName.get(name);
    if (owner?.folder === ref.folder && owner.main === ref.main) return [];
  }
  return namesakesAround(workspace, ref.folder)?.get(name) ?? [];
}

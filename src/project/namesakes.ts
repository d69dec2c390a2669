/** The skills that share a name under one `skills` folder, and the commands that share a skill's. */
import { basename, dirname, join } from "#path";
import type { Document } from "../document/document.js";
import { frontmatterText } from "../document/metadata.js";
import { isSameFile, relativePath } from "../files/files.js";
import type { Source } from "../text/source.js";
import { discover, peekName, peekNameIn, type SkillRef } from "./discovery.js";
import { isSkippedSkill } from "./fixtures.js";
import { foldersUpFrom } from "./layout.js";
import { CLAUDE_FOLDER } from "./manifests.js";
import { documentOrNone, listedBy, placesOf, pluginsAround } from "./plugins.js";
import { perKey } from "../text/per-key.js";
import type { Workspace } from "./workspace.js";

const skillsFolderOf = (workspace: Workspace, folder: string): string | undefined =>
  foldersUpFrom(workspace, folder).find((each) => each !== folder && basename(each) === "skills");

/** Every skill of the folder counts, selected or not, so that linting one gives the same answer as linting all. */
const residentsOf = perKey((workspace: Workspace, root: string): readonly SkillRef[] => {
  // Claude Code loads only the direct children of its folder, so a deeper one hides nothing.
  const isLoaded = ({ folder }: SkillRef): boolean =>
    basename(dirname(root)) === ".claude"
      ? dirname(folder) === root
      : skillsFolderOf(workspace, folder) === root;
  return discover(workspace, root).skills.filter(
    (ref) => isLoaded(ref) && !isSkippedSkill(workspace, ref),
  );
});

/** The first skill in a folder of each name. */
const ownersIn = perKey((workspace: Workspace, root: string): Map<string, SkillRef> => {
  const lastFirst = residentsOf(workspace, root).toReversed();
  return new Map(lastFirst.map((ref) => [basename(ref.folder), ref]));
});

/** The holders of each name. The first in a folder of that name has the best claim. */
const holdersIn = perKey((workspace: Workspace, root: string): Map<string, SkillRef[]> => {
  const byName = new Map<string, SkillRef[]>();
  for (const ref of residentsOf(workspace, root)) {
    const name = peekName(workspace, ref) ?? basename(ref.folder).normalize("NFKC");
    const others = byName.get(name) ?? [];
    const hasBestClaim =
      basename(ref.folder) === name && !others.some(({ folder }) => basename(folder) === name);
    byName.set(name, hasBestClaim ? [ref, ...others] : [...others, ref]);
  }
  return byName;
});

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

/**
 * The holders of a skill's name, in order. It may be empty if the skill would come first, as the first in a
 * folder of its name does. Most skills are such, and no other need then be read.
 */
export function rivalsOf(
  workspace: Workspace,
  ref: SkillRef,
  main: Source,
  name: string,
): readonly SkillRef[] {
  const root = skillsFolderOf(workspace, ref.folder);
  if (root === undefined) return [];
  const owner = ownersIn(workspace, root).get(name);
  if (owner?.folder === ref.folder && peekNameIn(main) === name) return [];
  const holders = holdersIn(workspace, root).get(name) ?? [];
  return holders.length > 1 ? holders : [];
}

/** The command of this name in a skill's Claude Code plugin, if the model can invoke it. */
export function commandNamed(
  workspace: Workspace,
  folder: string,
  name: string,
): Document | undefined {
  const [plugin] = pluginsAround(workspace, folder);
  const own = plugin?.declarations.filter(({ manifest }) => manifest.home === CLAUDE_FOLDER) ?? [];
  if (!plugin || own.length === 0) return undefined;
  const { files } = workspace;
  // A list of commands replaces the default folder.
  const listed = own.flatMap((each) => listedBy(each, "commands")).map(({ path }) => path);
  const path = (listed.length > 0 ? listed : [join(plugin.root, "commands")])
    .map((place) => (place.endsWith(".md") ? place : join(place, `${name}.md`)))
    .find((each) => basename(each) === `${name}.md` && files.kind(each) === "file");
  if (!path || isSameFile(files, path, join(folder, "SKILL.md"))) return undefined;
  if (!placesOf(plugin, "skills").some((place) => [folder, dirname(folder)].includes(place)))
    return undefined;
  const command = documentOrNone(workspace.projectOf(folder), path);
  const disabled = command && frontmatterText(command, "disable-model-invocation");
  return /^(?:true|yes|on|1)$/i.test(disabled?.value ?? "") ? undefined : command;
}

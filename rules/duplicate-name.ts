import { basename, dirname } from "node:path";
import { frontmatterText } from "../src/document/metadata.js";
import { quote } from "../src/document/words.js";
import { discover, peekName, type SkillRef } from "../src/engine/discovery.js";
import { exampleSkill, type Rule } from "../src/engine/rule.js";
import { Skill } from "../src/engine/skill.js";
import type { Workspace } from "../src/engine/workspace.js";
import { ancestors } from "../src/files/files.js";

function skillsFolderOf(workspace: Workspace, folder: string): string | undefined {
  const gitRoot = workspace.gitRootOf(folder);
  for (const each of folder === gitRoot ? [] : ancestors(dirname(folder))) {
    if (basename(each) === "skills") return each;
    if (each === gitRoot) break;
  }
  return undefined;
}

const indexes = new WeakMap<Workspace, Map<string, Map<string, SkillRef[]>>>();

/** All the skills of a `skills` folder by name, selected or not, so that linting one gives the same answer as linting all. */
function byName(workspace: Workspace, root: string): Map<string, SkillRef[]> {
  const known = indexes.get(workspace) ?? new Map<string, Map<string, SkillRef[]>>();
  indexes.set(workspace, known);
  let index = known.get(root);
  if (index) return index;
  known.set(root, (index = new Map<string, SkillRef[]>()));
  const skills = discover(workspace, root).skills.filter(({ folder }) => skillsFolderOf(workspace, folder) === root);
  for (const ref of skills.length > 1 ? skills : []) {
    const name = peekName(workspace, ref) ?? basename(ref.folder).normalize("NFKC");
    // The skill in a folder of that name has the best claim to it.
    const others = index.get(name) ?? [];
    index.set(
      name,
      basename(ref.folder) === name && !others.some(({ folder }) => basename(folder) === name) ? [ref, ...others] : [...others, ref],
    );
  }
  return index;
}

export const duplicateName: Rule = {
  id: "duplicate-name",
  severity: "warning",
  summary: "Two different skills under one `skills` folder have the same name.",
  description:
    "Hosts and installers know a skill by its name, so one of the two hides or overwrites the other. Each skill after the first is reported. Exact copies, and links to one folder, are the same skill.",
  remedy: "Rename one of them, and its folder.",
  failing: {
    "skills/app/release/SKILL.md": exampleSkill("Upload the build."),
    "skills/web/release/SKILL.md": exampleSkill("Deploy the site."),
  },
  passing: { "skills/web/release/SKILL.md": "", "skills/web/deploy/SKILL.md": exampleSkill("Deploy the site.", "deploy") },
  *checkSkill(skill) {
    const { workspace, main } = skill;
    const root = skillsFolderOf(workspace, skill.folder);
    if (!main || root === undefined) return;
    const written = frontmatterText(main, "name");
    const name = (written?.value.trim() ?? skill.name).normalize("NFKC");
    const [first, ...rest] = byName(workspace, root).get(name) ?? [];
    if (!first || rest.length === 0 || workspace.files.realPath(first.folder) === workspace.files.realPath(skill.folder)) return;
    const twin = new Skill(workspace, first);
    const other = twin.main;
    const contents = (each: Skill): string => JSON.stringify(each.paths.map((path) => [path, each.text(path)?.replaceAll("\r\n", "\n")]));
    if (!other || (other.text === main.text && contents(twin) === contents(skill))) return;
    yield {
      at: main.at(written ?? main.line(1)),
      message: `The name ${quote(name)} is taken by ${workspace.show(first.folder)}, so one of the two hides the other.`,
      help: "Rename this skill and its folder.",
      related: [{ at: other.at(frontmatterText(other, "name") ?? other.line(1)), message: "the other skill" }],
    };
  },
};

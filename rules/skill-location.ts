import { basename, dirname, join } from "#path";
import {
  exampleSkill,
  unquoted,
  type Host,
  type LintedSkill,
  type Report,
  type Rule,
  type Skill,
  type Workspace,
} from "../src/engine/rule.js";
import { ancestors, isSameFile, relativePath } from "../src/files/files.js";
import { HOST_LIMITS } from "../src/project/hosts.js";
import {
  CODEX_FOLDERS,
  foldersUpFrom,
  HOST_FOLDERS,
  isAgentPlugin,
} from "../src/project/layout.js";
import { shellWord } from "../src/text/shell.js";

type Misplacement = Omit<Report, "at">;

/** The host's folder of skills that this one is in, and how many folders below it. */
function under(
  { folder, workspace }: Skill,
  ...hostFolders: string[]
): { root: string; depth: number } | undefined {
  if (!hostFolders.some((name) => folder.includes(name))) return undefined;
  for (const root of ancestors(dirname(folder))) {
    if (basename(root) === "skills" && hostFolders.includes(basename(dirname(root))))
      return { root, depth: relativePath(root, folder).split("/").length };
    if (root === workspace.gitRootOf(folder)) break;
  }
  return undefined;
}

/** Best asked last, since it may take a look at the project's layout. */
const isFor = (skill: Skill, host: Host): boolean => skill.layoutHosts.includes(host);

const isLinkedInto = (shelf: string, { workspace: { files }, folder }: Skill): boolean =>
  files.list(shelf).some(({ name, link }) => link && isSameFile(files, join(shelf, name), folder));

function grouped(skill: Skill): Misplacement | undefined {
  const { files } = skill.workspace;
  const found = under(skill, ".claude");
  if (!found || found.depth === 1 || !isFor(skill, "claude-code")) return undefined;
  const group = relativePath(found.root, dirname(skill.folder));
  const [top = ""] = group.split("/");
  const isPlugin = files.kind(join(found.root, top, ".claude-plugin")) === "folder";
  if (isPlugin || isLinkedInto(found.root, skill)) return undefined;
  return {
    about: "in a grouping folder",
    message: `Claude Code finds only the direct children of .claude/skills, and this skill is inside the folder \`${group}\`.`,
    help: `Move it to .claude/skills/${skill.name}.`,
  };
}

function groupedInAgentPlugin(skill: Skill): Misplacement | undefined {
  const { folder, project, workspace } = skill;
  if (basename(dirname(folder)) === "skills") return undefined;
  const shelf = foldersUpFrom(workspace, dirname(folder)).find((it) => basename(it) === "skills");
  if (!shelf || !isAgentPlugin(project, dirname(shelf))) return undefined;
  if (isLinkedInto(shelf, skill) || !isFor(skill, "codex")) return undefined;
  return {
    about: "in a grouping folder",
    message: `Codex loads only the direct children of an Agent Plugin's \`skills\`, and this skill is inside the folder \`${relativePath(shelf, dirname(folder))}\`.`,
    help: `Move it to ${workspace.show(join(shelf, skill.name))}.`,
  };
}

/** Whether it was put out of every host's sight, below a hidden folder such as `.archive`. */
function isPutAway(workspace: Workspace, path: string): boolean {
  const root = workspace.searchRootOf(workspace.projectOf(dirname(path)));
  const names = relativePath(root, dirname(path)).split("/");
  // Each host has its own hidden folder of skills, and there are more hosts than we know.
  const isHosts = (name: string, i: number): boolean =>
    HOST_FOLDERS.includes(name) ||
    (names[i + 1] === "skills" && !names.slice(0, i).includes("skills"));
  return names.some((name, i) => /^\.[^.]/.test(name) && !isHosts(name, i));
}

const isTooDeep = (skill: Skill): boolean =>
  (under(skill, ...CODEX_FOLDERS)?.depth ?? 0) > HOST_LIMITS.codexFolderDepth;

/** Codex needs frontmatter with a description, skips hidden folders and a linked SKILL.md, and stays at the top of an Agent Plugin. */
function isListedByCodex(linted: LintedSkill, outer: string): boolean {
  const skill = linted.subject;
  const { folder, project, workspace } = skill;
  const names = relativePath(outer, folder).split("/");
  const isHidden = names.some((name) => name.startsWith("."));
  const isDescribed = Boolean(linted.field("description")?.value.trim());
  const isInAgentPlugin = foldersUpFrom(workspace, outer).some(
    (each) => basename(each) === "skills" && isAgentPlugin(project, dirname(each)),
  );
  // Wherever the outer skill is installed, it is at least one folder down.
  const isPastReach = isTooDeep(skill) || names.length + 1 > HOST_LIMITS.codexFolderDepth;
  return isDescribed && !isHidden && !isInAgentPlugin && !isPastReach && !hasLinkedMain(skill);
}

/** A skill that names its direct child, as in `ios/SKILL.md`, means that to be a skill. */
function isSubSkill({ folder }: Skill, outer: Skill): boolean {
  const name = basename(folder);
  if (dirname(folder) !== outer.folder || /template|example|sample/i.test(name)) return false;
  const text = outer.text(outer.mainName);
  return text?.split(/[^\w-]+/).includes(name) ?? false;
}

const hasLinkedMain = ({ workspace, folder, ref }: Skill): boolean =>
  workspace.files.list(folder).some(({ name, link }) => link && name === ref.main);

function renameCommand({ workspace, folder, ref, mainName }: Skill): string {
  const paths = [ref.main, mainName].map((name) => workspace.show(join(folder, name)));
  const endOfOptions = paths.some((path) => path.startsWith("-")) ? ["--"] : [];
  return ["git", "mv", ...endOfOptions, ...paths].map(shellWord).join(" ");
}

function misplacementOf(linted: LintedSkill): Misplacement | undefined {
  const skill = linted.subject;
  const { ref } = skill;
  if (ref.main !== "SKILL.md") {
    return {
      severity: "error",
      about: "letter case",
      message: `Hosts look for the exact name SKILL.md, so they miss \`${ref.main}\` on Linux.`,
      help: `Run \`${renameCommand(skill)}\`.`,
    };
  }
  const { outer } = linted;
  if (outer && !outer.isFragment) {
    const isListed = isFor(skill, "codex") && isListedByCodex(linted, outer.subject.folder);
    if (!isListed || isSubSkill(skill, outer.subject)) return undefined;
    return {
      about: "inside another skill",
      message: `This SKILL.md is inside the skill \`${basename(outer.subject.folder)}\`, and Codex lists it as a skill of its own.`,
      help: "Rename it if it is a template or a sample. Otherwise move it beside the other skill.",
    };
  }
  if (hasLinkedMain(skill) && isFor(skill, "codex")) {
    return {
      about: "symbolic link",
      message: "SKILL.md is a symbolic link, which Codex skips.",
      help: "Link the whole folder instead, or copy the file.",
    };
  }
  if (isTooDeep(skill) && isFor(skill, "codex")) {
    return {
      about: "depth",
      message: `Codex looks for skills only ${HOST_LIMITS.codexFolderDepth} folders deep, and this one is deeper.`,
      help: "Move it up.",
    };
  }
  return grouped(skill) ?? groupedInAgentPlugin(skill);
}

export const skillLocation: Rule = {
  id: "skill-location",
  severity: "warning",
  severityNote: "warning; an error for a wrong-case skill.md",
  severityVaries: true,
  summary: "A skill is where a host misses it, or lists it by mistake.",
  description:
    "Claude Code does not look inside a grouping folder under `.claude/skills`, nor Codex under an Agent Plugin's `skills`. Codex skips a SKILL.md that is a link or more than six folders deep, and lists one that is bundled inside another skill, if it has a description and is in neither a hidden folder nor an Agent Plugin. A direct child that the outer SKILL.md names, as in `ios/SKILL.md`, is taken to be meant, unless its folder is called a template, example or sample. With no `hosts` set, only the hosts that the layout shows count. A link in a `skills` folder that leads to nothing loads no skill, and nor does a flat `NAME.md` with a skill's frontmatter in the `skills` folder of a host, a plugin or the project. Nothing is reported below a hidden folder that no host enters, such as `.archive`. A file named `skill.md` loads on macOS and not on Linux; it is reported only when its frontmatter names it after its folder, and it is not inside another skill.",
  remedy:
    "Give each skill its own folder, directly in the host's folder of skills, with a real file named SKILL.md.",
  failing: { ".claude/skills/ops/release/SKILL.md": exampleSkill("Tag the commit.") },
  passing: {
    ".claude/skills/ops/release/SKILL.md": "",
    ".claude/skills/release/SKILL.md": exampleSkill("Tag the commit."),
  },
  checkSkill(skill, context) {
    const misplacement = skill.main && misplacementOf(skill);
    if (!misplacement) return;
    const { workspace, folder } = skill.subject;
    if (!isPutAway(workspace, folder) || skill.isLinkedAs(skill.name)) context.report(misplacement);
  },
  checkProject(linted, context) {
    const { selection, workspace } = linted;
    const counts = (path: string): boolean => linted.owns(path) && !isPutAway(workspace, path);
    for (const path of selection.flat.filter(counts)) {
      context.report({
        at: unquoted(path),
        about: "flat file",
        message: `\`${basename(path)}\` has a skill's frontmatter, but hosts look for a folder with a SKILL.md.`,
        help: `Move it to ${workspace.show(join(dirname(path), basename(path, ".md"), "SKILL.md"))}.`,
      });
    }
    for (const path of selection.dangling.filter(counts)) {
      context.report({
        at: unquoted(path),
        message: `\`${basename(path)}\` is a link to nothing, so no host finds a skill here.`,
        help: "Point the link at the skill's folder, or delete it.",
      });
    }
  },
};

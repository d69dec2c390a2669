import { basename, dirname, join } from "node:path";
import { exampleSkill, type Report, type Rule } from "../src/engine/rule.js";
import { ancestors, relativePath } from "../src/files/files.js";
import { enclosingSkill } from "../src/project/discovery.js";
import { HOST_LIMITS } from "../src/project/hosts.js";
import type { Skill } from "../src/project/skill.js";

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

function grouped(skill: Skill): Misplacement | undefined {
  const { files } = skill.workspace;
  const found = under(skill, ".claude");
  if (!found || found.depth === 1) return undefined;
  const group = relativePath(found.root, dirname(skill.folder));
  const [top = ""] = group.split("/");
  const isPlugin = files.kind(join(found.root, top, ".claude-plugin")) === "folder";
  const isLinked = files
    .list(found.root)
    .some(
      ({ name, link }) =>
        link && files.realPath(join(found.root, name)) === files.realPath(skill.folder),
    );
  if (isPlugin || isLinked) return undefined;
  return {
    message: `Claude Code finds only the direct children of .claude/skills, and this skill is inside the folder \`${group}\`.`,
    help: `Move it to .claude/skills/${skill.name}.`,
  };
}

function misplacementOf(skill: Skill): Misplacement | undefined {
  const { workspace, folder, ref, project } = skill;
  if (ref.main !== "SKILL.md") {
    return {
      severity: "error",
      message: `Hosts look for the exact name SKILL.md, so they miss \`${ref.main}\` on Linux.`,
      help: `Run \`git mv ${ref.main} SKILL.md\`.`,
    };
  }
  const forCodex = project.hosts.includes("codex");
  const outer = enclosingSkill(workspace, folder);
  if (outer !== undefined && forCodex) {
    return {
      message: `This SKILL.md is inside the skill \`${basename(outer)}\`, and Codex lists it as a skill of its own.`,
      help: "Rename it if it is a template or a sample. Otherwise move it beside the other skill.",
    };
  }
  if (
    forCodex &&
    workspace.files.list(folder).some(({ name, link }) => link && name === ref.main)
  ) {
    return {
      message: "SKILL.md is a symbolic link, which Codex skips.",
      help: "Link the whole folder instead, or copy the file.",
    };
  }
  if (forCodex && (under(skill, ".agents", ".codex")?.depth ?? 0) > HOST_LIMITS.codexFolderDepth) {
    return {
      message: `Codex looks for skills only ${HOST_LIMITS.codexFolderDepth} folders deep, and this one is deeper.`,
      help: "Move it up.",
    };
  }
  return project.hosts.includes("claude-code") && outer === undefined ? grouped(skill) : undefined;
}

export const skillLocation: Rule = {
  id: "skill-location",
  severity: "warning",
  severityNote: "warning; an error for a wrong-case skill.md",
  severityVaries: true,
  summary: "A skill is where a configured host misses it, or lists it by mistake.",
  description:
    "Claude Code does not look inside a grouping folder under `.claude/skills`. Codex skips a SKILL.md that is a link or more than six folders deep, and lists one that is bundled inside another skill. A file named `skill.md` loads on macOS and not on Linux; it is reported only when its frontmatter names it after its folder, and it is not inside another skill.",
  remedy:
    "Give each skill its own folder, directly in the host's folder of skills, with a real file named SKILL.md.",
  failing: { ".claude/skills/ops/release/SKILL.md": exampleSkill("Tag the commit.") },
  passing: {
    ".claude/skills/ops/release/SKILL.md": "",
    ".claude/skills/release/SKILL.md": exampleSkill("Tag the commit."),
  },
  *checkSkill(skill) {
    const document = skill.main;
    const misplacement = document && misplacementOf(skill);
    if (misplacement) yield { ...misplacement, at: document.at(document.line(1)) };
  },
};

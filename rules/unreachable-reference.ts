import {
  exampleSkill,
  type Document,
  type LintedSkill,
  type Rule,
  type Skill,
} from "../src/engine/rule.js";
import { isInside, relativePath } from "../src/files/files.js";
import { isNamedInPlugin } from "../src/project/plugin-mentions.js";

/** `_template.md`, `README.md`, `decision-log.md` */
const FOR_MAINTAINERS = /\/(?:_[^/]*|readme\.md|[^/]*[-_]log\.md)$/i;

/** Git writes a symbolic link as a file that holds its target, where it cannot make one. */
const LINK_AS_TEXT = /^\.\.\/\S+$/;

/** A file that is linked in from outside is shared, and one skill need not use all that is shared. */
function isShared({ workspace: { files }, folder }: Skill, { path, text }: Document): boolean {
  return LINK_AS_TEXT.test(text) || !isInside(files.realPath(folder), files.realPath(path));
}

/** Those of the files that neither the skill, nor one that it lies inside, leads to. */
function unreached(linted: LintedSkill, files: readonly string[]): string[] {
  const skill = linted.subject;
  const left = files.filter((file) => !linted.reaches(file) && !isNamedInPlugin(skill, file));
  const outer = left.length > 0 ? linted.outer : undefined;
  if (!outer) return left;
  const prefix = relativePath(outer.subject.folder, skill.folder);
  return left.filter((file) => !outer.reaches(`${prefix}/${file}`));
}

/** The other markdown files in which a requirement is met. */
function pinnedFiles({ results, loaded, mainName }: Skill): Set<string> {
  const sources = new Set<unknown>();
  for (const { matches } of results) for (const { source } of matches) sources.add(source);
  const holders = [...loaded].filter(
    ([file, each]) => file !== mainName && sources.has(each) && "markdown" in each && each.markdown,
  );
  return new Set(holders.map(([file]) => file));
}

export const unreachableReference: Rule = {
  id: "unreachable-reference",
  severity: "warning",
  summary: "Nothing leads from SKILL.md to a reference file.",
  description:
    "A host loads only SKILL.md, and the model opens another file when it is told of it. The rule reports a markdown file that lies under `references/` or holds a pinned phrase, and that no chain of mentions leads to. A path, a file name, a glob, a template such as `references/<language>.md`, or a folder named alone is a mention, in any text file of the skill or of a skill that it lies inside. So is its path in an agent, a command or another SKILL.md of the same plugin. A README, a log such as `decision-log.md`, and a file whose name starts with `_` are taken to be for maintainers, and a symbolic link to a file outside the skill is taken to be shared. These are reported only if they hold a pinned phrase.",
  remedy: "Say in SKILL.md when to read the file, or delete it.",
  failing: {
    "release/SKILL.md": exampleSkill("Tag the commit."),
    "release/references/rollback.md": "Delete the tag.\n",
  },
  passing: {
    "release/SKILL.md": exampleSkill("Tag the commit. To undo it, read `references/rollback.md`."),
  },
  checkSkill(linted, context) {
    const skill = linted.subject;
    if (!skill.main) return;
    const pinned = pinnedFiles(skill);
    const references = (linted.isFragment ? [] : skill.markdownPaths).filter(
      (file) => file.startsWith("references/") && !FOR_MAINTAINERS.test(file),
    );
    for (const file of unreached(linted, [...new Set([...references, ...pinned])])) {
      const document = skill.document(file);
      if (!document || (!pinned.has(file) && isShared(skill, document))) continue;
      const loss = pinned.has(file) ? "its pinned text" : "it";
      context.report({
        at: document.at(document.line(1)),
        about: "",
        message: `No chain of mentions leads from SKILL.md to this file, so the model is never sent to ${loss}.`,
        help: `Say in SKILL.md when to read \`${file}\`${pinned.has(file) ? "" : ", or delete the file"}.`,
      });
    }
  },
};

/** The project's other skills. They are looked for only once a path is known to be missing. */
import { basename, dirname, join } from "#path";
import type { Document, Skill } from "../../src/engine/rule.js";
import { relativePath } from "../../src/files/files.js";
import { nameOf, peekName, skillsOf } from "../../src/project/discovery.js";
import { spanAt, type Span } from "../../src/text/span.js";

const noFolders = (): Map<string, string[]> => new Map();

/** The folders of the other skills of that name. */
export function skillsNamed({ workspace, project, folder }: Skill, name: string): string[] {
  const folders = project.once(noFolders);
  if (folders.size === 0) {
    for (const ref of skillsOf(workspace, project))
      folders.set(nameOf(ref), [...(folders.get(nameOf(ref)) ?? []), ref.folder]);
  }
  return (folders.get(name) ?? []).filter((each) => each !== folder);
}

/** The other skills that are named in this paragraph, item or row, or just above its list. */
export function skillsNamedAround(document: Document, span: Span, skill: Skill): string[] {
  const block = spanAt(document.outline.blocks, span.start);
  if (!block) return [];
  const text = [block.container ?? block, block.listIntro]
    .map((each) => (each ? document.slice(each) : ""))
    .join(" ");
  return [...new Set(text.match(/[\p{L}\p{N}_-]+/gu))]
    .filter((word) => word !== skill.name)
    .flatMap((word) => skillsNamed(skill, word));
}

/** For a copy that is kept where no host looks, such as `trials/baseline`: this file's folder in the original. */
export function originalFoldersOf(document: Document, skill: Skill): string[] {
  if (basename(dirname(skill.folder)) === "skills") return [];
  const name = peekName(skill.workspace, skill.ref);
  if (name === undefined || name === skill.name) return [];
  const inner = relativePath(skill.folder, dirname(document.path));
  return skillsNamed(skill, name).map((folder) => join(folder, inner));
}

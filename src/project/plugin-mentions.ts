/** The reference files that the rest of a skill's plugin names: its agents, its commands and its other skills. */
import { basename, dirname, join } from "#path";
import { isMarkdown } from "../document/document.js";
import { child } from "../files/files.js";
import { walk } from "../files/walk.js";
import { MAIN_FILE } from "../pins/load.js";
import { perKey } from "../text/per-key.js";
import type { Project } from "./project.js";
import { textOrNone } from "./reading.js";
import type { Skill } from "./skill.js";

/** `release/references/notes.md`, with or without the skill's name. */
const REFERENCE = /(?:[\w.-]{1,100}\/)?references\/[\w./-]+\.md/g;

const mentionsIn = perKey(({ files, readableRoots }: Project, plugin: string): Set<string> => {
  const mentions = new Set<string>();
  for (const part of ["agents", "commands", "skills"]) {
    for (const { path, entries } of walk(files, join(plugin, part))) {
      for (const { name } of entries) {
        if (part === "skills" ? name !== MAIN_FILE : !isMarkdown(name)) continue;
        const text = textOrNone(files, child(path, name), readableRoots);
        for (const written of text?.match(REFERENCE) ?? []) {
          // In a skill, a path with no skill's name is that skill's own.
          if (part !== "skills" || !written.startsWith("references/")) mentions.add(written);
        }
      }
    }
  }
  return mentions;
});

/** @param file A path under `references/`. */
export function isNamedInPlugin(skill: Skill, file: string): boolean {
  const home = dirname(skill.folder);
  if (basename(home) !== "skills") return false;
  const mentions = mentionsIn(skill.project, dirname(home));
  return mentions.has(`${skill.name}/${file}`) || mentions.has(file);
}

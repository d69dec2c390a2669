/** The reference files that the rest of a skill's plugin names: its agents, its commands and its other skills. */
import { basename, dirname, join } from "#path";
import { isMarkdown } from "../document/document.js";
import { child } from "../files/files.js";
import { walk } from "../files/walk.js";
import { MAIN_FILE } from "../pins/load.js";
import { orUnreadable, readText } from "./reading.js";
import type { Skill } from "./skill.js";
import type { Workspace } from "./workspace.js";

/** `release/references/notes.md`, with or without the skill's name. */
const REFERENCE = /(?:[\w.-]{1,100}\/)?references\/[\w./-]+\.md/g;

const known = new WeakMap<Workspace, Map<string, Set<string>>>();

function mentionsIn(plugin: string, { workspace: { files }, project }: Skill): Set<string> {
  const mentions = new Set<string>();
  for (const part of ["agents", "commands", "skills"]) {
    for (const { path, entries } of walk(files, join(plugin, part))) {
      for (const { name } of entries) {
        if (part === "skills" ? name !== MAIN_FILE : !isMarkdown(name)) continue;
        const text = orUnreadable(() => readText(files, child(path, name), project.readableRoots));
        for (const written of typeof text === "string" ? (text.match(REFERENCE) ?? []) : []) {
          // In a skill, a path with no skill's name is that skill's own.
          if (part !== "skills" || !written.startsWith("references/")) mentions.add(written);
        }
      }
    }
  }
  return mentions;
}

/** @param file A path under `references/`. */
export function isNamedInPlugin(skill: Skill, file: string): boolean {
  const home = dirname(skill.folder);
  if (basename(home) !== "skills") return false;
  const plugins = known.get(skill.workspace) ?? new Map<string, Set<string>>();
  const mentions = plugins.get(home) ?? mentionsIn(dirname(home), skill);
  known.set(skill.workspace, plugins.set(home, mentions));
  return mentions.has(`${skill.name}/${file}`) || mentions.has(file);
}

/** The text that new entries are added to. */
import { dirname, join } from "#path";
import { relativePath } from "../files/files.js";
import { PINS_NAME } from "../project/pins-file.js";
import type { Project } from "../project/project.js";
import type { Skill } from "../project/skill.js";
import { Source } from "../text/source.js";

/** The start of a new YAML file, which tells an editor where its schema is, if skillpin is installed there. */
export function newSource(path: string, { root, files }: Project, schemaName: string): Source {
  const schema = join(root, "node_modules/skillpin", schemaName);
  const comment = `# yaml-language-server: $schema=${relativePath(dirname(path), schema)}\n`;
  return new Source(path, `${files.kind(schema) === "file" ? comment : ""}version: 1\n`);
}

/** The skill's pins file, or the start of the one that it would have. */
export function pinsSource({ project, pinsFile, name, folder }: Skill): Source {
  if (pinsFile) return pinsFile.source;
  const path = project.pinsFolder
    ? join(project.pinsFolder, `${name}.yaml`)
    : join(folder, PINS_NAME);
  return newSource(path, project, "invariants.schema.json");
}

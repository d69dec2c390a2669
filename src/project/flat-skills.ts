/** Skills that were saved as `skills/NAME.md`, where hosts look for `skills/NAME/SKILL.md`. */
import { basename, dirname, join } from "#path";
import { frontmatterText } from "../document/metadata.js";
import { isInside } from "../files/files.js";
import { skillAround } from "./discovery.js";
import { HOST_FOLDERS } from "./layout.js";
import { documentOrNone, placesOf, pluginAt } from "./plugins.js";
import type { Workspace } from "./workspace.js";

/** A site's `docs/skills` has pages with such frontmatter too, so the folder must be a host's, a plugin's or the project's own. */
export function isFlatSkill(workspace: Workspace, path: string): boolean {
  const [shelf, name] = [dirname(path), basename(path, ".md")];
  if (basename(shelf) !== "skills" || !path.endsWith(".md")) return false;
  if (/^(?:readme|index|agents|claude|template)$|^[._]/i.test(name)) return false;
  const [owner, project] = [dirname(shelf), workspace.projectOf(shelf)];
  const plugin = pluginAt(workspace, owner);
  const isHosts = HOST_FOLDERS.includes(basename(owner));
  if (!isHosts && !plugin && owner !== project.root) return false;
  const others = plugin ? [...placesOf(plugin, "commands"), ...placesOf(plugin, "agents")] : [];
  if (others.some((place) => isInside(place, path))) return false;
  if (skillAround(workspace, join(shelf, name, "SKILL.md"))) return false;
  const document = documentOrNone(project, path);
  const keys = isHosts ? ["description"] : ["name", "description"];
  return document !== undefined && keys.every((key) => frontmatterText(document, key));
}

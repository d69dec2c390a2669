/** The shipped files that a skill's commands run. */
import { posix } from "#path";
import type { Document, Skill } from "../../src/engine/rule.js";
import { findExactly } from "../../src/files/files.js";
import { PLUGIN_ROOT, pluginsAround } from "../../src/project/plugins.js";
import { commandPaths, isProgram, type CommandPath } from "../../src/recipes/paths.js";
import { mayFailToRun } from "./head.js";

export interface Run {
  readonly document: Document;
  readonly word: CommandPath;
  readonly script: string;
  /** Whether the command depends on the script's own mode. */
  readonly needsMode: boolean;
}

/** `${CLAUDE_SKILL_DIR}/`, and what authors write for it where no host fills it in, such as `{baseDir}/` */
const SKILL_FOLDER = /^\$?\{\w*(?:skill|base_?dir)\w*\}\//i;
/** A name in a path, as far as it needs no quotes. */
const FILE_NAME = /\/[\p{L}\d._-]+/gu;
/** `chmod u+x `, `chmod -R 755 ` */
const ALLOWS_RUNNING = /\bchmod (?:-\w+ )*(?:\S*[+=]\w*x|0?[57]\d\d)\s[^;&|`\n]*$/;

function shippedAt({ workspace, folder, name }: Skill, path: string): string | undefined {
  const fileAt = (from: string, rest: string): string | undefined => {
    const found = findExactly(workspace.files, from, rest);
    return found?.kind === "file" ? found.path : undefined;
  };
  if (path.startsWith(PLUGIN_ROOT))
    return pluginsAround(workspace, folder)
      .map(({ root }) => fileAt(root, path.slice(PLUGIN_ROOT.length)))
      .find(Boolean);
  const own = `/${path}`.lastIndexOf(`/${name}/`);
  const whole = path.startsWith("/") ? undefined : fileAt(folder, path.replace(SKILL_FOLDER, ""));
  return whole ?? (own < 0 ? undefined : fileAt(folder, path.slice(own + name.length)));
}

/** Whether the word is an operand of `chmod +x` that covers the script: by its name, a `*`, or its folder. */
function allows(
  { text }: Document,
  { program, path, start }: CommandPath,
  script: string,
): boolean {
  if (program !== "chmod" || !ALLOWS_RUNNING.test(text.slice(Math.max(0, start - 500), start)))
    return false;
  const [name, given] = [posix.basename(script), posix.basename(path)];
  const [head = "", ...rest] = given.split("*");
  if (rest.length > 0) return name.startsWith(head) && name.endsWith(rest.at(-1) ?? "");
  return script.split("/").includes(given);
}

export function runsOf(skill: Skill): Run[] {
  const namesIn = (text: string): string[] => text.match(FILE_NAME) ?? [];
  const others = skill.paths.filter((path) => !path.endsWith(".md"));
  const scripts = others.filter((path) => mayFailToRun(skill, skill.pathOf(path)));
  const names = new Set(scripts.flatMap((path) => namesIn(`/${posix.basename(path)}`)));
  const mayMatter = (code: string): boolean =>
    /chmod|CLAUDE_PLUGIN_ROOT/.test(code) || namesIn(code).some((name) => names.has(name));
  const words = skill.documents
    .filter(({ text }) => names.size > 0 || text.includes("CLAUDE_PLUGIN_ROOT"))
    .flatMap((document) =>
      commandPaths(document, mayMatter)
        .sort((a, b) => a.start - b.start)
        .map((word) => ({ document, word })),
    );
  return words.flatMap(({ document, word }, index) => {
    if (!isProgram(word)) return [];
    const script = shippedAt(skill, word.path);
    if (script === undefined) return [];
    // SKILL.md comes first, and is read before any other file.
    const isAllowed = (): boolean =>
      words
        .slice(0, index)
        .filter((earlier) => earlier.document === document || earlier.document === skill.main)
        .some((earlier) => allows(earlier.document, earlier.word, word.path));
    return { document, word, script, needsMode: word.use === "executes" && !isAllowed() };
  });
}

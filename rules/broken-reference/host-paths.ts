/** Paths that say where they start: at a host's variable, or at the skill's own folder. */
import { basename, dirname } from "#path";
import type { Document, Report, Skill } from "../../src/engine/rule.js";
import { findExactly } from "../../src/files/files.js";
import { linkTarget } from "../../src/pins/kinds/read.js";
import { PLUGIN_ROOT, pluginsAround } from "../../src/project/plugins.js";
import { commandPaths, type CommandPath } from "../../src/recipes/paths.js";
import { spanAt, type Span } from "../../src/text/span.js";
import { missing, wrongCase } from "./advice.js";
import { isInSampleCode, isTemplate, isTemplateFile, mayBeAbsent } from "./examples.js";
import { basesOf, INSTALLED, isUnknowable, respell } from "./lookup.js";
import { skillsNamed } from "./other-skills.js";

const SKILL_DIR = "${CLAUDE_SKILL_DIR}/";
/** `"${CLAUDE_SKILL_DIR}"/scripts/run.sh`, but not after `--output=` */
const IN_SKILL_DIR = /(?<!--out[\w-]*="?)\$\{CLAUDE_SKILL_DIR\}"?\/([^\s"'`();,:|&#\\]+)/g;
/** What stands before a path in backticks that the model is to open. */
const ORDER_TO_READ = /\b(?:read|load|follow|see):?\s+[*_]*`+$/i;

interface Use extends Span {
  readonly path: string;
  readonly isLink?: true;
}

interface Start {
  readonly prefix: string;
  /** What the prefix may stand for, the likeliest first. */
  readonly folders: readonly string[];
}

function startOf(path: string, skill: Skill): Start | undefined {
  if (path.startsWith(SKILL_DIR)) return { prefix: SKILL_DIR, folders: [skill.folder] };
  if (path.startsWith(PLUGIN_ROOT)) {
    const places = new Set([skill.folder, skill.workspace.files.realPath(skill.folder)]);
    const plugins = [...places].flatMap((place) => pluginsAround(skill.workspace, place));
    if (plugins.length > 0)
      return { prefix: PLUGIN_ROOT, folders: plugins.map(({ root }) => root) };
  }
  // Where the skill is installed is unknown, so only what follows its folder is looked for.
  for (const parent of ["skills", basename(dirname(skill.folder))]) {
    const own = `/${parent}/${skill.name}/`;
    const index = `/${path}`.indexOf(own);
    if (index < 0 || path.includes("://")) continue;
    const folders = [skill.folder, ...skillsNamed(skill, skill.name)];
    return { prefix: path.slice(0, index + own.length - 1), folders };
  }
  return undefined;
}

function isNeeded({ text }: Document, { use, program, start }: CommandPath): boolean {
  if (use !== "names") return use !== "changes" && use !== "tests";
  return program === "cp" || ORDER_TO_READ.test(text.slice(Math.max(0, start - 20), start));
}

/** The skill's own variable counts wherever it stands. The other starts are often only explained. */
function usesIn(document: Document, commands: readonly CommandPath[]): Use[] {
  const mentions = [...document.text.matchAll(IN_SKILL_DIR)].map(
    ({ index, 0: whole, 1: path = "" }) => ({
      start: index,
      end: index + whole.length,
      path: SKILL_DIR + path.replace(/(?<=\w)(?:[.!?]|\*\*)+$/, ""),
    }),
  );
  // Any other link is relative to its file, and is checked as one.
  const links = document.outline.links
    .filter(({ kind, url }) => kind !== "reference" && /^[$~]/.test(url))
    .map(({ start, end, url }): Use => ({ start, end, path: linkTarget(url), isLink: true }));
  const needed = commands.filter((each) => isNeeded(document, each));
  const others = needed.filter(({ start }) => !spanAt(links, start));
  return [
    ...links,
    ...mentions.filter(({ start }) => !spanAt(links, start)),
    ...others.filter(
      ({ start, end }) => !mentions.some((it) => start <= it.start && it.start < end),
    ),
  ];
}

export function* missingHostPaths(document: Document, skill: Skill): Generator<Report> {
  const mayMatter = (text: string): boolean =>
    text.includes("CLAUDE_") || text.includes(`/${skill.name}/`);
  if (!mayMatter(document.text) || isTemplateFile(document, skill)) return;
  const { files } = skill.workspace;
  const commands = commandPaths(document, mayMatter);
  const mayLack = commands.filter(({ use }) => use === "changes" || use === "tests");
  for (const use of usesIn(document, commands)) {
    const { prefix, folders } = startOf(use.path, skill) ?? { prefix: "", folders: [] };
    const [folder] = folders;
    const path = use.path.slice(prefix.length).replace(/[#:].*/, "");
    const has = (tail: string): boolean => folders.some((each) => findExactly(files, each, tail));
    if (!folder || has(path) || isTemplate(path) || INSTALLED.test(path)) continue;
    if (document.isHidden(use.start) || isUnknowable(skill, folder, path)) continue;
    if (basesOf(document, skill).some((base) => findExactly(files, base, use.path))) continue;
    if (!use.isLink) {
      if (mayLack.some((each) => each.path === use.path)) continue;
      // The match ends at a space, and a name need not.
      if (skill.paths.some((file) => file.startsWith(`${path} `))) continue;
      // Outside SKILL.md a variable is often only explained, so the folder has to be there.
      if (document.path !== skill.mainPath && !has(path.replace(/\/.*/, ""))) continue;
      const span = spanAt(document.outline.codeSpans, use.start) ?? use;
      if (isInSampleCode(document, use) || mayBeAbsent(document, span, skill, path)) continue;
    }
    const spelt = respell(files, folder, path);
    yield {
      at: document.at(use),
      about: path,
      severity: "warning",
      ...(spelt
        ? wrongCase(use.path, prefix + spelt)
        : missing(document, skill, folder, path, prefix)),
    };
  }
}

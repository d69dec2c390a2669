/** Paths under `${CLAUDE_SKILL_DIR}`, which Claude Code replaces with the skill's folder, in code too. */
import type { Document, Report, Skill } from "../../src/engine/rule.js";
import { findExactly } from "../../src/files/files.js";
import { anyOf, sequence } from "../../src/text/regex.js";
import { spanAt, type Span } from "../../src/text/span.js";
import { missing, wrongCase } from "./advice.js";
import { isInSampleCode, isTemplate, isTemplateFile, mayBeAbsent } from "./examples.js";
import { isUnknowable, respell } from "./lookup.js";

/** `"${CLAUDE_SKILL_DIR}"/scripts/run.sh` */
const HOST_PATH = /\$\{CLAUDE_SKILL_DIR\}"?\/([^\s"'`();,:|&#\\]+)/g;
/** `.env`, `.venv/bin/python`, `node_modules/` */
const INSTALLED = /(?:^|\/)(?:\.\w|venv\b|node_modules\b)/;
/** `> `, `--output=` */
const WRITES = /\s>>?|\s(?:-o|--out[\w-]*)[ =]|\b(?:mkdir|touch|tee|rm)\b[^;&|]*/;
/** `[ -f ` */
const TESTS = /(?:\[|\btest|!) -[defrsx] /;
const WRITES_OR_TESTS = sequence([anyOf(WRITES, TESTS), /\s*["']?$/]);

interface Use extends Span {
  readonly path: string;
}

function usesIn(document: Document): Use[] {
  return [...document.text.matchAll(HOST_PATH)].map(({ index, 0: whole, 1: path = "" }) => ({
    start: index,
    end: index + whole.length,
    path: path.replace(/(?<=\w)(?:[.!?]|\*\*)+$/, ""),
  }));
}

function isWrittenOrTested({ text }: Document, { start }: Use): boolean {
  const before = text.slice(Math.max(0, start - 200), start);
  return WRITES_OR_TESTS.test(before.slice(before.lastIndexOf("\n") + 1));
}

export function* missingHostPaths(document: Document, skill: Skill): Generator<Report> {
  const uses = usesIn(document);
  if (uses.length === 0 || isTemplateFile(document, skill)) return;
  const { files } = skill.workspace;
  const has = (path: string): boolean => findExactly(files, skill.folder, path) !== undefined;
  const mayLack = uses.filter((use) => isWrittenOrTested(document, use)).map(({ path }) => path);
  for (const use of uses) {
    const { path } = use;
    if (has(path) || isTemplate(path) || INSTALLED.test(path) || mayLack.includes(path)) continue;
    // The match ends at a space, and a name need not.
    if (skill.paths.some((file) => file.startsWith(`${path} `))) continue;
    // Outside SKILL.md the variable is often only explained, so the folder has to be this skill's.
    if (document.path !== skill.mainPath && !has(path.replace(/\/.*/, ""))) continue;
    if (document.isHidden(use.start) || isInSampleCode(document, use)) continue;
    const span = spanAt(document.outline.codeSpans, use.start) ?? use;
    if (isUnknowable(skill, skill.folder, path) || mayBeAbsent(document, span, skill, path))
      continue;
    const spelt = respell(files, skill.folder, path);
    yield {
      at: document.at(use),
      about: path,
      severity: "warning",
      ...(spelt ? wrongCase(path, spelt) : missing(document, skill, skill.folder, path)),
    };
  }
}

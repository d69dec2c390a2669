/** Backticked or listed paths into the skill's own folders that lead nowhere. */
import type { Block, Document, Report, Skill } from "../../src/engine/rule.js";
import { findExactly } from "../../src/files/files.js";
import { commandPaths, isProgram } from "../../src/recipes/paths.js";
import { contains, spanAt, type Span } from "../../src/text/span.js";
import { missing, wrongCase } from "./advice.js";
import { isAboutAnotherPlace, isTemplate, isTemplateFile, mayBeAbsent } from "./examples.js";
import { basesOf, BUNDLED_FOLDERS, isUnknowable, respell, siblingsOf } from "./lookup.js";
import { skillsNamedAround } from "./other-skills.js";

const FOLDER = `(?:\\.[/\\\\])?((${BUNDLED_FOLDERS.join("|")})[/\\\\]`;
/** A whole code span, such as `./scripts/run.sh --fast`. */
const IN_CODE = new RegExp(`^\`+ ?${FOLDER}[^\`]*?) ?\`+$`);
/** `**references/chart.md**`, with or without backticks */
const IN_BOLD = new RegExp(`^(?:\\*\\*|__)\`?${FOLDER}[^\\s\`*]*\\.\\w+)\`?:?(?:\\*\\*|__)`);
/** As far as the next space, quote or separator. */
const SCRIPT = /scripts\/[^\s"'`;)]*/g;
const LIST_MARKER = /^\s*(?:[-*+]|\d+[.)])\s+$/;

interface Mention extends Span {
  readonly written: string;
}

/** A list of resources says that the skill ships them, even when it has no such folder. */
function listedPaths(document: Document): Mention[] {
  const isBold = ({ kind, start }: Block): boolean =>
    kind === "paragraph" && "*_".includes(document.text.charAt(start));
  return document.outline.blocks.filter(isBold).flatMap(({ container, start, end }) => {
    if (!container) return [];
    const [bold, written] = IN_BOLD.exec(document.slice({ start, end })) ?? [];
    if (!bold || !written || !LIST_MARKER.test(document.text.slice(container.start, start)))
      return [];
    // In bold, `a\_b` is an escape.
    return [{ start, end: start + bold.length, written: written.replaceAll("\\_", "_") }];
  });
}

/** Without the folder, a path is as likely to be in the user's project. So is a script that is only named. */
function backtickedPaths(document: Document, skill: Skill): Mention[] {
  const folders = BUNDLED_FOLDERS.filter(
    (name) => findExactly(skill.workspace.files, skill.folder, name)?.kind === "folder",
  );
  if (folders.length === 0) return [];
  const { codeSpans } = document.outline;
  const named: Mention[] = [];
  for (const span of codeSpans) {
    const found = IN_CODE.exec(document.slice(span));
    if (!found) continue;
    const [, written = "", top = ""] = found;
    if (top !== "scripts" && folders.includes(top)) named.push({ ...span, written });
  }
  if (!folders.includes("scripts")) return named;
  const mayNameMissing = (code: string): boolean =>
    code.match(SCRIPT)?.some((path) => !skill.has(path)) ?? false;
  const run = commandPaths(document, mayNameMissing).flatMap((each) => {
    const inline = spanAt(codeSpans, each.start);
    // A block in a reference file mostly shows what to do in a project.
    if (!inline && document.path !== skill.mainPath) return [];
    const { start, end } = inline ?? each;
    const written = each.path.replace(/^\.\//, "");
    const isRun = isProgram(each) && !each.isAfterCd;
    return isRun && written.startsWith("scripts/") ? [{ start, end, written }] : [];
  });
  return [...named, ...run];
}

export function* missingPaths(document: Document, skill: Skill): Generator<Report> {
  const { files } = skill.workspace;
  const listed = listedPaths(document);
  const backticked = backtickedPaths(document, skill).filter((span) => !spanAt(listed, span.start));
  if (listed.length + backticked.length === 0 || isTemplateFile(document, skill)) return;
  const reported = new Set<string>();
  for (const { written, ...span } of [...listed, ...backticked]) {
    if (document.isHidden(span.start)) continue;
    const words = written.replaceAll("\\", "/").split(/\s+/, 12);
    // Only the disk can tell an argument from the rest of a name with spaces.
    const forms = words
      .map((_, i) => words.slice(0, i + 1).join(" "))
      .map((form) => form.replace(/[#:].*|[,;]$|(?<=\w)\.$/s, ""));
    const isIn = (base: string): boolean => forms.some((form) => findExactly(files, base, form));
    if (isIn(skill.folder)) continue;
    const path = forms.find((form) => /\.\w+$/.test(form)) ?? forms[0] ?? written;
    // A name without its extension still leads a reader to the file.
    if (skill.paths.some((file) => file.replace(/\.\w+$/, "") === path)) continue;
    // A link's text is a label, and its target is checked instead.
    if (isTemplate(path) || document.outline.links.some((link) => contains(link, span))) continue;
    if (
      basesOf(document, skill).some(isIn) ||
      siblingsOf(skill).some(isIn) ||
      isUnknowable(skill, skill.folder, path)
    )
      continue;
    if (mayBeAbsent(document, span, skill, path) || isAboutAnotherPlace(document, span)) continue;
    if (skillsNamedAround(document, span, skill).some(isIn)) continue;
    // A skill may run one script in twenty commands.
    if (path.startsWith("scripts/") && reported.has(path)) continue;
    reported.add(path);
    const spelt = respell(files, skill.folder, path);
    yield {
      at: document.at(span),
      about: path,
      severity: "warning",
      ...(spelt ? wrongCase(path, spelt) : missing(document, skill, skill.folder, path)),
    };
  }
}

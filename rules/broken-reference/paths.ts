/** Backticked paths into the skill's own folders that lead nowhere. */
import type { Document } from "../../src/document/document.js";
import type { Report } from "../../src/engine/rule.js";
import { findExactly } from "../../src/files/files.js";
import type { Skill } from "../../src/project/skill.js";
import { contains } from "../../src/text/span.js";
import { missing, wrongCase } from "./advice.js";
import { isAboutAnotherPlace, isTemplate, isTemplateFile, mayBeAbsent } from "./examples.js";
import { basesOf, isUnknowable, respell, siblingsOf } from "./lookup.js";

const FOLDERS = ["references", "scripts", "assets"];
/** A whole code span, such as `./scripts/run.sh --fast`. */
const BUNDLED = new RegExp(`^\`+ ?(?:\\.[/\\\\])?((${FOLDERS.join("|")})[/\\\\][^\`]*?) ?\`+$`);

export function* missingPaths(document: Document, skill: Skill): Generator<Report> {
  const hasFolder = (name: string): boolean =>
    findExactly(skill.workspace.files, skill.folder, name)?.kind === "folder";
  if (isTemplateFile(document, skill) || !FOLDERS.some(hasFolder)) return;
  const { files } = skill.workspace;
  for (const span of document.outline.codeSpans) {
    const [, written, top] = BUNDLED.exec(document.slice(span)) ?? [];
    if (!written || !top || document.isHidden(span.start)) continue;
    const words = written.replaceAll("\\", "/").split(/\s+/, 12);
    // Only the disk can tell an argument from the rest of a name with spaces.
    const forms = words
      .map((_, i) => words.slice(0, i + 1).join(" "))
      .map((form) => form.replace(/[#:].*|[,;]$|(?<=\w)\.$/s, ""));
    const isIn = (base: string): boolean => forms.some((form) => findExactly(files, base, form));
    if (isIn(skill.folder) || !hasFolder(top)) continue;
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
    const spelt = respell(files, skill.folder, path);
    yield {
      at: document.at(span),
      severity: "warning",
      ...(spelt ? wrongCase(path, spelt) : missing(skill, skill.folder, path)),
    };
  }
}

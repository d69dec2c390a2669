/** Paths that reach a file of the skill through its author's home folder. */
import type { Document, Report, Skill } from "../../src/engine/rule.js";
import { relativePath } from "../../src/files/files.js";
import { commandPaths, isProgram } from "../../src/recipes/paths.js";
import { spanAt, type Span } from "../../src/text/span.js";

/** `/Users/ann/`, `C:\Users\ann\`, but not the middle of a URL, or `/home/<user>/` */
const HOME_PATH =
  /(?<![\w.~}-])(?:\/home\/|\/Users\/|[A-Z]:\\Users\\)[\p{L}\d._-]+[/\\]([^\s"'`<>()[\]|;,:*]*[\p{L}\d])/gu;
const IN_HIDDEN_FOLDER = /(?:^|\/)\.[^/]+\//;

export function* homePaths(document: Document, skill: Skill): Generator<Report> {
  if (!document.text.includes("/home/") && !document.text.includes("Users")) return;
  const isRun = (span: Span): boolean => {
    const words = commandPaths(document, (code) => code.includes(document.slice(span)));
    return words.some((word) => spanAt([word], span.start) && isProgram(word));
  };
  for (const { 0: written, 1: below = "", index } of document.text.matchAll(HOME_PATH)) {
    const span = { start: index, end: index + written.length };
    const path = `/${below.replaceAll("\\", "/")}`;
    // Without the skill's name, only a script in the same folder that is run is surely this file.
    const file =
      skill.paths.find((each) => path.endsWith(`/${skill.name}/${each}`)) ??
      skill.paths.find((each) => each.includes("/") && path.endsWith(`/${each}`) && isRun(span));
    if (file === undefined || document.isHidden(index)) continue;
    // A hidden folder, such as `.planning`, holds the author's notes, which cite their sources.
    if (IN_HIDDEN_FOLDER.test(relativePath(skill.folder, document.path)) && !isRun(span)) continue;
    yield {
      at: document.at(span),
      message: `This path to \`${file}\` goes through one person's home folder, so it is missing for everyone else.`,
      help: `Write \`${file}\`, or for Claude Code \`\${CLAUDE_SKILL_DIR}/${file}\`.`,
    };
  }
}

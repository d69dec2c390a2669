import { exampleSkill, type Report, type Rule } from "../src/engine/rule.js";
import { UnreadableError } from "../src/text/limits.js";
import { Source } from "../src/text/source.js";

function report(path: string, { message, help, line }: UnreadableError): Report {
  // Blank lines stand in for the text, which is never shown.
  return {
    at: new Source(path, "\n".repeat(line - 1)).at({ start: line - 1, end: line - 1 }),
    message: `Cannot lint this file: ${message}.`,
    help,
  };
}

export const unreadableFile: Rule = {
  id: "unreadable-file",
  severity: "error",
  severityNote: "error; it cannot be turned off",
  summary: "A file is not UTF-8, is past a limit, or cannot be read.",
  description:
    "The file could not be linted, so none of its pins is known to hold. It gets no other finding. A link to a file outside both the project and the skill's folder is not read, so that a pull request cannot make CI print it.",
  remedy:
    "Save it as UTF-8, delete its NUL bytes, split or flatten it, or replace the link with a copy.",
  failing: { "release/SKILL.md": exampleSkill(`${">".repeat(101)} Tag the commit.`) },
  passing: { "release/SKILL.md": exampleSkill("> Tag the commit.") },
  reportsPins: true,
  *checkLast(subject) {
    if (subject.pinsFile?.unreadable)
      yield report(subject.pinsFile.source.path, subject.pinsFile.unreadable);
    for (const [file, loaded] of subject.loaded)
      if (loaded instanceof UnreadableError) yield report(subject.pathOf(file), loaded);
  },
  checkProject: ({ unlistable }) =>
    unlistable.map(({ path, cause }) =>
      report(
        path,
        new UnreadableError(
          `it is a folder that cannot be listed (${cause})`,
          "Check its permissions, or exclude it in skillpin.yaml.",
        ),
      ),
    ),
};

import {
  exampleSkill,
  unquoted,
  type Report,
  type Rule,
  type Subject,
} from "../src/engine/rule.js";
import { UnreadableError } from "../src/text/limits.js";

const reportOf = (path: string, { message, help, line }: UnreadableError): Report => ({
  at: unquoted(path, line),
  message: `Cannot lint this file: ${message}.`,
  help,
});

const declaresNothing = ({ pinsFile, pins, budget, outerLimits }: Subject): boolean =>
  !pinsFile &&
  pins.length === 0 &&
  (budget.max_bytes ?? budget.max_tokens ?? outerLimits.ceiling) === undefined;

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
  waiver: "none",
  runsLast: true,
  checkSubject(subject, context) {
    const { pinsFile, loaded } = subject;
    if (pinsFile?.unreadable) context.report(reportOf(pinsFile.source.path, pinsFile.unreadable));
    for (const [file, error] of loaded) {
      if (!(error instanceof UnreadableError)) continue;
      const waiver = declaresNothing(subject) ? "accept" : "none";
      context.report({ ...reportOf(subject.pathOf(file), error), waiver });
    }
  },
  checkProject(linted, context) {
    for (const { path, cause } of linted.selection.unlistable) {
      if (!linted.owns(path)) continue;
      const error = new UnreadableError(
        `it is a folder that cannot be listed (${cause})`,
        "Check its permissions, or exclude it in skillpin.yaml.",
      );
      context.report(reportOf(path, error));
    }
  },
};

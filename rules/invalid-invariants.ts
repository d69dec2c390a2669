import { basename, join } from "#path";
import {
  exampleSkill,
  unquoted,
  type LintedProject,
  type Report,
  type Rule,
} from "../src/engine/rule.js";
import { didYouMean } from "../src/text/messages.js";

function* inPinsFolder(linted: LintedProject): Generator<Report> {
  const { project, workspace } = linted;
  const folder = project.pinsFolder;
  if (folder === undefined) return;
  const names = linted.skills.map((skill) => basename(skill.folder));
  for (const { name, kind } of workspace.files.list(folder)) {
    if (
      kind === "folder" ||
      !/\.ya?ml$/i.test(name) ||
      project.configPaths.includes(join(folder, name))
    )
      continue;
    if (names.some((skill) => name === `${skill}.yaml` || name === `${skill}.yml`)) continue;
    yield {
      at: unquoted(join(folder, name)),
      message: `No skill folder matches \`${name}\`, so its pins are not run.${didYouMean(
        name,
        names.map((skill) => `${skill}.yaml`),
      )}`,
      help: "Name the file after the skill's folder, or delete it if the skill was removed on purpose.",
    };
  }
}

export const invalidInvariants: Rule = {
  id: "invalid-invariants",
  severity: "error",
  severityNote: "error; it cannot be turned off",
  summary: "A pins file is malformed, misnamed, doubled or has no skill.",
  description:
    "A pins file cannot be read as its author meant it: bad YAML, an unknown key, text that YAML would silently cut, a wrong file name, two pins files for one skill, or no skill at all. No pin of such a file is run, and the other skills are still linted.",
  remedy:
    "Mend the line that the finding names. Put a phrase in single quotes when it holds `: ` or ` #`, or starts with punctuation.",
  failing: {
    "release/SKILL.md": exampleSkill("Post in #releases."),
    "release/invariants.yaml": "required_phrases:\n  - Post in #releases\n",
  },
  passing: { "release/invariants.yaml": "required_phrases:\n  - 'Post in #releases'\n" },
  waiver: "none",
  checkSkill({ subject }, context) {
    for (const { at, message, help } of subject.pinsFile?.problems ?? [])
      context.report({
        at,
        message,
        help: help ?? "No pin of this file is run until it is mended.",
      });
  },
  checkProject(linted, context) {
    for (const path of linted.selection.orphans.filter((each) => linted.owns(each))) {
      context.report({
        at: unquoted(path),
        message: "This pins file has no SKILL.md beside it, so its pins are not run.",
        help: "Restore SKILL.md, or move the file beside it. Delete the file if the skill was removed on purpose.",
      });
    }
    if (linted.isWhole) context.reportAll(inPinsFolder(linted));
    const { config, pinsFolder, files } = linted.project;
    const at = config.origin?.keys.invariants_dir;
    if (!at || pinsFolder === undefined || files.kind(pinsFolder) === "folder") return;
    context.report({
      at,
      message: `The folder \`${config.invariants_dir}\` does not exist, so no pin in it is run.`,
      help: "Correct the path, or create the folder and put a pins file in it.",
    });
  },
};

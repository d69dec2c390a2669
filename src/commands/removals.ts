/** A change that takes a skill's name away also breaks the skills that it did not touch. */
import { rules } from "../../rules/index.js";
import { unknownCall, unknownCallAfter } from "../../rules/unknown-call/index.js";
import type { Removal } from "../change/change.js";
import type { DetailedFinding } from "../engine/finding.js";
import { lintSubject } from "../engine/lint.js";
import type { Rule } from "../engine/rule.js";
import { skillsOf } from "../project/discovery.js";
import { DocumentSubject } from "../project/document-subject.js";
import { documentsOf } from "../project/documents.js";
import type { Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Workspace } from "../project/workspace.js";

export const rulesAfter = (removals: readonly Removal[]): Rule[] =>
  rules.map((rule) =>
    rule === unknownCall && removals.length > 0 ? unknownCallAfter(removals, true) : rule,
  );

/** The mentions of what was removed, in the skills and documents that the run did not select. */
export function strandedOutside(
  selection: Selection,
  workspace: Workspace,
  all: readonly Removal[],
): DetailedFinding[] {
  const removals = all.filter(({ isAskedFor }) => isAskedFor);
  if (removals.length === 0) return [];
  const only = [unknownCallAfter(removals, false)];
  const selected = new Set(selection.skills.map(({ folder }) => workspace.files.realPath(folder)));
  const hasName = (text = ""): boolean => removals.some(({ name }) => text.includes(name));
  const projects = new Set(removals.map(({ before }) => workspace.projectOf(before.project.root)));
  return [...projects].flatMap((project) => [
    ...skillsOf(workspace, project).flatMap((ref) => {
      if (selected.has(workspace.files.realPath(ref.folder))) return [];
      const skill = new Skill(workspace, ref);
      const mayMention = skill.markdownPaths.some((file) => hasName(skill.text(file)));
      return mayMention ? lintSubject(skill, only) : [];
    }),
    ...documentsOf(workspace, project)
      .documents.filter((ref) => !selection.documents.includes(ref))
      .flatMap((ref) => lintSubject(new DocumentSubject(workspace, ref), only)),
  ]);
}

/** Tells the entries that this run could judge. Only for those does the lack of a finding mean that it is mended. */
import { join } from "node:path";
import { rules } from "../../../rules/index.js";
import { isPluginRule } from "../../config/rule-ids.js";
import type { DetailedFinding } from "../../engine/finding.js";
import { isInside } from "../../files/files.js";
import type { Accepted } from "../../project/accepted.js";
import { nameOf, skillAround, type SkillRef } from "../../project/discovery.js";
import { DocumentSubject } from "../../project/document-subject.js";
import type { Selection } from "../../project/selection.js";
import { Skill } from "../../project/skill.js";
import { hasConflict } from "../../project/subject.js";
import type { Workspace } from "../../project/workspace.js";
import { parseYaml } from "../../text/yaml.js";

const UNREAD_RULES = ["invalid-invariants", "unreadable-file"];

const PROJECT_RULES: readonly string[] = rules
  .filter((rule) => rule.checkProject)
  .map(({ id }) => id);

function hasBrokenFrontmatter({ main }: Skill): boolean {
  const yaml = main?.frontmatter && main.slice(main.frontmatter.yaml);
  return yaml !== undefined && parseYaml(yaml, "core").errors.length > 0;
}

export function judgeOf(
  workspace: Workspace,
  selection: Selection,
  root: string,
  findings: readonly DetailedFinding[],
): (entry: Accepted) => boolean {
  const { files } = workspace;
  const pathOf = (file: string): string => join(files.realPath(root), file);
  const asked = selection.asked.map((path) => files.realPath(path));
  const unread = findings.filter(({ rule }) => UNREAD_RULES.includes(rule));
  // An open fence hides the findings of its own file alone.
  const fences = findings.filter(({ rule }) => rule === "unclosed-fence");
  const hidden = [...unread, ...fences].map(({ details }) => pathOf(details.fingerprint.file));
  // A plugin's findings can all be accepted, but for the error of a rule that threw.
  const thrown = findings.filter(({ rule, details }) => isPluginRule(rule) && !details.canAccept);
  const skills = new Map(selection.skills.map((ref) => [files.realPath(ref.folder), ref]));

  /** One file's findings may depend on another's links, so a skill is judged whole or not at all. */
  function isWhole(ref: SkillRef | undefined): boolean {
    if (!ref || unread.some(({ skill }) => skill === nameOf(ref))) return false;
    const skill = new Skill(workspace, ref);
    return !hasConflict(skill) && !hasBrokenFrontmatter(skill);
  }

  return (entry) => {
    const path = pathOf(entry.file);
    if (!asked.some((each) => isInside(each, path))) return false;
    if (thrown.some(({ rule }) => rule === entry.rule)) return false;
    if (workspace.isExcluded(path)) return true;
    // A file seems to be gone when its folder cannot be listed, or was never checked out.
    if (hidden.some((each) => isInside(each, path)) || files.isInAbsentSubmodule?.(path))
      return false;
    if (files.kind(path) === undefined) return true;
    const document = selection.documents.find((ref) => files.realPath(ref.path) === path);
    if (document && hasConflict(new DocumentSubject(workspace, document))) return false;
    const skill = skillAround(workspace, path);
    if (skill) return isWhole(skills.get(files.realPath(skill.folder)));
    // A finding about the whole project may come from any of its skills.
    return unread.length === 0 || !PROJECT_RULES.includes(entry.rule);
  };
}

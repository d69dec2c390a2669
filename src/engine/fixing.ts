import { acceptedRootOf, readAccepted } from "../project/accepted.js";
import type { Skill } from "../project/skill.js";
import { View } from "../text/view.js";
import { pairUp } from "./acceptance.js";
import type { Fix } from "./finding.js";
import { lintSubject } from "./lint.js";
import type { Rule } from "./rule.js";

const MAX_PASSES = 100;

/** What was accepted stays as it is. */
function fixesOf(skill: Skill, rules: readonly Rule[]): Fix[] {
  const findings = lintSubject(skill, rules);
  if (!findings.some(({ details }) => details.fix)) return [];
  const root = acceptedRootOf(skill.workspace, skill.project, skill.folder);
  const accepted = pairUp(findings, readAccepted(skill.workspace, root).entries);
  return findings.flatMap((finding) => (accepted.has(finding) ? [] : (finding.details.fix ?? [])));
}

interface Fixed {
  /** SKILL.md with every fix applied, and how many those are. */
  readonly text: string;
  readonly count: number;
  /** The files to make executable. */
  readonly scripts: readonly string[];
}

/** One fault can hide the next, so the skill is linted again until none is left. */
export function fixedText(skill: Skill, rules: readonly Rule[]): Fixed {
  const fixing = rules.filter((rule) => rule.fixes);
  let count = 0;
  let draft = skill;
  let scripts: string[] = [];
  for (let pass = 0; draft.main && pass < MAX_PASSES; pass++) {
    const all = fixesOf(draft, fixing);
    scripts = all.flatMap((fix) => ("script" in fix ? fix.script : []));
    const fixes = all.filter((fix) => "text" in fix);
    if (fixes.length === 0) break;
    count += fixes.length;
    draft = skill.edited([[skill.mainPath, new View(draft.main.saved, fixes).text]]);
  }
  return draft.main ? { text: draft.main.saved, count, scripts } : { text: "", count: 0, scripts };
}

import type { Skill } from "../project/skill.js";
import { View } from "../text/view.js";
import { lintSubject } from "./lint.js";
import type { Rule } from "./rule.js";

const MAX_PASSES = 100;

/** SKILL.md with every fix applied. One fault can hide the next, so it is linted again until none is left. */
export function fixedText(skill: Skill, rules: readonly Rule[]): { text: string; count: number } {
  const fixing = rules.filter((rule) => rule.fixes);
  let count = 0;
  let draft = skill;
  for (let pass = 0; draft.main && pass < MAX_PASSES; pass++) {
    const fixes = lintSubject(draft, fixing).flatMap((finding) => finding.details.fix ?? []);
    if (fixes.length === 0) break;
    count += fixes.length;
    draft = skill.edited([[skill.mainPath, new View(draft.main.saved, fixes).text]]);
  }
  return draft.main ? { text: draft.main.saved, count } : { text: "", count: 0 };
}

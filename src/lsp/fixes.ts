/** The fixes of `--fix`, singly and together. */
import type { Range } from "vscode-languageserver";
import { rules } from "../../rules/index.js";
import { fixedText } from "../engine/fixing.js";
import { lintSubject } from "../engine/lint.js";
import type { Skill } from "../project/skill.js";
import { FIX_ALL, type Offer } from "./offer.js";

const FIXING_RULES = rules.filter((rule) => rule.fixes);

/** @param hidesBom No edit can reach a BOM that the editor hides. */
export function fixOffers(skill: Skill, range: Range, hidesBom: boolean): Offer[] {
  if (!skill.main) return [];
  const { saved } = skill.main;
  const path = skill.mainPath;
  const fixable = lintSubject(skill, FIXING_RULES).flatMap((finding) => {
    const { fix } = finding.details;
    return fix && "text" in fix && fix.start >= Number(hidesBom) ? [{ finding, fix }] : [];
  });
  if (fixable.length === 0) return [];
  const quick = fixable
    .filter(
      ({ finding: { line, endLine } }) =>
        line - 1 <= range.end.line && range.start.line <= endLine - 1,
    )
    .map(({ finding, fix }): Offer => {
      const text = saved.slice(0, fix.start) + fix.text + saved.slice(fix.end);
      return {
        title: fix.title,
        kind: "quickfix",
        isPreferred: true,
        mends: [finding],
        path,
        text,
      };
    });
  const { text } = fixedText(skill, rules);
  return [...quick, { title: "Fix all that skillpin can", kind: FIX_ALL, path, text }];
}

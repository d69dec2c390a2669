/** Whether a place is one that a pin may be pointed at: an instruction that the model is sent to. */
import { isMarkdown, type Document } from "../document/document.js";
import { isAside } from "../project/fixtures.js";
import { isNamedInPlugin } from "../project/plugin-mentions.js";
import { isReachable } from "../project/reachable.js";
import type { Skill } from "../project/skill.js";
import { whyInactive } from "../prose/live.js";
import { isHistoryTitle, isSamplePath, isSampleTitle } from "../prose/records.js";

/** Why a file holds no instructions, as words that follow "it is in". */
export function fileStanding(file: string): string | undefined {
  if (isAside(file)) return "a changelog or test data";
  return isSamplePath(file) ? "a sample" : undefined;
}

/** Why the text at `offset` is no instruction, as words that follow "it is in". */
export function textStanding(document: Document, offset: number): string | undefined {
  const inactive = whyInactive(document, offset);
  if (inactive) return inactive.kind === "example" ? "a sample" : "a section that is not in force";
  for (let section = document.sectionAt(offset); section; section = section.parent) {
    if (isSampleTitle(section.title)) return "a sample";
    if (isHistoryTitle(section.title)) return "a changelog";
  }
  return undefined;
}

export function whyUnreachable(skill: Skill, file: string): string | undefined {
  if (!isMarkdown(file) || isReachable(skill, file) || isNamedInPlugin(skill, file))
    return undefined;
  return `nothing leads to ${file}, so name that file in SKILL.md first`;
}

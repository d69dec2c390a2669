/** Where a host would cut SKILL.md. */
import type { InlayHint, Range } from "vscode-languageserver";
import { isSkippedSkill } from "../project/fixtures.js";
import type { Skill } from "../project/skill.js";
import { figure } from "../text/messages.js";
import { toPosition } from "./places.js";

export function cutHints(skill: Skill, range: Range): InlayHint[] {
  const document = skill.main;
  const cut = document && skill.layoutCutOf(document);
  if (!document || !cut || isSkippedSkill(skill.workspace, skill.ref)) return [];
  const position = toPosition(document.position(cut.offset));
  const lost = document.size(skill.lineEndings) - document.bytesTo(cut.offset, skill.lineEndings);
  const hint = {
    position,
    label: `✂ ${cut.label}`,
    tooltip: `The ${figure(lost)} bytes from here on may never reach the model.`,
    paddingLeft: true,
    paddingRight: true,
  };
  return range.start.line <= position.line && position.line <= range.end.line ? [hint] : [];
}

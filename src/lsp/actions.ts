/** The code actions at a place in a skill's file. */
import {
  CodeActionTriggerKind,
  type CodeAction,
  type CodeActionParams,
} from "vscode-languageserver/node.js";
import { isSkippedSkill } from "../project/fixtures.js";
import type { Skill } from "../project/skill.js";
import type { Abilities } from "./abilities.js";
import { workspaceEdit } from "./edits.js";
import { fixOffers } from "./fixes.js";
import type { Offer } from "./offer.js";
import { pinOffers, repointOffers, type Committed } from "./pin-offers.js";
import type { Session } from "./session.js";

interface Services {
  readonly session: Session;
  readonly abilities: Abilities;
  readonly committed: Committed;
}

/** Each edit to the pins is tried first, which a pattern that times out would drag on for seconds. */
const canEditPins = (skill: Skill): boolean => !skill.results.some(({ timedOut }) => timedOut);

export function codeActions(
  { textDocument, range, context }: CodeActionParams,
  { session, abilities, committed }: Services,
): CodeAction[] {
  const found = session.skillAt(textDocument.uri);
  if (!found || !abilities.actionLiterals) return [];
  const { skill, path } = found;
  if (isSkippedSkill(skill.workspace, skill.ref)) return [];
  const isWanted = (kind: string): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;

  const offers: Offer[] = [];
  if (path === skill.mainPath) offers.push(...fixOffers(skill, range, session.hidesBom(path)));
  if (isWanted("quickfix") && canEditPins(skill)) {
    // An editor asks by itself wherever the cursor goes, and would show its light bulb on every line.
    const guardsOnly = context.triggerKind === CodeActionTriggerKind.Automatic;
    offers.push(
      ...repointOffers(skill, path, range, committed),
      ...pinOffers(skill, path, range.start, { guardsOnly }),
    );
  }

  return offers.flatMap(({ title, kind, isPreferred, mends = [], path, text }) => {
    const target = session.targetOf(path, skill.workspace);
    const edit = isWanted(kind) && workspaceEdit(target, text, abilities);
    if (!edit) return [];
    const diagnostics = context.diagnostics.filter(
      ({ source, code, range: { start } }) =>
        source === "skillpin" &&
        mends.some(({ rule, line }) => rule === code && line === start.line + 1),
    );
    return { title, kind, diagnostics, edit, ...(abilities.preferredActions && { isPreferred }) };
  });
}

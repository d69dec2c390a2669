/** The code actions at a place in a skill's file or a document. */
import {
  CodeActionTriggerKind,
  type CodeAction,
  type CodeActionParams,
  type Command,
  type ShowDocumentParams,
} from "vscode-languageserver/node.js";
import { rules } from "../../rules/index.js";
import { isSkippedSkill } from "../project/fixtures.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Abilities } from "./abilities.js";
import { workspaceEdit } from "./edits.js";
import { fixOffers } from "./fixes.js";
import type { History } from "./history.js";
import type { Offer } from "./offer.js";
import { brokenPins, mendOffers, pinOffers } from "./pin-offers.js";
import type { Plugins } from "./plugins.js";
import { pageOf } from "./rule-pages.js";
import type { Owner, Session } from "./session.js";
import { suppressionOffers } from "./suppressions.js";

/** The server's command that has the editor show a file. */
export const SHOW = "skillpin.show";

interface Services {
  readonly session: Session;
  readonly abilities: Abilities;
  readonly history: History;
  readonly plugins?: Plugins;
}

const show = (title: string, place: ShowDocumentParams): Command => ({
  title,
  command: SHOW,
  arguments: [place],
});

/** Each edit is tried first, which a pattern that times out would drag on for seconds. */
const canTryEdits = ({ results }: Subject): boolean => !results.some(({ timedOut }) => timedOut);

function quickOffers(
  { subject, path }: Owner,
  { range, context }: CodeActionParams,
  { history, plugins }: Services,
): Offer[] {
  if (!canTryEdits(subject)) return [];
  const broken = brokenPins(subject, history);
  const known = [...rules, ...(plugins?.rulesOf(subject.project, subject.workspace) ?? [])];
  // An editor asks by itself wherever the cursor goes, and would show its light bulb on every line.
  const guardsOnly = context.triggerKind === CodeActionTriggerKind.Automatic;
  return [
    ...mendOffers(subject, path, range, broken),
    ...context.diagnostics.flatMap((each) => suppressionOffers(subject, path, each, known)),
    ...(subject instanceof Skill
      ? pinOffers(subject, path, range.start, { guardsOnly, broken })
      : []),
  ];
}

export function codeActions(params: CodeActionParams, services: Services): CodeAction[] {
  const { session, abilities } = services;
  if (!abilities.actionLiterals) return [];
  const { textDocument, range, context } = params;
  const ours = context.diagnostics.filter(({ source }) => source === "skillpin");
  const asked = { ...params, context: { ...context, diagnostics: ours } };
  const isWanted = (kind: string): boolean =>
    context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;

  function offersOf(owner: Owner): Offer[] {
    const { subject, path } = owner;
    const isSkill = subject instanceof Skill;
    if (isSkill && isSkippedSkill(subject.workspace, subject.ref)) return [];
    return [
      ...(isSkill && path === subject.mainPath
        ? fixOffers(subject, range, session.hidesBom(path))
        : []),
      ...(isWanted("quickfix") ? quickOffers(owner, asked, services) : []),
    ];
  }

  function toAction(offer: Offer, { workspace }: Subject): CodeAction[] {
    const { title, kind, isPreferred, mends = [], selects: selection } = offer;
    const target = session.targetOf(offer.path, workspace);
    const edit = isWanted(kind) && workspaceEdit(target, offer.text, abilities);
    if (!edit) return [];
    const diagnostics = ours.filter(({ code, range: { start } }) =>
      mends.some(({ rule, line }) => rule === code && line === start.line + 1),
    );
    const command =
      selection && abilities.showsDocuments
        ? show(title, { uri: target.uri, selection })
        : undefined;
    return [
      {
        title,
        kind,
        diagnostics,
        edit,
        command,
        ...(abilities.preferredActions && { isPreferred }),
      },
    ];
  }

  const edits = session
    .ownersOf(textDocument.uri)
    .flatMap((owner) => offersOf(owner).flatMap((offer) => toAction(offer, owner.subject)));
  // Not every editor makes a link of a diagnostic's code.
  const pages = ours.flatMap(({ code }): CodeAction[] => {
    const uri = abilities.showsDocuments && isWanted("quickfix") && pageOf(code);
    const title = `Open the page of ${code}`;
    return uri ? [{ title, kind: "quickfix", command: show(title, { uri }) }] : [];
  });
  const distinct = [...edits, ...pages].map((each) => [JSON.stringify(each), each] as const);
  return [...new Map(distinct).values()];
}
